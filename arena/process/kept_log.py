"""A bot's stderr during one game: its beginning and its end, in bounded memory."""

MAX_LOG_BYTES = 2**17
_HALF = MAX_LOG_BYTES // 2


class KeptLog:
    def __init__(self) -> None:
        self._kept = bytearray()
        self._cut = 0

    def add(self, chunk: bytes) -> None:
        self._kept += chunk
        if (excess := len(self._kept) - MAX_LOG_BYTES) > 0:
            del self._kept[_HALF : _HALF + excess]
            self._cut += excess

    def take(self) -> str:
        """All that was added since the last call."""
        if self._cut:
            self._kept[_HALF:_HALF] = f"\n[{self._cut:,} bytes were cut]\n".encode()
        text = self._kept.decode(errors="replace")
        self._kept, self._cut = bytearray(), 0
        return text
