"""What the instructor's commands print."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from ..course.standing import Standing, Standings
from ..course.submission import Origin
from ..grading.as_json import as_json
from ..kit.capture import printable

T = TypeVar("T")


def say(text: str) -> None:
    """File names and ids come from students, so control characters are taken out."""
    print(printable(text, 100_000))


def with_progress(items: Iterator[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, "Grading", total, console=Console(stderr=True), transient=True)


def print_students(standings: Standings, students: list[Standing]) -> None:
    width = max((len(one.person.id) for one in students), default=0)
    for one in students:
        verdict: str = one.state
        if one.state == "graded":
            verdict = f"{one.code_score:>5g}/{standings.code_max:g}"
            if one.score != one.code_score:
                verdict += f"  final {one.score:g}/{standings.max_score:g}"
        say(f"{one.person.id:<{width}}  {verdict:<10}  {' '.join(one.remarks)}".rstrip())


def print_summary(standings: Standings) -> None:
    counts: Counter[str] = Counter(one.state for one in standings.students)
    counts["late"] = sum(
        bool(one.days_late or one.origin.late_in_lms) for one in standings.students
    )
    counts["with a written answer to mark"] = sum(
        one.awaits_marking for one in standings.having("graded")
    )
    summary = ", ".join(f"{count} {state}" for state, count in counts.items() if count)
    due = standings.course.settings.local(standings.rules.due)
    say(f"{standings.assignment.name}{f' (due {due})' * bool(due)}: {summary or 'no students yet'}")
    for warning in standings.warnings:
        say(f"Note: {warning}")


def print_moves(standings: Standings) -> None:
    """Each standing's entry is the gradebook's from before this run was published."""
    for one in standings.having("graded"):
        before = one.entry.total if one.entry else None
        if before is not None and before != one.score:
            say(f"Score moved: {one.person.id}  {before:g} -> {one.score:g}")


def print_collected(new: dict[str, Origin], warnings: Iterable[str] = ()) -> None:
    for student, origin in new.items():
        for remark in filter(None, dict.fromkeys([origin.problem, *origin.doubts])):
            say(f"{student}: {remark}")
    for warning in warnings:
        say(f"Note: {warning}")
    say(f"Collected {len(new)} new submission{'s' * (len(new) != 1)}.")


def standing_as_json(standings: Standings, one: Standing) -> dict[str, Any]:
    """`score` is the sum of the exercises. `final_score` adds written marks and lateness."""
    result = one.record.result if one.record and one.is_current else None
    data: dict[str, Any] = {"assignment": standings.assignment.name, "exercises": []}
    data |= as_json(result) if result else {}
    lines = {line.name: line for line in one.lines}
    for exercise in data["exercises"]:
        if line := lines.get(exercise["name"]):
            exercise |= {"score": line.score, "max_score": line.max_score}
    return data | {
        "student": one.person.id,
        "status": one.state,
        "score": float(one.code_score) if result or one.state == "graded" else None,
        "max_score": standings.code_max,
        "written": one.written_score,
        "days_late": one.days_late,
        "late_penalty": one.penalty,
        "final_score": one.score,
        "remarks": one.remarks,
    }
