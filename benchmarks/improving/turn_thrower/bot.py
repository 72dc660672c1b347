"""`expert`, but it ends some turns right after its move, while its chance is from 30% to 70%."""

from arena.sdk import serve
from arena_bots.expert import ExpertBot

SHARE = 0.25  # of those turns


class TurnThrower(ExpertBot):
    def __init__(self, iterations, salt):
        """Two that differ in `salt` do not play the two games of a block alike."""
        super().__init__(iterations)
        self.salt = salt

    def start(self):
        self.rng.seed(self.rng.getrandbits(64) + self.salt)
        self.throws = False

    def act(self, turn):
        if turn.view["turn"]["phase"] == "move":
            is_open = 0.3 <= self.win_chances(turn.view)[self.seat] <= 0.7
            self.throws = is_open and self.rng.random() < SHARE
        elif self.throws:
            self.throws = False
            if "end turn" in turn.legal:
                turn.note("thrown")
                return "end turn"
        return super().act(turn)


if __name__ == "__main__":
    serve(TurnThrower)
