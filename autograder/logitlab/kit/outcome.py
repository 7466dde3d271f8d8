"""What comes of running a student's code."""

from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

FaultKind = Literal[
    "not started", "missing", "syntax", "signature", "error",
    "timeout", "memory", "files", "exit", "input", "crash", "garbled",
]  # fmt: skip

# Stands in `Outcome.used` when the worker died before it could say which helpers it had called.
UNKNOWN_HELPERS = "?"


@dataclass(frozen=True)
class Place:
    """A line of the student's code."""

    part: str
    line: int
    function: str = ""
    text: str = ""

    def __str__(self) -> str:
        return f"{self.part}{':' if '.' in self.part else ', line '}{self.line}"


@dataclass
class Fault:
    """Why a call gave no result. `frames` holds the student's frames, innermost last."""

    kind: FaultKind
    message: str = ""
    frames: list[Place] = field(default_factory=list)


@dataclass
class Outcome:
    value: Any = None
    fault: Fault | None = None
    changed: list[int] = field(default_factory=list)  # positions of arguments that were changed
    used: list[str] = field(default_factory=list)  # other exercises that were called
    awkward: list[str] = field(default_factory=list)  # of those, ones that gave a list or the like
    printed: str = ""
    warning: str = ""


@dataclass
class Definition:
    place: Place
    parameters: list[str]
    reads_arguments: bool


@dataclass
class Outline:
    """What loading the code found."""

    definitions: dict[str, Definition] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # of top-level statements
    printed: str = ""


class Student(Protocol):
    """A student's functions, in this process or in another."""

    outline: Outline

    def call(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Outcome: ...
