"""The same scores for another user, and on other versions of Python."""

import json
import os
import subprocess
from importlib.metadata import requires

import pytest
from helpers import ENVIRONMENT, REPOSITORY, SCRIPTS, A, class_work, with_body

OTHER_PYTHONS = os.environ.get("LOGITLAB_PYTHONS", "").split()
# The files stay ours, but no privilege is left, whoever runs the tests.
AS_ORDINARY_USER = ["unshare", "--user", "--map-user=1000", "--map-group=1000"]


@pytest.fixture
def expected(course):
    spy = with_body("predict", f"open({str(course.root / 'secret_seed.txt')!r})")
    for number, text in enumerate(
        [spy, with_body("predict", "while True: pass"), *class_work(5, 12)]
    ):
        course.hand_in(f"sim{number}", {"exercise.py": text})
    return course.scores()


def regrade(course, *command):
    command = [*command, "grade", A, "--force", "--json"]
    return subprocess.run(command, cwd=course.root, env=ENVIRONMENT, capture_output=True, text=True)


def scores_in(done):
    assert "PermissionError" in done.stdout, done.stderr
    return {row["student"]: row["score"] for row in json.loads(done.stdout)}


def test_as_an_ordinary_user(course, expected):
    if subprocess.run([*AS_ORDINARY_USER, "true"]).returncode:
        pytest.skip("user namespaces are switched off")
    (course.root / "autograded" / "sim3").chmod(0o500)
    refused = regrade(course, *AS_ORDINARY_USER, SCRIPTS / "logitlab")
    assert refused.returncode == 2 and refused.stderr.startswith("Error: Permission denied")
    assert course.scores() == expected
    (course.root / "autograded" / "sim3").chmod(0o700)
    assert scores_in(regrade(course, *AS_ORDINARY_USER, SCRIPTS / "logitlab")) == expected


@pytest.mark.parametrize("python", OTHER_PYTHONS)
def test_on_another_python(course, expected, tmp_path, python):
    subprocess.run([python, "-m", "venv", tmp_path / "env"], check=True)
    install = [tmp_path / "env/bin/pip", "install", "--quiet"]
    # Grading itself does not import nbgrader, which is most of an install.
    needed = [line for line in requires("logitlab") if not line.startswith("nbgrader")]
    subprocess.run([*install, *needed], check=True)
    subprocess.run([*install, "--no-deps", REPOSITORY], check=True)
    assert scores_in(regrade(course, tmp_path / "env/bin/logitlab")) == expected
