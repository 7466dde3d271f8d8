"""The verdict on a piece of work, which every output is made from."""

from dataclasses import dataclass, field
from typing import Literal

from .outcome import Place

Status = Literal["passed", "failed", "waiting", "not started"]


@dataclass
class ExerciseResult:
    name: str
    status: Status
    score: float = 0.0
    max_score: float = 0.0
    diagnosis: str | None = None  # names the mistake, when one is recognised
    message: str = ""  # what happened
    place: Place | None = None
    details: list[str] = field(default_factory=list)  # the input, both values, the traceback
    advice: list[str] = field(default_factory=list)
    printed: str = ""
    attempted: bool = True
    aborted: bool = False  # on ordinary input it hung, exited or the like
    used: list[str] = field(default_factory=list)  # earlier exercises that it calls
    awkward: list[str] = field(default_factory=list)  # of those, ones that gave a list or the like

    def score_out_of(self, points: float) -> float:
        return round(self.score / self.max_score * points, 2)

    @property
    def task(self) -> str:
        return f"{'write' if self.status == 'not started' else 'fix'} {self.name}"


@dataclass
class Result:
    assignment: str
    file: str
    exercises: list[ExerciseResult]
    carried_over: list[ExerciseResult] = field(default_factory=list)  # these have no points
    notes: list[str] = field(default_factory=list)
    printed: str = ""

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises), 2)

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises), 2)

    @property
    def by_name(self) -> dict[str, ExerciseResult]:
        return {one.name: one for one in self.carried_over + self.exercises}

    @property
    def listed(self) -> list[ExerciseResult]:
        """What to show: every exercise, after any carried-over one that is in the way."""
        needed = {name for exercise in self.exercises for name in exercise.used}
        in_the_way = [
            one
            for one in self.carried_over
            if one.status == "failed" or (one.status == "not started" and one.name in needed)
        ]
        return in_the_way + self.exercises

    @property
    def next_to_fix(self) -> ExerciseResult | None:
        if all(exercise.status == "passed" for exercise in self.exercises):
            return None
        open_ones = [one for one in self.listed if one.status != "passed"]
        return next((one for one in open_ones if one.status != "waiting"), open_ones[0])
