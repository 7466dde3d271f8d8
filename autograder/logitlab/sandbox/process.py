"""The grader's handle on a worker."""

import socket
from collections.abc import Callable
from dataclasses import dataclass

ENVIRONMENT = {
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "PYTHONUTF8": "1",
}


@dataclass
class Worker:
    connection: socket.socket
    pid: int
    scratch: str
    stop: Callable[[], int]  # kills the process and gives its exit code
