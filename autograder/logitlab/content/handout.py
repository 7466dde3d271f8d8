"""The folder that a student gets."""

import re

from ..disk import Files, read_folder
from ..kit import recording
from . import record
from .library import PACKAGE, Assignment
from .stubs import exercise_file

# Under its own name, the copy would hide an installed logitlab from `python -m`.
KIT_FOLDER = "_checks"
_CONFTEST = '''"""Lets `pytest` run the checks in test_exercise.py."""

from logitlab.kit.pytest_plugin import pytest_configure

__all__ = ["pytest_configure"]
'''


def generated_files(assignment: Assignment) -> Files:
    """What is made from the solutions, apart from the notebook and the figures."""
    recordings = {name: record.recording(assignment, name) for name in assignment.exercises}
    return {
        "exercise.py": exercise_file(assignment).encode(),
        "conftest.py": _CONFTEST.encode(),
        recording.FILENAME: recording.dumps(recordings).encode(),
    }


def handout(assignment: Assignment) -> Files:
    """Everything but the notebook. The stubs are made afresh, in case someone worked in them."""
    files = read_folder(assignment.public) | generated_files(assignment)
    for name, data in list(files.items()):
        if name.endswith(".ipynb"):
            del files[name]
        elif name.endswith(".py"):
            files[name] = data.replace(b"from logitlab.kit", f"from {KIT_FOLDER}".encode())
    datasets = read_folder(assignment.root / "datasets")
    named = {name.decode() for name in re.findall(rb"[\w-]+\.csv", files.get("demo.py", b""))}
    if used := named & datasets.keys():
        files |= {f"data/{name}": datasets[name] for name in datasets.keys() & {*used, "README.md"}}
    kit = read_folder(PACKAGE / "kit")
    return files | {f"{KIT_FOLDER}/{name}": data for name, data in kit.items()}
