"""What the benchmarks share: timing a command, and a seeded class."""

import os
import random
import subprocess
import sysconfig
import time
import zipfile
from pathlib import Path

from logitlab.content import notebook
from logitlab.content.library import Assignment
from logitlab.content.stubs import exercise_file
from logitlab.demo.students import filled_notebook, simulated_answers

ENVIRONMENT = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
Code = dict[str, str]


def start(command: str, folder: Path) -> "subprocess.Popen[bytes]":
    quiet = subprocess.DEVNULL
    return subprocess.Popen(
        command, shell=True, cwd=folder, env=ENVIRONMENT, stdout=quiet, stderr=quiet
    )


def timed(*commands: str, folder: Path, may_exit_with: int = 0) -> float:
    """Seconds until all the commands, run side by side, have ended."""
    began = time.perf_counter()
    for command, process in [(command, start(command, folder)) for command in commands]:
        if process.wait() not in (0, may_exit_with):
            raise SystemExit(f"`{command}` failed in {folder}")
    return time.perf_counter() - began


def simulated_class(assignment: Assignment, size: int, seed: int) -> list[Code]:
    """A third are right, the rest make one to three mistakes, and a fifth write loops."""
    rng, students = random.Random(seed), []
    for number in range(size):
        mistakes = 0 if number % 3 == 0 else rng.randint(1, 3)
        code = simulated_answers(assignment, rng, mistakes, loops=rng.random() < 0.2)
        # No two submissions are the same text, or the same syntax tree.
        students.append({name: f"{text}\n    _ = {number}" for name, text in code.items()})
    return students


def write_download(course: Path, assignment: Assignment, students: list[Code]) -> Path:
    """A Canvas download, in which every second student hands in the notebook."""
    released = (course / "release" / assignment.name / notebook.FILENAME).read_bytes()
    with zipfile.ZipFile(course / "download.zip", "w") as archive:
        for number, code in enumerate(students):
            stem = f"simulated_{number + 1}_{number + 1}_exercise"
            if number % 2:
                archive.writestr(f"{stem}.ipynb", filled_notebook(released, code))
            else:
                archive.writestr(f"{stem}.py", exercise_file(assignment, code))
    return course / "download.zip"


def new_course(parent: Path, name: str, assignment: Assignment) -> Path:
    timed(f"logitlab init {name} && cd {name} && logitlab release {assignment.name}", folder=parent)
    return parent / name
