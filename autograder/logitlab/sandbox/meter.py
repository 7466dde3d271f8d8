"""Watches a worker from outside, in a way that a busy machine does not affect."""

import os
import signal
import sys
import time
from contextlib import suppress

from ..kit.outcome import FaultKind
from . import limits
from .process import Worker

TICK = 0.02


class Overrun(Exception):
    def __init__(self, kind: FaultKind) -> None:
        self.kind = kind


def _usage(worker: Worker) -> tuple[float, str, int]:
    """Processor seconds, state and bytes of memory."""
    import psutil  # most work never lasts a tick, and this import takes about that long

    try:
        process = psutil.Process(worker.pid)
        with process.oneshot():
            return sum(process.cpu_times()[:2]), process.status(), process.memory_info().rss
    except psutil.NoSuchProcess:
        return 0.0, psutil.STATUS_ZOMBIE, 0


class Meter:
    """Raises Overrun from `check` once one step has used up its limits."""

    def __init__(self, worker: Worker, seconds: float) -> None:
        self.spent = 0.0
        self._worker, self._seconds = worker, seconds
        self._last_check = time.monotonic()
        self._first_reading: float | None = None
        self._ticks = 0
        self._slept = 0.0

    def check(self, answering: bool = False) -> None:
        """`answering` says that the worker is waiting for us, so its sleep is not its own."""
        if time.monotonic() - self._last_check < TICK * 0.9:
            return
        used, status, memory = _usage(self._worker)
        self._last_check = time.monotonic()
        self._ticks += 1
        if self._first_reading is None:
            self._first_reading = used
        # A process that waits for a core is runnable, so only a chosen sleep is charged.
        if status == "sleeping" and not answering:
            self._slept += TICK / 2
        self.spent = used - self._first_reading + self._slept
        if self.spent > self._seconds or self._ticks * TICK > self._seconds * limits.CLOCK_FACTOR:
            raise Overrun("timeout")
        if memory > 2 * limits.MEMORY_BYTES:  # only an unconfined worker gets this far
            raise Overrun("memory")
        _check_scratch(self._worker)

    def finish(self) -> None:
        """Many short calls could fill the disk too, but not ones that take under a millisecond."""
        if time.monotonic() - self._last_check > 0.001:
            _check_scratch(self._worker)


def _check_scratch(worker: Worker) -> None:
    names = os.listdir(worker.scratch)
    size = 0
    for name in names[: limits.SCRATCH_FILES]:
        with suppress(FileNotFoundError):
            size += os.lstat(os.path.join(worker.scratch, name)).st_size
    if len(names) > limits.SCRATCH_FILES or size > limits.SCRATCH_BYTES:
        raise Overrun("files")


def interrupt(worker: Worker) -> None:
    if sys.platform != "win32":
        os.kill(worker.pid, signal.SIGINT)


def has_ended(worker: Worker) -> bool:
    """For a worker that closed its socket: whether it is dying, or just closed it."""
    if sys.platform != "linux":
        return False
    for _ in range(20):
        if _usage(worker)[1] == "zombie":
            return True
        time.sleep(TICK / 2)
    return False
