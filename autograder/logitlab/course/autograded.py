"""autograded/<student>/<assignment>/: the result, and a notebook for the formgrader."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..content import notebook
from ..content.library import PACKAGE, Assignment
from ..disk import Files, read_folder, write_folder
from ..kit import text
from ..kit.result import Result
from ..kit.source import Part
from .submission import digest_of

_RECORD = "result.json"
_ENGINE_PARTS = ("kit", "sandbox", "grading", "suite", "content")
_DEFINITION = re.compile(r"^(?=def |class |if __name__)", re.MULTILINE)


@dataclass
class Record:
    """Points in here are the suite's own. Weights, marks and lateness are applied on reading."""

    work: str  # digests of the submission, of what graded it, and of what is only displayed
    suite: str
    display: str
    result: Result | None
    problem: str  # why there is no result
    code: list[Part]
    written: str


def suite_digest(assignment: Assignment, seed: int) -> str:
    files = [assignment.public / "test_exercise.py"]
    files += [path for part in _ENGINE_PARTS for path in sorted((PACKAGE / part).glob("*.py"))]
    secret = read_folder(assignment.secret)
    graded_by = [data for name, data in secret.items() if not name.endswith(".toml")]
    return digest_of([str(seed), *graded_by, *(path.read_bytes() for path in files)])


def read_record(folder: Path) -> Record | None:
    try:
        return msgspec.json.decode((folder / _RECORD).read_bytes(), type=Record)
    except (FileNotFoundError, msgspec.DecodeError):
        return None  # it will be graded again


def write_record(folder: Path, record: Record, points: dict[str, float], receipts: Files) -> None:
    """`points` has the gradebook's cells, which the formgrader expects to find in the notebook."""
    files = {_RECORD: msgspec.json.encode(record), notebook.FILENAME: _for_markers(record, points)}
    write_folder(folder, files | receipts)


def _for_markers(record: Record, points: dict[str, float]) -> bytes:
    result = record.result
    results = result.by_name if result else {}
    answers, other = dict.fromkeys(points, ""), []
    for part in record.code:
        for piece in _DEFINITION.split(part.text):
            name = re.match(r"(?:def (\w+))?", piece)[1]  # type: ignore[index]
            if name in answers:
                answers[name] += piece
            elif piece.strip():
                other.append(piece.strip())
    about = "\n".join([f"Graded: {result.file}", *result.notes]) if result else record.problem
    cells = [notebook.cell("markdown", "about", _verbatim(about))]
    cells.append(notebook.cell("code", "other-code", "\n\n".join(other)))
    for name, worth in points.items():
        if name == notebook.WRITTEN:
            cells.append(notebook.written_cell(_verbatim(record.written or "No answer."), worth))
            continue
        check = notebook.check_cell(name, worth)
        if name in results:
            report = "\n".join(text.exercise_lines(results[name], text.Style()))
            check["outputs"] = [{"output_type": "stream", "name": "stdout", "text": report}]
        cells += [notebook.answer_cell(name, answers[name].strip()), check]
    return notebook.dumps(cells)


def _verbatim(text: str) -> str:
    """The formgrader renders Markdown with its HTML, so a student's text goes in escaped."""
    escaped = re.sub(r"[\n\r$\\`]", lambda char: f"&#{ord(char[0])};", html.escape(text))
    return f'<pre style="white-space: pre-wrap">{escaped}</pre>'
