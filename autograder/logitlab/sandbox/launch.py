"""Starts workers. This module imports little, so that a worker can warm up while the rest loads."""

import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from ..errors import GraderFault, UserError
from .process import ENVIRONMENT, Worker

Policy = Literal["required", "if available", "off"]
_INHERITED: tuple[str, ...] = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "PYTHONPATH", "LD_LIBRARY_PATH")
_INHERITED += ("PYTHONUSERBASE", "MPLCONFIGDIR", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class CannotConfine(UserError):
    def __str__(self) -> str:
        return (
            f"Students' code cannot be confined here: {self.args[0]}. Grade on Linux 5.13 or later "
            "with libseccomp (WSL 2 and containers will do), or pass --unconfined to let the code "
            "run with all of your rights."
        )


class _ForkServer:
    def __init__(self, plots: bool, secrets: Sequence[Path]) -> None:
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, "-P", "-m", "logitlab.sandbox.forkserver", str(theirs.fileno())]
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [*command, "plots" if plots else "plain", *map(str, secrets)],
                env=inherited | ENVIRONMENT,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # it outlives a Ctrl-C by just long enough to tidy up
            )
        self._scratch = ""

    def start(self) -> Worker:
        if not self._scratch:
            greeting = os.fsdecode(self._receive())
            if greeting.startswith("!"):
                raise CannotConfine(greeting[1:])
            self._scratch = greeting
        ours, theirs = socket.socketpair()
        with theirs:
            pid = self._ask(b"fork", [theirs.fileno()])
        return Worker(ours, pid, self._scratch, lambda: self._ask(b"%d" % pid, []))

    def _ask(self, message: bytes, descriptors: list[int]) -> int:
        try:
            socket.send_fds(self._control, [message], descriptors)
            return int(self._receive())
        except OSError as error:
            raise GraderFault(f"The process that starts workers is gone: {error}") from None

    def _receive(self) -> bytes:
        if message := self._control.recv(4096):
            return message
        raise GraderFault("The process that starts workers is gone.")

    def close(self) -> None:
        self._control.close()
        self._process.wait()


class Launcher:
    """Gives fresh workers: confined forks on Linux, and plain new processes elsewhere."""

    def __init__(self, policy: Policy, secrets: Sequence[Path] = ()) -> None:
        self._policy = policy
        self._secrets = [*secrets, Path(__file__).parents[1]]
        self._servers: dict[bool, _ForkServer] = {}
        self._spare: Worker | None = None
        self._confined = policy != "off" and sys.platform == "linux"
        if self._confined:
            self._servers[False] = _ForkServer(False, self._secrets)
        elif policy == "required":
            raise CannotConfine("this system is not Linux")

    def start(self, plots: bool = False) -> Worker:
        """`plots` asks for Matplotlib to be loaded already, which slows every fork."""
        if self._confined:
            if plots not in self._servers:
                self._servers[plots] = _ForkServer(plots, self._secrets)
            try:
                return self._servers[plots].start()
            except CannotConfine:
                self._servers.pop(plots).close()
                if self._policy == "required":
                    raise
                self._confined = False
        from .spawn import spawn

        # Python and NumPy take a while to start, so the next worker does that ahead of time.
        worker, self._spare = self._spare or spawn(), spawn()
        return worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
            self._spare.connection.close()
        for server in self._servers.values():
            server.close()
