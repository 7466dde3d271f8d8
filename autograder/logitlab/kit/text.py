"""A result as text for a terminal."""

import os
import shutil
import textwrap
from dataclasses import dataclass
from typing import TextIO

from .capture import printable
from .result import ExerciseResult, Result

_MARKS = {"passed": "✓+", "failed": "✗x", "waiting": "·.", "not started": "·."}
_COLOURS = {"passed": "32", "failed": "31", "waiting": "33", "not started": "2"}
_INDENT = "    "
_MAX_PRINTED_LINES = 8


@dataclass
class Style:
    colour: bool = False
    unicode: bool = True
    width: int = 80

    @classmethod
    def of(cls, stream: TextIO) -> "Style":
        terminal = stream.isatty()
        understands_colour = os.environ.get("TERM", "dumb") != "dumb" or "WT_SESSION" in os.environ
        return cls(
            colour=terminal and understands_colour and not os.environ.get("NO_COLOR"),
            unicode=(stream.encoding or "utf").lower().startswith("utf"),
            width=max(40, min(shutil.get_terminal_size().columns, 100)) if terminal else 80,
        )

    def paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text

    def mark(self, status: str) -> str:
        return self.paint(_MARKS[status][not self.unicode], _COLOURS[status])

    def wrap(self, text: str, indent: str = _INDENT, code: str = "") -> list[str]:
        """Lines that fit. Columns set three spaces apart break there, if they must break."""
        rows: list[str] = []
        for column in printable(text, 2000).split("   "):
            if rows and len(indent + rows[-1] + "   " + column) <= self.width:
                rows[-1] += "   " + column
            else:
                rows += textwrap.wrap(column, self.width - len(indent), break_on_hyphens=False)
        return [indent + (self.paint(row, code) if code else row) for row in rows]


def encodable(text: str, stream: TextIO) -> str:
    """The text, with ? for any character that the stream's code page lacks."""
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def write(text: str, stream: TextIO) -> None:
    print(encodable(text, stream), file=stream, flush=True)


def exercise_lines(result: ExerciseResult, style: Style, width: int = 0) -> list[str]:
    verdict: str = result.status
    if result.max_score and (result.status != "not started"):
        verdict = f"{result.score:>4g}/{result.max_score:g}"
    head = f"{style.mark(result.status)} {result.name:<{width}}  {verdict}"
    if result.status == "waiting" and result.max_score:
        head += "   waiting"
    if result.status == "failed" and result.place:
        head += "   " + printable(str(result.place), 100)
    lines = [head, *style.wrap(result.diagnosis or "", code="1"), *style.wrap(result.message)]
    for text in result.details + result.advice:
        lines += style.wrap(text)
    return lines + _printed_lines(result.printed, style, _INDENT)


def result_lines(result: Result, style: Style, focus: bool = False) -> list[str]:
    """With `focus`, only the first thing to fix is explained, so that it stays on one screen."""
    width = max(len(exercise.name) for exercise in result.listed)
    lines = []
    for one in result.listed:
        brief = focus and result.next_to_fix not in (None, one)
        lines += exercise_lines(one, style, width)[: 1 if brief else None]
    for note in result.notes:
        lines += style.wrap(f"Note: {note}", "")
    lines += _printed_lines(result.printed, style, "")
    passed = sum(exercise.status == "passed" for exercise in result.exercises)
    summary = f"{result.assignment}: {passed} of {len(result.exercises)} passed"
    if result.max_score:
        summary += f", {result.score:g}/{result.max_score:g} points"
    lines += ["", style.paint(summary, "1")]
    if first := result.next_to_fix:
        where = f" ({first.place})" if first.place else ""
        lines += style.wrap(f"Next: {first.task}{where}", "")
    return lines


def _printed_lines(printed: str, style: Style, indent: str) -> list[str]:
    rows = printed.splitlines()
    if not rows:
        return []
    kept = rows[:_MAX_PRINTED_LINES] + ["..."] * (len(rows) > _MAX_PRINTED_LINES)
    body = [line for row in kept for line in style.wrap(row, indent + "| ", "2")]
    return [f"{indent}Your code printed:", *body]
