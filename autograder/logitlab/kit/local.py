"""A student's own code, run in their own process with a guard against endless loops."""

import ctypes
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .capture import OutOfTime
from .outcome import Fault, Outcome
from .program import Program
from .source import Source, Unreadable, decode, module_name, modules_beside

# On the clock, on an unknown machine: well above the grader's limits on processor time.
_PATIENCE = 3.0
_IMPORT_SECONDS = 60.0


def _within(seconds: float, action: Callable[[], Outcome]) -> Outcome:
    # Unlike an alarm signal, this works on Windows and outside the main thread.
    target = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(OutOfTime)
    timer = threading.Timer(seconds, ctypes.pythonapi.PyThreadState_SetAsyncExc, target)
    timer.start()
    try:
        return action()
    except OutOfTime:
        return Outcome(fault=Fault("timeout"))
    finally:
        timer.cancel()


def load_folder(folder: Path, exercises: list[str]) -> Program:
    """Load exercise.py, with the modules beside it."""
    path = folder / "exercise.py"
    if not path.is_file():
        raise Unreadable(f"There is no exercise.py in {folder}.")
    modules = {module_name(name): part for name, part in modules_beside(path).items()}
    source = Source(path.name, [decode(path.name, path.read_bytes())], modules)
    return Program.load(
        source,
        exercises,
        lambda place, is_import, run: _within(_IMPORT_SECONDS if is_import else _PATIENCE, run),
    )


class LocalStudent:
    def __init__(self, program: Program, seconds: dict[str, float]) -> None:
        self._program, self._seconds = program, seconds
        self.outline = program.outline
        self._patience = _PATIENCE

    def call(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome:
        seconds = self._seconds[name] * self._patience
        outcome = _within(seconds, lambda: self._program.call(name, args, kwargs))
        if outcome.fault and outcome.fault.kind == "timeout":
            self._patience = 1.0  # every exercise that calls this one will hang too
        return outcome
