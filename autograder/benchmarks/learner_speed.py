"""Times what a learner waits for, beside stock `nbgrader validate` on the same functions."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import ENVIRONMENT, simulated_class, timed
from stock import stock_course

from logitlab.content.library import Assignment, Library
from logitlab.content.stubs import exercise_file


def median(command: str, folder: Path) -> float:
    return statistics.median(timed(command, folder=folder, may_exit_with=1) for _ in range(7))


def recheck_delays(folder: Path, assignment: Assignment) -> list[float]:
    """From each save until the report is complete."""
    command, delays = ["logitlab", "check", "--watch"], []
    with subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE) as watch:
        assert watch.stdout
        reports = (line for line in watch.stdout if line.startswith(b"Watching"))
        next(reports)
        for code in simulated_class(assignment, 15, seed=4):
            time.sleep(0.3)
            began = time.perf_counter()
            (folder / "exercise.py").write_text(exercise_file(assignment, code))
            next(reports)
            delays.append(time.perf_counter() - began)
        watch.terminate()
    return delays


def main() -> None:
    library = Library.bundled()
    assignment = library.get("01_logistic")
    students = simulated_class(assignment, 2, seed=3)
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        print(f"start                {timed('logitlab start work', folder=top):.2f} s")
        folder = top / "work" / assignment.name
        stock = stock_course(top / "stock", assignment, students)
        for label, code, student in zip(
            ("right", "wrong"), students, sorted(stock.glob("submitted/*"))
        ):
            (folder / "exercise.py").write_text(exercise_file(assignment, code))
            ours = median("logitlab check", folder)
            theirs = median("nbgrader validate exercise.ipynb", student / "plain")
            print(f"check, {label} work    {ours:.2f} s")
            print(f"  nbgrader validate  {theirs:.2f} s, {theirs / ours:.1f} times as long")
        delays = recheck_delays(folder, assignment)
        print(
            f"watch                {statistics.median(delays):.2f} s; slowest {max(delays):.2f} s"
        )
        for command in ("logitlab --help", "logitlab hint sigmoid", "pytest", "logitlab check .."):
            print(f"{command:<20} {median(command, folder):.2f} s")
        for one in library.assignments.values():
            folder = top / "work" / one.name
            (folder / "exercise.py").write_text(exercise_file(one, simulated_class(one, 1, 0)[0]))
            check, demo = (
                median("logitlab check", folder),
                timed("python demo.py --save", folder=folder),
            )
            print(f"{one.name:<20} check {check:.2f} s, demo.py {demo:.1f} s")


if __name__ == "__main__":
    main()
