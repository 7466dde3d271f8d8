import shutil
from contextlib import closing

import pytest
from helpers import ASSIGNMENT, LIBRARY, A, CourseFolder, run

from logitlab.grading.grader import Grader, Suite
from logitlab.kit.source import Part, Source
from logitlab.sandbox.launch import Launcher


@pytest.fixture(scope="session")
def released_course(tmp_path_factory):
    top = tmp_path_factory.mktemp("released")
    run("logitlab", "init", "course", "--timezone", "UTC", cwd=top)
    run("logitlab", "release", A, cwd=top / "course")
    return top / "course"


@pytest.fixture
def course(released_course, tmp_path):
    return CourseFolder(shutil.copytree(released_course, tmp_path / "course"))


@pytest.fixture(scope="session")
def fresh_workspace(tmp_path_factory):
    top = tmp_path_factory.mktemp("fresh")
    run("logitlab", "start", "work", cwd=top)
    return top / "work"


@pytest.fixture
def workspace(fresh_workspace, tmp_path):
    return shutil.copytree(fresh_workspace, tmp_path / "work")


@pytest.fixture(scope="session")
def suite():
    return Suite(ASSIGNMENT, seed=7)


@pytest.fixture(scope="session")
def grade(suite):
    """Grades the text of an exercise.py in a confined worker."""
    with Launcher("required", LIBRARY.secrets) as launcher, closing(Grader(suite, launcher)) as g:

        def grade_text(text):
            result = g.grade(Source("exercise.py", [Part("exercise.py", text)]))
            result.of = {one.name: one for one in result.exercises}
            result.lost = [one.name for one in result.exercises if one.score < one.max_score]
            return result

        yield grade_text
