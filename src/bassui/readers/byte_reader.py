"""Taking bytes from a file, or from a pipe as they arrive."""

import sys
import time
from typing import BinaryIO

QUIET_SECONDS = 0.01
# A feed that trickles is never quiet, and would take long to fill a chunk.
_MOST_SECONDS = 0.2


class ByteReader:
    """Counts what it reads and can take bytes back, as a pipe can neither tell nor seek."""

    def __init__(self, file: BinaryIO, is_pipe: bool) -> None:
        self.file = file
        self.is_live = is_pipe
        """Whether `read` may give less than it was asked for before the end."""
        self.is_quiet = False
        """Whether the next read will have to wait."""
        self.has_ended = False
        self.count = 0
        self._read = getattr(file, "read1", file.read) if is_pipe else file.read
        self._given_back = b""

    def read(self, size: int) -> bytes:
        data, self._given_back = self._given_back[:size], self._given_back[size:]
        deadline = time.monotonic() + _MOST_SECONDS
        self.is_quiet = False
        # Asking again after the end would make a terminal wait for a second Ctrl-D.
        while len(data) < size and not self.has_ended:
            piece = self._read(size - len(data))
            data += piece
            self.has_ended = not piece
            if self.is_live and piece and self.count + len(data) > 1:  # gzip shows in two bytes
                self.is_quiet = not _has_more(self.file)
                if self.is_quiet or time.monotonic() > deadline:
                    break
        self.count += len(data)
        return data

    def give_back(self, data: bytes) -> None:
        self._given_back = data
        self.count -= len(data)


def _has_more(file: BinaryIO) -> bool:
    """Whether bytes, or the end, come within `QUIET_SECONDS`."""
    try:
        if sys.platform == "win32":  # where select takes only sockets
            import _winapi
            import msvcrt

            handle = msvcrt.get_osfhandle(file.fileno())
            deadline = time.monotonic() + QUIET_SECONDS
            while not _winapi.PeekNamedPipe(handle)[0]:
                if time.monotonic() > deadline:
                    return False
                time.sleep(0.001)
            return True
        import select

        return bool(select.select([file], [], [], QUIET_SECONDS)[0])
    except OSError, TypeError, ValueError:  # not a pipe, or one whose writer has gone
        return True
