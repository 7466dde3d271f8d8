"""The assignment as an nbgrader notebook.

Cells are plain dicts, because importing nbformat takes longer than a whole `check`.
"""

import json
import re
from collections.abc import Iterator, Mapping
from hashlib import md5
from typing import Any

from .library import Assignment, read_text
from .stubs import cleared, given_code

STEM = "exercise"
FILENAME = f"{STEM}.ipynb"
WRITTEN = "written_question"  # the id of the written question's answer cell
QUESTION_HEADING = "## Written question"
UNANSWERED = "YOUR ANSWER HERE"
MARKER = re.compile(r"^<!--\s*exercise:\s*(\w+)\s*-->[ \t]*$", re.MULTILINE)
_HOW_TO = (
    "**In this notebook**, run the next cell first. Then write each answer, run it, and run the "
    "check below it. Your plots come at the end. (`pytest` and `demo.py` read only `exercise.py`.)"
)
Cell = dict[str, Any]


def answer_id(exercise: str) -> str:
    return f"{exercise}_answer"


def cell(kind: str, identifier: str, source: str, **roles: Any) -> Cell:
    """With `roles` (grade, solution, locked, points) the cell is one of nbgrader's."""
    made: Cell = {"cell_type": kind, "id": identifier[:64], "metadata": {}, "source": source}
    if roles:
        none = {"grade": False, "solution": False, "locked": False, "task": False}
        made["metadata"]["nbgrader"] = none | roles | {"grade_id": identifier, "schema_version": 3}
    return made | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def answer_cell(exercise: str, code: str) -> Cell:
    return cell("code", answer_id(exercise), code, solution=True)


def check_cell(exercise: str, points: float) -> Cell:
    source = f'checks.check("{exercise}", globals())'
    return cell("code", exercise, source, grade=True, locked=True, points=points)


def written_cell(text: str, points: float) -> Cell:
    made = cell("markdown", WRITTEN, text, grade=True, solution=True, points=points)
    # By this checksum, `nbgrader validate` knows that the question has not been answered.
    unanswered = f"{UNANSWERED}markdownTrueTrueFalse{WRITTEN}{float(points)}".encode()
    made["metadata"]["nbgrader"]["checksum"] = md5(unanswered, usedforsecurity=False).hexdigest()
    return made


def dumps(cells: list[Cell]) -> bytes:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook).encode()


def lesson_notebook(
    assignment: Assignment, points: Mapping[str, float], *, question: bool, solved: bool = False
) -> bytes:
    """`solved` gives nbgrader's source version, with the solutions between markers."""
    setup = f"{given_code(assignment)}\n\nfrom test_exercise import checks"
    cells = []
    for index, (text, exercise) in enumerate(_sections(assignment)):
        if text.strip():
            cells.append(cell("markdown", f"lesson-{index}", text.strip()))
        if index == 0:
            cells += [cell("markdown", "about-notebook", _HOW_TO), cell("code", "setup", setup)]
        if exercise:
            code = assignment.exercises[exercise]
            cells.append(answer_cell(exercise, code if solved else cleared(code)))
            cells.append(check_cell(exercise, points[exercise]))
    plots = "## Your plots\n\nThe lesson's figures, drawn from your own functions as they are now."
    cells.append(cell("markdown", "about-plots", plots))
    cells.append(cell("code", "plots", "from demo import demo\n\ndemo.show(globals())"))
    if question and (asked := assignment.question):
        prompt = f"{QUESTION_HEADING}\n\n{asked.question.strip()}"
        cells.append(cell("markdown", "question", prompt))
        cells.append(written_cell(asked.answer.strip() if solved else UNANSWERED, asked.points))
    return dumps(cells)


def _sections(assignment: Assignment) -> Iterator[tuple[str, str]]:
    """Each stretch of the lesson, with the exercise that follows it."""
    pieces = MARKER.split(read_text(assignment.public / "README.md"))
    left = dict(assignment.exercises)
    for text, name in zip(pieces[::2], [*pieces[1::2], ""]):
        yield text, name if left.pop(name, None) else ""
    for name in left:
        yield "", name
