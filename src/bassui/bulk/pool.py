"""An ordered, lazy map over worker processes, which start only when there is work for them."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bassui.errors import check_integer

if TYPE_CHECKING:
    from bassui.bulk.worker import Worker


# Enough that a worker has its next task at hand while this process is busy with one of its own.
BACKLOG = 3
# Results wait their turn. This many more let this process work on while the others start.
RESULTS_AHEAD = 32


class _Done[Result]:
    """A task that was done in this process, to be answered in its turn as a worker's is."""

    has_result = True

    def __init__(self, work: Callable[[], Result]) -> None:
        self._error: Exception | None = None
        try:
            self._result = work()
        except Exception as error:
            self._error = error

    def result(self) -> Result:
        if self._error is not None:
            raise self._error
        return self._result


class Pool:
    """`size` processes, of which this is one; None is one for each core."""

    def __init__(self, size: int | None) -> None:
        self.size = count_cores() if size is None else check_integer("workers", size, 1)
        self._workers: list[Worker] = []

    def close(self) -> None:
        while self._workers:
            self._workers.pop().stop()

    def map[Task, Result](
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        stays_here: Callable[[Task], bool],
    ) -> Iterator[tuple[Task, Result]]:
        """Yield each task with its result, in order. `function` is sent to each worker once.

        A task that `stays_here` is done in this process, and answered before the next is taken.
        """
        pending: deque[tuple[Task, Worker | _Done[Result]]] = deque()

        def finished(keep: int) -> Iterator[tuple[Task, Result]]:
            while pending and (len(pending) > keep or pending[0][1].has_result):
                task, worker = pending.popleft()
                yield task, worker.result()

        waiting = iter(tasks)
        while True:
            try:
                task = next(waiting)
            except StopIteration:
                break
            except Exception:
                yield from finished(0)  # what came before the bad input is good
                raise
            if self.size == 1 or stays_here(task):
                yield from finished(0)
                yield task, function(task)
                continue
            if worker := self._free_worker():
                worker.submit(function, task)
            pending.append((task, worker or _Done(partial(function, task))))
            yield from finished(RESULTS_AHEAD + BACKLOG * len(self._workers))
        yield from finished(0)

    def _free_worker(self) -> Worker | None:
        from bassui.bulk.worker import Worker

        if len(self._workers) < self.size - 1 and all(worker.backlog for worker in self._workers):
            self._workers.append(Worker())
        least_busy = min(self._workers, key=lambda worker: worker.backlog)
        return least_busy if least_busy.backlog < BACKLOG else None


def count_cores() -> int:
    """Those that this process may use, under its affinity and a container's quota.

    loky and joblib count the same, but cannot be imported once the main thread has ended.
    """
    has_affinity = hasattr(os, "sched_getaffinity")
    n_cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        with suppress(OSError, ValueError):  # no such file, or "max" for no quota
            numbers = " ".join(Path("/sys/fs/cgroup", name).read_text() for name in files)
            quota, period = map(int, numbers.split())
            if quota > 0:
                n_cores = min(n_cores, -(-quota // period))
    return n_cores
