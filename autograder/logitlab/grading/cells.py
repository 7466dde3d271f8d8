"""Takes the code and the written answer out of a notebook, however it was edited."""

import json
import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ..content import notebook
from ..kit.source import Part, Unreadable, defined_names

_TIMED = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_RUN = re.compile(r"^%run[ \t]+(?:-i[ \t]+)?(?:\./)?(\w+)(?:\.py)?[ \t]*$", re.MULTILINE)
_MAGIC = re.compile(r"^([ \t]*)(?:%%?[A-Za-z]|![^=\n]|\?|[\w.]+\?+$).*", re.MULTILINE)
_OURS = re.compile(
    r"^(?:from (?:test_exercise|demo) import|checks\.check\(|demo\.show\(|```).*", re.MULTILINE
)
_CELL_MAGIC = re.compile(r"\s*%%(\w+)[ \t]*(.*)\n?")
_PYTHON_CELL_MAGICS = {"time", "capture", "prun"}


@dataclass
class Cells:
    parts: list[Part] = field(default_factory=list)
    scripts: dict[str, Part] = field(default_factory=dict)  # made by %%writefile
    written: str = ""


def read_cells(name: str, data: bytes, exercises: Collection[str]) -> Cells:
    try:
        cells = [_fields(cell) for cell in json.loads(data)["cells"]]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        raise Unreadable(f"{name} is not a whole notebook: it is cut off or damaged.") from None
    found, retyped = Cells(written=_written_answer(cells)), []
    for number, (kind, _, text) in enumerate(cells, start=1):
        magic = _CELL_MAGIC.match(text)
        if kind != "code":
            if defined_names(text).intersection(exercises) and "def " in text:
                retyped.append(Part(f"cell {number}", _python_only(text)))
        elif not magic or magic[1] in _PYTHON_CELL_MAGICS:
            found.parts.append(Part(f"cell {number}", _python_only(text)))
        elif magic[1] in ("writefile", "file") and magic[2].strip().endswith(".py"):
            filename = magic[2].split()[-1]
            found.scripts[filename] = Part(filename, text[magic.end() :])
    # An answer cell that was turned into text counts, unless a code cell defines the same name.
    found.parts = [part for part in retyped + found.parts if part.text.strip()]
    return found


def _fields(cell: Any) -> tuple[str, set[str], str]:
    """A cell's kind, the names that it goes by, and its text."""
    metadata = cell.get("metadata") or {}
    names = cell.get("id"), metadata.get("id"), (metadata.get("nbgrader") or {}).get("grade_id")
    text = "".join(cell.get("source") or "").encode(errors="replace").decode()
    return cell.get("cell_type", "code"), set(map(str, names)), re.sub(r"\r\n?", "\n", text)


def _python_only(text: str) -> str:
    """Line numbers stay as they were."""
    if text.lstrip("\n")[:1] in (" ", "\t"):  # IPython accepts a cell that is indented as a whole
        text = textwrap.dedent(text)
    text = _TIMED.sub(r"\1", _OURS.sub("", _RUN.sub(r"from \1 import *", text)))
    return _MAGIC.sub(lambda magic: magic[1] and f"{magic[1]}pass", text)


def _written_answer(cells: list[tuple[str, set[str], str]]) -> str:
    """The answer cell, and any text that was added after the question."""
    answers, after_question = [], False
    for kind, names, text in cells:
        if text.startswith(notebook.QUESTION_HEADING):
            after_question = True
        elif notebook.WRITTEN in names or (after_question and _is_added_text(kind, names, text)):
            answers.append(text.replace(notebook.UNANSWERED, "").strip())
    return "\n\n".join(dict.fromkeys(filter(None, answers)))


def _is_added_text(kind: str, names: set[str], text: str) -> bool:
    ours = any(name.startswith(("lesson-", "about-")) for name in names)
    return kind != "code" and not ours and not text.startswith("def ")
