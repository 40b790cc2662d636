"""One worker process: the handle that its parent holds, and the loop that it runs.

The pools of `multiprocessing`, `concurrent.futures` and loky share one result pipe among their
workers, and wait for ever if one is killed while it writes. With a pair of pipes to each worker,
the death of either side is an end of file to the other.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, cast

import cloudpickle

from bassui.errors import WorkerError

# A new interpreter, which never imports the caller's script: that needs no `__main__` guard.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from bassui.bulk.worker import serve; serve()"
# The processes already fill the cores.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
# Ends whatever the interpreter printed while it started, as a `sitecustomize` may.
_READY = b"\0bassui worker\0\n"
_LENGTH_BYTES = 8


class Worker:
    """Calls `function(task)` in another process, one task after another."""

    def __init__(self) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
                bufsize=0,  # a buffer's lock, held by a thread, would stay held in a forked child
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=None if sys.__stderr__ else subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD,
                start_new_session=True,  # Ctrl-C is for the parent, which then stops its workers
            )
        except (OSError, TypeError) as error:  # an embedded Python may have no executable
            raise _cannot_start(str(error)) from None
        self._owner = os.getpid()
        self._function: Callable[[Any], Any] | None = None
        self._has_started = False
        self._n_sent = self._n_received = 0
        self._messages: SimpleQueue[bytes | None] = SimpleQueue()
        self._replies: SimpleQueue[bytearray | None] = SimpleQueue()
        # A thread each way, so that the next task is always waiting in the pipe. An executor's
        # threads would be waited for at exit, and cannot be had once the main thread has ended.
        for loop in (self._send, self._receive):
            Thread(target=loop, daemon=True).start()

    @property
    def backlog(self) -> int:
        return self._n_sent - self._n_received

    @property
    def has_result(self) -> bool:
        return not self._replies.empty()

    def submit(self, function: Callable[[Any], Any], task: object) -> None:
        is_new, self._function = function is not self._function, function
        self._messages.put(cloudpickle.dumps((function if is_new else None, task)))
        self._n_sent += 1

    def result(self) -> Any:
        """Wait for the result of the oldest task."""
        if os.getpid() != self._owner:
            raise WorkerError("the workers belong to the process that this one was forked from")
        if (reply := self._replies.get()) is None:
            if not self._has_started:
                raise _cannot_start(f"{sys.executable} ended with status {self._process.wait()}")
            raise WorkerError(
                "a worker process was killed, perhaps for want of memory; try fewer workers"
            )
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return result

    def stop(self) -> None:
        if os.getpid() == self._owner:
            self._process.kill()
            self._process.wait()
            self._messages.put(None)

    def _send(self) -> None:
        # A failure to send needs no answer: the receiver meets the same death.
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while message := self._messages.get():
                _write(pipe, message)

    def _receive(self) -> None:
        try:
            with suppress(EOFError), cast(IO[bytes], self._process.stdout) as pipe:
                self._has_started = any(line.endswith(_READY) for line in pipe)
                while True:
                    self._replies.put(_read(pipe))
                    self._n_received += 1
        finally:
            self._replies.put(None)


def _cannot_start(cause: str) -> WorkerError:
    return WorkerError(f"a worker process could not start ({cause}); use workers=1 (--workers 1)")


def serve() -> None:
    """Answer tasks from standard input until the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions to keep it away
    tasks, results = sys.stdin.buffer, os.fdopen(os.dup(1), "wb", 0)
    os.dup2(2, 1)  # what a caller's own summarizer prints must not mix with the results
    function: Any = None
    with suppress(EOFError, OSError):
        results.write(_READY)
        while message := _read(tasks):
            try:
                new_function, task = pickle.loads(message)
                function = new_function or function
                reply = pickle.dumps((function(task), None), pickle.HIGHEST_PROTOCOL)
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                reply = cloudpickle.dumps((None, error))
            _write(results, reply)
    os._exit(0)  # a normal exit would try to flush the broken pipe


def _write(pipe: IO[bytes], message: bytes) -> None:
    rest = memoryview(len(message).to_bytes(_LENGTH_BYTES) + message)
    while rest:
        rest = rest[pipe.write(rest) :]


def _read(pipe: IO[bytes]) -> bytearray:
    return _read_exactly(pipe, int.from_bytes(_read_exactly(pipe, _LENGTH_BYTES)))


def _read_exactly(pipe: Any, size: int) -> bytearray:
    content = bytearray(size)
    rest = memoryview(content)
    while rest:
        if not (n_read := pipe.readinto(rest)):
            raise EOFError
        rest = rest[n_read:]
    return content
