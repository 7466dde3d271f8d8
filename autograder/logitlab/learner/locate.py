"""Works out what `check` was pointed at."""

from dataclasses import dataclass
from pathlib import Path

from ..content.library import Assignment, Library
from ..errors import UserError
from ..grading.files import Budget, kind_of, read_code
from ..grading.work import Work, names_in, read_work
from ..kit.source import Unreadable, modules_beside


@dataclass(frozen=True)
class Target:
    """A file or a folder, to be checked as one assignment."""

    path: Path
    assignment: Assignment
    library: Library


def locate(path: Path, library: Library, assignment: str | None) -> list[Target]:
    """One target, or one for each assignment of a workspace."""
    if not path.exists():
        raise UserError(f"There is no file or folder {path}.")
    path = path.resolve()
    chosen = library.get(assignment) if assignment else None
    for top in (path, path / "assignments"):
        inside = [one for one in library.assignments.values() if (top / one.name).is_dir()]
        if inside := [one for one in inside if chosen in (None, one)]:
            return [Target(top / one.name, one, library) for one in inside]
    if path.is_dir() and path.parent.name in library.assignments:
        path = path.parent
    chosen = chosen or (library.assignments.get(path.name) if path.is_dir() else None)
    return [Target(path, chosen or _recognise(path, library), library)]


def _recognise(path: Path, library: Library) -> Assignment:
    try:
        work = work_at(path, library)
    except Unreadable as error:
        work = Work(unreadable=[str(error)])
    fits = library.fitting(name for source in work.sources for name in names_in(source))
    if not fits and path.is_file() and work.unreadable:
        raise UserError(work.unreadable[0])
    if not fits:
        raise UserError(
            f"No exercise of the course is defined in {path}. "
            "Run `logitlab start DIR` for a workspace, or name a file to check."
        )
    beside = library.assignments.get(path.parent.name)
    return beside if beside and beside in fits else fits[0]


def work_at(path: Path, library: Library) -> Work:
    if path.is_dir():
        return read_work(read_code(path), library)
    Budget().admit(path.name, path.stat().st_size)
    name = path.name if kind_of(path.name) else f"{path.name}.py"
    return read_work({name: path.read_bytes()}, library, helpers=modules_beside(path))
