"""The baseline: a plain nbgrader course, whose notebook holds the same functions and checks."""

import os
from pathlib import Path

from common import Code, timed

from logitlab.content import notebook
from logitlab.content.library import Assignment
from logitlab.content.stubs import given_code, without_markers
from logitlab.demo.students import filled_notebook

_SETUP = """
import sys, types, zlib
def module(name, code):
    made = sys.modules[name] = types.ModuleType(name)
    made.__file__ = name
    exec(code, vars(made))
    return made
reference = module("reference", {reference!r})
module("test_exercise", {public!r})
hidden = module("hidden", {hidden!r})
def run_checks(exercise):
    for name, test in vars(hidden).items():
        if name.startswith("test_") and test.logitlab_label[0].exercise == exercise:
            rng = np.random.default_rng(zlib.crc32(name.encode()))
            with np.errstate(all="ignore"):
                test(types.SimpleNamespace(**globals()), reference, rng)
"""


def stock_course(root: Path, assignment: Assignment, students: list[Code]) -> Path:
    setup = given_code(assignment) + _SETUP.format(
        reference=without_markers(assignment.reference),
        public=(assignment.public / "test_exercise.py").read_text(),
        hidden=(assignment.secret / "test_hidden.py").read_text(),
    )
    cells = [notebook.cell("code", "setup", setup)]
    for name, text in assignment.exercises.items():
        check = notebook.check_cell(name, 10) | {"source": f"run_checks({name!r})"}
        cells += [notebook.answer_cell(name, text), check]
    (root / "source" / "plain").mkdir(parents=True)
    (root / "source" / "plain" / notebook.FILENAME).write_bytes(notebook.dumps(cells))
    (root / "nbgrader_config.py").write_text("")
    timed("nbgrader generate_assignment plain", folder=root)
    released = (root / "release" / "plain" / notebook.FILENAME).read_bytes()
    for number, code in enumerate(students):
        # The first digit says which core grades it, when the class is split.
        folder = root / "submitted" / f"{number % (os.cpu_count() or 1)}-{number}" / "plain"
        folder.mkdir(parents=True)
        (folder / notebook.FILENAME).write_bytes(filled_notebook(released, code))
    return root


def grading_command(students: str = "*") -> str:
    options = f"plain --student '{students}'"
    return f"nbgrader autograde {options} && nbgrader generate_feedback {options}"
