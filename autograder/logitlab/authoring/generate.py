"""Keeps the generated files in assignments/ current."""

import hashlib
import re
from collections.abc import Iterator
from typing import Any

from ..content import record
from ..content.code import reference_module, run_file
from ..content.handout import generated_files
from ..content.library import Assignment, read_text
from ..disk import write_file
from ..errors import GraderFault
from ..kit import recording
from ..kit.examples import Behaviour
from ..kit.program import Program
from ..kit.values import matches


def update(assignment: Assignment) -> None:
    stale = set(stale_files(assignment))
    for name, data in generated_files(assignment).items():
        if name in stale:
            write_file(assignment.public / name, data)
    if "figures" in stale:
        _draw_figures(assignment)


def stale_files(assignment: Assignment) -> Iterator[str]:
    for name, data in generated_files(assignment).items():
        path = assignment.public / name
        if not path.exists():
            yield name
        elif name == recording.FILENAME:
            if not _recording_is_current(assignment):
                yield name
        elif read_text(path) != data.decode():
            yield name
    stamp = _figure_stamp(assignment).encode()
    drawn = {path.stem: path for path in assignment.public.glob("figures/*.png")}
    current = {name for name, path in drawn.items() if stamp in path.read_bytes()}
    if not current == drawn.keys() == _demo(assignment).drawings.keys():
        yield "figures"


def lesson_figures(assignment: Assignment) -> set[str]:
    return set(re.findall(r"\(figures/(\w+)\.png\)", read_text(assignment.public / "README.md")))


def _recording_is_current(assignment: Assignment) -> bool:
    """Compared within tolerance: digits and error messages vary with the machine and NumPy."""

    def same(old: list[Behaviour], new: list[Behaviour]) -> bool:
        return len(old) == len(new) and all(
            matches(a.value, b.value, 1e-5, loosely=True)
            and (a.failure.partition(":")[0], a.changed) == (b.failure.partition(":")[0], b.changed)
            for a, b in zip(old, new)
        )

    try:
        saved = recording.load(assignment.public)
    except (ValueError, LookupError):
        return False
    fresh = {name: record.recording(assignment, name) for name in assignment.exercises}
    return saved.keys() == fresh.keys() and all(
        old.parameters == new.parameters
        and same(old.expected, new.expected)
        and [m.sentence for m in old.mistakes] == [m.sentence for m in new.mistakes]
        and all(same(a.behaviour, b.behaviour) for a, b in zip(old.mistakes, new.mistakes))
        for old, new in zip(saved.values(), fresh.values())
    )


def _figure_stamp(assignment: Assignment) -> str:
    """PNGs differ from machine to machine, so each carries a digest of the code that drew it."""
    code = assignment.reference + read_text(assignment.public / "demo.py")
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def _demo(assignment: Assignment) -> Any:
    return run_file(assignment.public / "demo.py").demo


def _draw_figures(assignment: Assignment) -> None:
    import matplotlib.pyplot as plt

    plt.switch_backend("Agg")
    folder = assignment.public / "figures"
    folder.mkdir(exist_ok=True)
    demo = _demo(assignment)
    reference = Program([vars(reference_module(assignment))], list(assignment.exercises))
    for name, figure in demo.draw(reference):
        if isinstance(figure, str):
            raise GraderFault(f"On the reference, the figure {name} fails: {figure}")
        figure.savefig(folder / f"{name}.png", metadata={"Comment": _figure_stamp(assignment)})
        plt.close(figure)
    for path in folder.glob("*.png"):
        if path.stem not in demo.drawings:
            path.unlink()
