"""Draws a lesson's figures from a student's own functions."""

import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from . import text
from .checks import Checks
from .local import load_folder
from .program import Program
from .source import Unreadable
from .values import numeric

__all__ = ["Demo", "Figure", "Work"]

_OKABE_ITO = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#000000"]
_STYLE: Any = {
    "axes.prop_cycle": f"cycler(color={_OKABE_ITO})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 110,
}


class _Unfinished(Exception):
    pass


class Work:
    """The student's functions by name. Results come back as arrays, whatever their style."""

    def __init__(self, functions: dict[str, Callable[..., Any]]) -> None:
        self._functions = functions

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self._functions:
            raise _Unfinished(name)
        return lambda *args, **kwargs: _tidy(self._functions[name](*args, **kwargs))


def _tidy(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_tidy(part) for part in value)
    if isinstance(value, list) and (array := numeric(value)) is not None:
        return np.asarray(value).reshape(array.shape)
    return value


Drawing = Callable[[Work, Figure], None]


class Demo:
    def __init__(self, demo_file: str) -> None:
        self.folder = Path(demo_file).resolve().parent
        self.drawings: dict[str, tuple[Drawing, tuple[float, float]]] = {}

    def figure(self, size: tuple[float, float] = (6, 4)) -> Callable[[Drawing], Drawing]:
        def register(drawing: Drawing) -> Drawing:
            self.drawings[drawing.__name__] = drawing, size
            return drawing

        return register

    def table(self, filename: str) -> np.ndarray:
        """A CSV file as a structured array. A release has its data sets in data/."""
        places = [self.folder, self.folder / "data", self.folder.parent.parent / "datasets"]
        path = next((place for place in places if (place / filename).is_file()), places[1])
        return np.genfromtxt(
            path / filename, delimiter=",", names=True, dtype=None, encoding="utf-8"
        )

    @cached_property
    def _checks(self) -> Checks:
        checks: Checks = runpy.run_path(str(self.folder / "test_exercise.py"))["checks"]
        return checks

    def draw(self, program: Program) -> Iterator[tuple[str, Figure | str]]:
        """Each figure by name, or the reason why it cannot be drawn yet."""
        for name, (drawing, size) in self.drawings.items():
            work = Work(program.functions)
            with plt.rc_context(_STYLE), np.errstate(all="ignore"):
                figure = plt.figure(name, figsize=size, clear=True)
                try:
                    drawing(work, figure)
                except Exception as error:
                    plt.close(figure)
                    yield name, self._reason(error)
                else:
                    yield name, figure

    def _reason(self, error: Exception) -> str:
        if isinstance(error, _Unfinished):
            return f"needs {error}"
        called = [frame.name for frame in traceback.extract_tb(error.__traceback__)]
        mine = [name for name in called if name in self._checks.exercises]
        if mine and isinstance(error, NotImplementedError):
            return f"needs {mine[-1]}"
        return f"{type(error).__name__}{f' in {mine[-1]}' if mine else ''}: {error}"

    def show(self, namespace: dict[str, Any]) -> None:
        """Draw from a notebook's functions as they are now."""
        self._present(Program([namespace], list(self._checks.exercises)), save=False)

    def main(self) -> None:
        """What `python demo.py` does. It saves PNGs with --save, or where there is no screen."""
        try:
            program = load_folder(self.folder, list(self._checks.exercises))
        except Unreadable as error:
            sys.exit(str(error))
        probe = plt.figure()
        has_screen = probe.canvas.required_interactive_framework is not None
        plt.close(probe)
        self._present(program, save="--save" in sys.argv or not has_screen)

    def _present(self, program: Program, save: bool) -> None:
        result = self._checks.run(program)
        # A function that hung or exited under the checks would do the same to the drawing.
        for exercise in result.by_name.values():
            if exercise.aborted:
                program.functions.pop(exercise.name, None)
        for name, figure in self.draw(program):
            if isinstance(figure, str):
                text.write(f"skipped {name}: {figure}", sys.stdout)
            elif save:
                (self.folder / "plots").mkdir(exist_ok=True)
                figure.savefig(self.folder / "plots" / f"{name}.png")
                plt.close(figure)
                print(f"saved   plots/{name}.png")
        if first := result.next_to_fix:
            advice = f"Next: {first.task}. {first.diagnosis or ''}"
            if first.status == "failed":
                advice += " Until then, a figure that depends on it may be wrong."
            text.write("\n".join(text.Style().wrap(advice, "")), sys.stdout)
        if not save:
            plt.show()
