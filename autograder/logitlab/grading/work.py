"""Finds the work among the files that a student handed in."""

import posixpath
import re
from dataclasses import dataclass, field

from ..content.library import Assignment, Library
from ..disk import Files
from ..kit.source import (
    SUPPORT_MODULES,
    Part,
    Source,
    Unreadable,
    decode,
    defined_names,
    module_name,
)
from .cells import read_cells
from .files import kind_of, unpacked

MAX_CODE_BYTES = 1_000_000
MAX_SOURCES = 8
_NOTEBOOK_START = re.compile(rb'\W*\{\s*"(cells|nbformat|metadata)"')
_PROSE = re.compile(r'""".*?"""|#[^\n]*', re.DOTALL)
_STUB = re.compile(
    r"^def \w+\([^()]{0,2000}\)[^:\n]*:\s+raise NotImplementedError(?:\(\))?(?=\s*(?:\n\S|\Z))",
    re.M,
)
_IMPORTED = re.compile(r"^[ \t]*(?:from|import)[ \t]+(.*)", re.MULTILINE)


@dataclass
class Work:
    sources: list[Source] = field(default_factory=list)
    written: list[tuple[str, list[Assignment]]] = field(default_factory=list)  # and what it is on
    unreadable: list[str] = field(default_factory=list)
    filenames: list[str] = field(default_factory=list)


def read_work(files: Files, library: Library, helpers: dict[str, Part] | None = None) -> Work:
    """Every file and notebook that holds an exercise of any assignment."""
    exercises = {name for one in library.assignments.values() for name in one.exercises}
    files = unpacked(files)
    work, notebooks = Work(filenames=sorted(files)), []
    scripts: dict[str, Part] = {}
    for name, data in files.items():
        kind = kind_of(name)
        try:
            if kind == "zip":
                raise Unreadable(f"{name} cannot be opened: it is cut off, damaged or encrypted.")
            if not kind or posixpath.basename(name).removesuffix(".py") in SUPPORT_MODULES:
                continue
            if not data.strip():
                raise Unreadable(f"{name} is empty.")
            if kind == "py" and not _NOTEBOOK_START.match(data):
                scripts[name] = decode(name, data)
            else:
                cells = read_cells(name, data, exercises)
                notebooks.append(Source(name, cells.parts, is_notebook=True))
                scripts = cells.scripts | scripts  # a file that was handed in comes first
                work.written.append((cells.written, library.fitting(names_in(notebooks[-1]))))
        except Unreadable as error:
            if not name.endswith("__init__.py"):
                work.unreadable.append(str(error))
    for source in [*(Source(name, [part]) for name, part in scripts.items()), *notebooks]:
        source.modules = _imported_modules(source, scripts | (helpers or {}))
        if not names_in(source) & exercises:
            continue
        if sum(len(part.text) for part in source.all_parts) > MAX_CODE_BYTES:
            work.unreadable.append(f"{source.name} has more than the limit of 1 MB of code.")
        else:
            work.sources.append(source)
    return work


def written_answer(work: Work, assignment: Assignment) -> str:
    mine = (text for text, fit in work.written if assignment in fit or not fit)
    return max(mine, key=len, default="")


def names_in(source: Source) -> set[str]:
    return {name for part in source.all_parts for name in defined_names(part.text)}


def _imported_modules(source: Source, scripts: dict[str, Part]) -> dict[str, Part]:
    """The student's modules that this source imports, directly or not."""
    folder = posixpath.dirname(source.name)
    available = {}
    for name, part in scripts.items():
        if name != source.name and name.startswith(f"{folder}/".lstrip("/")):
            available[module_name(name[len(folder) :].lstrip("/"))] = part
    for name, part in scripts.items():
        # It may be reached through sys.path, or numbered by an LMS: helpers-1.py, helpers (2).py.
        stem = module_name(posixpath.basename(name))
        if name != source.name:
            available.setdefault(re.sub(r"(-\d+| ?\(\d+\))+$", "", stem), part)
    found, unread = {}, list(source.parts)
    while unread:
        words = set(re.findall(r"\w+", " ".join(_IMPORTED.findall(unread.pop().text))))
        for module in [module for module in available if module.rpartition(".")[2] in words]:
            found[module] = available.pop(module)
            unread.append(found[module])
    return found


def sources_for(work: Work, assignment: Assignment, library: Library) -> list[Source]:
    """The sources worth grading for one assignment, or Unreadable with the reason for none."""
    fits = [(source, library.fitting(names_in(source))) for source in work.sources]
    mine = [source for source, fit in fits if assignment in fit]
    touched = [source for source in mine if not _is_untouched(source, assignment)]
    if len(touched) > MAX_SOURCES:
        raise Unreadable(f"More files hold answers than the limit of {MAX_SOURCES}.")
    if touched:
        return touched
    # Untouched stubs beside a damaged file: the work was probably in that file.
    if work.unreadable:
        raise Unreadable(" ".join(work.unreadable[:3]))
    for source, fit in fits:
        if assignment not in fit and not _is_untouched(source, fit[0]):
            raise Unreadable(f"{source.name} is work on {fit[0].name}, not on {assignment.name}.")
    if mine:
        return mine[:1]
    if fits:
        raise Unreadable(f"{fits[0][0].name} is from {fits[0][1][0].name}, not {assignment.name}.")
    names = work.filenames
    listed = ", ".join(names[:5]) + ", ..." * (len(names) > 5)
    if any(kind_of(name) for name in names):
        own = ", ".join(f"{module}.py" for module in sorted(SUPPORT_MODULES))
        raise Unreadable(
            f"No function of {assignment.name} was found in {listed}. The course's own files "
            f"({own}) are not searched."
        )
    raise Unreadable(f"There is no .py file and no notebook{f', only {listed}' if names else ''}.")


def _is_untouched(source: Source, assignment: Assignment) -> bool:
    """Whether every exercise that the source defines is still the stub."""
    texts = (_STUB.sub("", _PROSE.sub("", part.text)) for part in source.all_parts)
    return not any(defined_names(text) & assignment.exercises.keys() for text in texts)
