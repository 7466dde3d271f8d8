"""`logitlab start`: a folder for each assignment."""

import os
from pathlib import Path

from ..content.handout import handout
from ..content.library import Library
from ..disk import write_file
from ..grading.grader import Suite
from ..grading.hidden import PUBLIC_SEED
from .help import STATE_FOLDER


def make_workspace(folder: Path, library: Library) -> int:
    """Write the files that are not there yet, and count them."""
    (folder / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
    added = 0
    for assignment in library.assignments.values():
        files = handout(assignment, Suite(assignment, PUBLIC_SEED).points)
        for name, data in files.items():
            path = folder / assignment.name / name
            if not os.path.lexists(path):
                write_file(path, data)
                added += 1
    return added
