"""Chrome's native-messaging frames: a four-byte length in the machine's byte order, then that many bytes."""

import io
import sys

from athena_host.errors import ServiceError
from athena_host.limits import MAX_REQUEST_BYTES

_HEADER_BYTES = 4
_CHUNK_BYTES = 64 * 1024


class FrameReader:
    """Reads frames from a blocking stream."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self._refused_bytes = 0

    def read(self) -> bytes | None:
        """Return the next frame's body, or None at the end of the stream.

        An oversize frame is refused at its header. The next call skips its body, never holding it in memory.
        """
        while self._refused_bytes and (chunk := self._stream.read(min(self._refused_bytes, _CHUNK_BYTES))):
            self._refused_bytes -= len(chunk)
        header = self._stream.read(_HEADER_BYTES)
        if len(header) < _HEADER_BYTES:
            return None
        length = int.from_bytes(header, sys.byteorder)
        if length > MAX_REQUEST_BYTES:
            self._refused_bytes = length
            raise ServiceError("too_large", f"A request may hold at most {MAX_REQUEST_BYTES:,} bytes, not {length:,}.")
        body = self._stream.read(length)
        return body if len(body) == length else None


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(_HEADER_BYTES, sys.byteorder) + body
