"""Run a piece of a student's code, and catch whatever it prints, warns of or raises."""

import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .outcome import Fault, FaultKind, Outcome, Place

MAX_PRINTED = 1000
MAX_MESSAGE = 400
MAX_FRAMES = 4


class OutOfTime(KeyboardInterrupt):
    """Raised inside the student's code when its time is up."""


class _AskedForInput(BaseException):
    pass


_KINDS: dict[type[BaseException], FaultKind] = {
    OutOfTime: "timeout",
    MemoryError: "memory",
    SystemExit: "exit",
    _AskedForInput: "input",
}


class _Keyboard(io.StringIO):
    def readline(self, size: int | None = -1, /) -> str:  # type: ignore[override]
        raise _AskedForInput

    read = readline


class _Screen(io.TextIOWrapper):
    """Keeps the start of what is printed. It never raises: chatty code may be right."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self.text = ""

    def write(self, text: str, /) -> int:
        if len(self.text) <= MAX_PRINTED:
            self.text += text[: MAX_PRINTED + 1]
        return len(text)


def printable(text: str, limit: int) -> str:
    """The start of a text, without the control characters that could drive a terminal."""
    kept = text[:limit]
    if not kept.isprintable():
        kept = "".join(c if c.isprintable() or c in "\n\t" else " " for c in kept)
    return kept + " ... (cut short)" * (len(text) > limit)


def place_of(filename: str, line: int, function: str = "") -> Place:
    text = printable(linecache.getline(filename, line).strip(), 200)
    # The loader's files are called "<name>/"; any other is a cell of a running notebook.
    part = filename[1:-2] if filename.endswith(">/") else "your cell"
    return Place(part, line, printable(function, 80), text)


def capture(action: Callable[[], Any], namespaces: list[dict[str, Any]]) -> Outcome:
    """Run `action`. Only frames that run in one of `namespaces` appear in a fault."""
    outcome, screen = Outcome(), _Screen()
    streams = sys.stdin, sys.stdout, sys.stderr
    with warnings.catch_warnings(record=True) as caught, np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("default")
        sys.stdin, sys.stdout, sys.stderr = _Keyboard(), screen, screen
        try:
            outcome.value = action()
        except BaseException as error:
            if type(error) is KeyboardInterrupt:
                raise
            outcome.fault = _fault_from(error, namespaces)
        finally:
            sys.stdin, sys.stdout, sys.stderr = streams
    if screen.text:
        outcome.printed = printable(screen.text, MAX_PRINTED)
    for warning in caught:
        if warning.category is RuntimeWarning:
            outcome.warning = printable(str(warning.message), MAX_MESSAGE)
    return outcome


def _fault_from(error: BaseException, namespaces: list[dict[str, Any]]) -> Fault:
    frames = [
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if any(frame.f_globals is namespace for namespace in namespaces)
    ]
    places = [place_of(*frame) for frame in list(dict.fromkeys(frames))[-MAX_FRAMES:]]
    kinds = [kind for cause, kind in _KINDS.items() if isinstance(error, cause)]
    message = f"{type(error).__name__}: {error}".strip().removesuffix(":")
    return Fault(kinds[0] if kinds else "error", printable(message, MAX_MESSAGE), places)
