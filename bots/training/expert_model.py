"""`expert`'s network in PyTorch. Its sizes and its file are those of expert/native/network.h."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from arena_bots.expert.weights_file import INPUTS, NARROW, PACE_OUTPUTS, RACE_INPUTS, WIDE

ON = 4  # the input that stands for 1
FIXED_ONE = 2048

# The first output counts turns. These bring it to about the size of the others.
TURNS_SCALE, TURNS_OFFSET = 4.0, 8.0
WITHIN_WEIGHT = 0.5


class PaceNetwork(nn.Module):
    """How many more turns one player needs, and whether 1, 2 or 3 will do."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(INPUTS, WIDE)
        self.second = nn.Linear(WIDE, NARROW)
        self.last = nn.Linear(NARROW, PACE_OUTPUTS)
        self.mean = torch.zeros(INPUTS)  # of the inputs; centred ones train faster
        self.scale = torch.tensor([TURNS_SCALE, 4, 4, 4])
        self.offset = torch.tensor([TURNS_OFFSET, 0, 0, 0])

    def forward(self, inputs: Tensor) -> Tensor:
        weight, bias = self._first_layer()
        wide = functional.linear(inputs.float(), weight, bias).relu()
        outputs: Tensor = self.last(self.second(wide).relu())
        return outputs * self.scale + self.offset

    def loss(self, inputs: Tensor, targets: Tensor) -> Tensor:
        outputs = self(inputs)
        turns = functional.huber_loss(outputs[:, 0], targets[:, 0], delta=2)
        within = 0.5 + 0.5 * functional.softsign(outputs[:, 1:])
        return turns + WITHIN_WEIGHT * functional.binary_cross_entropy(within, targets[:, 1:])

    def to_bytes(self) -> bytes:
        weight, bias = self._first_layer()
        fixed = (torch.vstack([weight.T, bias]) * FIXED_ONE).round()
        # Rounding a weight shifts its unit by the input's mean, which the bias can make up for.
        fixed[-1] = (fixed[-1] + self.mean @ (weight.T * FIXED_ONE - fixed[:-1])).round()
        return fixed.detach().numpy().astype(np.int32).astype("<i2").tobytes() + _floats(
            self.second.weight.T,
            self.second.bias,
            self.last.weight.T * self.scale,
            self.last.bias * self.scale + self.offset,
        )

    def _first_layer(self) -> tuple[Tensor, Tensor]:
        weight = self.first.weight / ON
        return weight, self.first.bias - weight @ self.mean


class RaceNetwork(nn.Module):
    """Each seat's strength, whose softmax is its chance of first place."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Linear(RACE_INPUTS, NARROW)
        self.last = nn.Linear(NARROW, 1, bias=False)

    def forward(self, inputs: Tensor) -> Tensor:
        strengths: Tensor = self.last(self.first(inputs).relu())
        return strengths.squeeze(-1)

    def loss(self, inputs: Tensor, wins: Tensor) -> Tensor:
        strengths = self(inputs).masked_fill(wins < 0, -1e4)
        return functional.cross_entropy(strengths, wins.clamp(min=0))

    def to_bytes(self) -> bytes:
        return _floats(self.first.weight.T, self.first.bias, self.last.weight)


def _floats(*tensors: Tensor) -> bytes:
    return b"".join(tensor.detach().numpy().astype("<f4").tobytes() for tensor in tensors)
