"""Keeping the entries' secrets out of what is stored or shown of a bot's output."""

from collections.abc import Sequence

MARK = b"[secret]"


class Redactor:
    def __init__(self, secrets: Sequence[bytes]) -> None:
        self.held = b""  # the end of the stream so far, while it could be the start of a secret
        self._secrets = secrets

    def whole(self, text: bytes) -> bytes:
        for secret in self._secrets:
            text = text.replace(secret, MARK)
        return text

    def stream(self, chunk: bytes) -> bytes:
        """What may be passed on now. A secret can be split between two chunks."""
        text = self.whole(self.held + chunk)
        beginnings = (secret[:size] for secret in self._secrets for size in range(len(secret)))
        self.held = max(filter(text.endswith, beginnings), key=len, default=b"")
        return text.removesuffix(self.held)
