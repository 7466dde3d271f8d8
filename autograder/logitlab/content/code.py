"""Runs an author's Python files, which are trusted."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType

from ..errors import GraderFault
from ..kit import Checks
from .library import Assignment, read_text


def run_file(path: Path) -> ModuleType:
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    try:
        with importable(module):
            exec(compile(read_text(path), path, "exec"), vars(module))
    except Exception as error:
        raise GraderFault(describe(error, path)) from None
    return module


def describe(error: BaseException, path: Path) -> str:
    """An error in an author's file, with its line."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f":{frame.lineno}" for frame in frames if frame.filename == str(path)]
    return f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}"


@contextmanager
def importable(module: ModuleType) -> Iterator[None]:
    """Every assignment has an `exercise` and a `test_exercise`, so none can keep the name."""
    previous = sys.modules.get(module.__name__)
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        del sys.modules[module.__name__]
        if previous:
            sys.modules[module.__name__] = previous


@cache
def reference_module(assignment: Assignment) -> ModuleType:
    return run_file(assignment.secret / "exercise.py")


@cache
def public_module(assignment: Assignment) -> ModuleType:
    return run_file(assignment.public / "test_exercise.py")


def public_checks(assignment: Assignment) -> Checks:
    checks = getattr(public_module(assignment), "checks", None)
    if not isinstance(checks, Checks) or list(checks.exercises) != list(assignment.exercises):
        raise GraderFault(
            f"{assignment.public / 'test_exercise.py'} must define `checks` and add to it the "
            f"reference's exercises, in order: {', '.join(assignment.exercises)}"
        )
    return checks
