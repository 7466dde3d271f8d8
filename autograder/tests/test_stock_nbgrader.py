"""The course under nbgrader's own commands."""

import shutil

from helpers import (
    ASSIGNMENT,
    MIRRORED_SIGMOID,
    SUMMED_GRADIENT,
    A,
    CourseFolder,
    csv_rows,
    run,
    solution,
    solved_notebook,
    write_files,
)

from logitlab.content import notebook
from logitlab.content.stubs import cleared


def as_student(course, home, *arguments):
    """With only the two lines of configuration that the docs give."""
    config = f"c.Exchange.root = {str(course.root / 'exchange')!r}\nc.CourseDirectory.course_id = 'course'"  # noqa: E501
    write_files(home, {"nbgrader_config.py": config})
    run("nbgrader", *arguments, A, "--student", home.name, cwd=home, JUPYTER_DATA_DIR=str(home))


def test_a_whole_round(tmp_path, released_course):
    run("logitlab", "init", "course", cwd=tmp_path)
    course = CourseFolder(tmp_path / "course")
    course.nbgrader("generate_assignment", A)
    course.nbgrader("release_assignment", A)
    work = {
        "ada": {"exercise.py": solution(sigmoid=MIRRORED_SIGMOID)},
        "ben": {"mine.ipynb": solved_notebook("Because.", logistic_gradient=SUMMED_GRADIENT)},
    }
    for student, files in work.items():
        as_student(course, tmp_path / student, "fetch_assignment")
        write_files(tmp_path / student / A, files)
        if student == "ben":
            (tmp_path / student / A / "exercise.ipynb").unlink()
        as_student(course, tmp_path / student, "submit")
    course.nbgrader("collect", A)
    course.hand_in("cleo", {"exercise.py": solution()})
    course.hand_in(
        "dev", {"exercise.py": (course.root / "release" / A / "exercise.py").read_text()}
    )
    twin = CourseFolder(shutil.copytree(course.root, tmp_path / "twin"))

    course.nbgrader("autograde", A)
    course.nbgrader("generate_feedback", A)
    course.nbgrader("release_feedback", A)
    course.nbgrader("export")
    totals = {
        row["student_id"]: float(row["score"]) for row in csv_rows(course.root / "grades.csv")
    }
    assert totals == {"ada": 90, "ben": 85, "cleo": 100, "dev": 0}
    with course.gradebook() as gradebook:
        for student, row in twin.grade().items():
            for exercise in row["exercises"]:
                stock = gradebook.find_grade(exercise["name"], "exercise", A, student)
                assert (stock.score, stock.max_score) == (exercise["score"], exercise["max_score"])
        assert gradebook.find_submission(A, "ben").needs_manual_grade
        assert not gradebook.find_submission(A, "ada").needs_manual_grade
    for student in work:
        as_student(course, tmp_path / student, "fetch_feedback")
        [page] = (tmp_path / student / A / "feedback").glob("*/*.html")
        assert page.read_bytes() == course.feedback(student).read_bytes()

    solution_lines = set(ASSIGNMENT.reference.split("\n")) - set(
        cleared(ASSIGNMENT.reference).split("\n")
    )
    secrets = [line.strip() for line in solution_lines if len(line) > 45] + ["def test_sigmoid"]
    secrets += [
        (root / "secret_seed.txt").read_text().strip() for root in (course.root, released_course)
    ]
    secrets += [ASSIGNMENT.question.answer.strip()[:30]]
    # dev wrote nothing, so no line of a solution can be their own.
    released, returned = ("release", "exchange/course/outbound"), ("feedback/dev", "autograded/dev")
    folders = [root / name for root in (course.root, released_course) for name in released]
    folders += [root / name for root in (course.root, twin.root) for name in returned]
    for folder in folders:
        assert folder.is_dir()
        for path in folder.rglob("*.*"):
            assert [secret for secret in secrets if secret.encode() in path.read_bytes()] == [], (
                path
            )


def test_a_plain_nbgrader_assignment_still_works(course):
    cells = [
        notebook.answer_cell("one", "### BEGIN SOLUTION\nx = 1\n### END SOLUTION"),
        notebook.check_cell("one", 3) | {"source": "assert x == 1"},
    ]
    write_files(course.root / "source" / "plain", {"p.ipynb": notebook.dumps(cells)})
    course.nbgrader("generate_assignment", "plain")
    write_files(course.root / "submitted/ada/plain", {"p.ipynb": notebook.dumps(cells)})
    course.nbgrader("autograde", "plain")
    with course.gradebook() as gradebook:
        assert gradebook.find_submission("plain", "ada").score == 3


def test_the_demo(tmp_path):
    output = run("logitlab", "demo", "class", cwd=tmp_path).stdout
    rows = csv_rows(tmp_path / "class" / "exports" / f"{A}.csv")
    scores = {row["student"]: float(row["score"]) for row in rows}
    expected = {"right": {100}, "loops": {100}, "untouched": {0}, "endless": {88}}
    for kind, wanted in expected.items():
        assert {score for student, score in scores.items() if student.endswith(kind)} == wanted
    assert all(0 < score < 100 for student, score in scores.items() if student.endswith("mistakes"))
    assert len(scores) == len(list(tmp_path.glob("class/feedback/*/*/exercise.html"))) == 20
    assert "exports/01_logistic.csv" in output
    assert "not empty" in run("logitlab", "demo", "class", cwd=tmp_path, code=2).stderr
