import csv
import io
import json
import os
import random
import subprocess
import sysconfig
from pathlib import Path

from logitlab.content import notebook
from logitlab.content.answers import solved_with
from logitlab.content.library import Library
from logitlab.content.stubs import exercise_file
from logitlab.demo.students import filled_notebook, simulated_answers
from logitlab.disk import zipped

A = "01_logistic"
REPOSITORY = Path(__file__).parents[2]
LIBRARY = Library.bundled()
ASSIGNMENT = LIBRARY.get(A)
SCRIPTS = Path(sysconfig.get_path("scripts"))
# As when the environment is not activated.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")} | {
    "PATH": os.defpath
}

MIRRORED_SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(z))"
SUMMED_GRADIENT = """def logistic_gradient(X, y, w, b):
    error = sigmoid(X @ w + b) - y
    return X.T @ error, error.sum()"""


def answers(**changed):
    return solved_with(ASSIGNMENT, []) | changed


def solution(**changed):
    """exercise.py, right except for these functions."""
    return exercise_file(ASSIGNMENT, answers(**changed))


def with_body(name, body):
    indented = "\n".join(f"    {line}" for line in body.split("\n"))
    return solution(**{name: f"def {name}(*args):\n{indented}"})


def solved_notebook(written="", **changed):
    points = dict.fromkeys(ASSIGNMENT.exercises, 10)
    blank = notebook.lesson_notebook(ASSIGNMENT, points, question=True)
    return filled_notebook(blank, answers(**changed), written)


def class_work(seed, size):
    rng = random.Random(seed)
    return [
        exercise_file(ASSIGNMENT, simulated_answers(ASSIGNMENT, rng, n % 3)) for n in range(size)
    ]


def run(program, *arguments, cwd, code=0, **environment):
    done = subprocess.run(
        [SCRIPTS / program, *map(str, arguments)],
        cwd=cwd,
        env=ENVIRONMENT | environment,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )
    done.output = done.stdout + done.stderr
    assert done.returncode == code, done.output
    assert "Traceback" not in done.output, done.output
    return done


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(data))
    return folder


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def zip_of(files):
    return zipped({name: as_bytes(data) for name, data in files.items()})


def csv_rows(path, delimiter=","):
    text = path.read_bytes().decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter))


class CourseFolder:
    """A course, driven through the command line."""

    def __init__(self, root):
        self.root = root

    def logitlab(self, *arguments, **options):
        return run("logitlab", *arguments, cwd=self.root, **options)

    def nbgrader(self, *arguments, **options):
        return run("nbgrader", *arguments, cwd=self.root, **options)

    def hand_in(self, student, files, at=None):
        stamp = {"timestamp.txt": f"{at} UTC"} if at else {}
        return write_files(self.root / "submitted" / student / A, files | stamp)

    def put_in_exchange(self, student, files, at="2099-01-01 00:00:00.000000"):
        inbound = self.root / "exchange" / "course" / "inbound"
        receipts = {"timestamp.txt": f"{at} UTC", "submission_secret.txt": student * 8}
        return write_files(inbound / f"{student}+{A}+{at} UTC+random", receipts | files)

    def collect_zip(self, files, **options):
        (self.root / "download.zip").write_bytes(zip_of(files))
        return self.logitlab("collect", A, "--zip", "download.zip", **options)

    def grade(self, *options):
        rows = json.loads(self.logitlab("grade", A, "--json", *options).stdout)
        return {row["student"]: row for row in rows}

    def scores(self, *options):
        return {student: row["score"] for student, row in self.grade(*options).items()}

    def exported(self):
        self.logitlab("export", A, "--to", "csv")
        return {row["student"]: row for row in csv_rows(self.root / "exports" / f"{A}.csv")}

    def configure(self, text):
        (self.root / "logitlab.toml").write_text(text)

    def feedback(self, student):
        return self.root / "feedback" / student / A / "exercise.html"

    def gradebook(self):
        from nbgrader.api import Gradebook

        return Gradebook(f"sqlite:///{self.root / 'gradebook.db'}", "course")
