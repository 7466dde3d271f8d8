"""Public examples, and what is observed when a function is run on them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .outcome import Outcome, Student
from .values import ATOL, Wrong, matches

View = Callable[[Any, "Call"], Any]
# What code that expects a well-formed result raises on a malformed one.
MALFORMED = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RecursionError)


@dataclass
class Example:
    title: str
    args: dict[str, Any]
    is_edge: bool
    view: View | None
    atol: float


@dataclass
class Exercise:
    name: str
    examples: list[Example]
    returns: tuple[str, ...]
    gradient_of: tuple[str, ...]
    seconds: float
    optional: bool


def example(title: str, /, view: View | None = None, atol: float = -1, **args: Any) -> Example:
    """An ordinary input. `view` and `atol` default to the exercise's."""
    return Example(title, args, False, view, atol)


def edge(title: str, /, view: View | None = None, atol: float = -1, **args: Any) -> Example:
    """An input at an edge: overflow, a tie, an empty class."""
    return Example(title, args, True, view, atol)


class CallFailed(Exception):
    """A call to the student's function gave no result."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__(outcome.fault)
        self.outcome = outcome


class Call:
    """What a view is told of a call: each argument by name, and a way to call again."""

    def __init__(self, student: Student, name: str, args: dict[str, Any]) -> None:
        self._student, self._name, self._args = student, name, args

    def __getattr__(self, name: str) -> Any:
        return self._args[name]

    def again(self, **changes: Any) -> Any:
        outcome = self._student.call(self._name, tuple((self._args | changes).values()), {})
        if outcome.fault:
            raise CallFailed(outcome)
        return outcome.value


@dataclass
class Behaviour:
    """What a function did on one example, in a form that can be recorded and compared."""

    value: Any  # the result, through the example's view
    failure: str  # instead of a value: an error's message, or the view's objection
    changed: bool


@dataclass
class Observation(Behaviour):
    example: Example
    outcome: Outcome

    def is_like(self, other: Behaviour, *, loosely: bool = False) -> bool:
        atol = max(self.example.atol, ATOL) if loosely else self.example.atol
        return (self.failure, self.changed) == (other.failure, other.changed) and matches(
            self.value, other.value, atol, loosely=loosely
        )


def observe(student: Student, exercise: Exercise) -> list[Observation]:
    """Run the examples. Only an ordinary error is worth going on after."""
    observations = []
    for case in exercise.examples:
        outcome = student.call(exercise.name, tuple(case.args.values()), {})
        seen = Observation(outcome.value, "", bool(outcome.changed), case, outcome)
        if case.view and not outcome.fault:
            _apply_view(seen, case.view, Call(student, exercise.name, case.args))
        observations.append(seen)
        if fault := seen.outcome.fault:
            seen.failure = fault.message or fault.kind
            if fault.kind != "error":
                break
    return observations


def _apply_view(seen: Observation, view: View, call: Call) -> None:
    seen.value = None
    try:
        with np.errstate(all="ignore"):
            seen.value = view(seen.outcome.value, call)
    except CallFailed as failed:
        seen.outcome = failed.outcome
    except Wrong as objection:
        seen.failure = str(objection)
    except MALFORMED:
        seen.failure = "Your result does not have the form that the docstring describes."
