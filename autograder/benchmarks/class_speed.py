"""Grades one seeded class with logitlab and with stock nbgrader, in one run."""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

from common import new_course, simulated_class, timed, write_download
from stock import grading_command, stock_course

from logitlab.content.library import Library


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    assignment = Library.bundled().get("01_logistic")
    students = simulated_class(assignment, options.students, options.seed)
    with tempfile.TemporaryDirectory() as name:
        top, runs = Path(name), []
        for attempt in range(3):
            course = new_course(top, f"ours{attempt}", assignment)
            download = write_download(course, assignment, students)
            timed(f"logitlab collect 01_logistic --zip {download}", folder=course)
            runs.append(timed("logitlab grade 01_logistic", folder=course))
        ours = statistics.median(runs)
        print(f"logitlab grade            {ours:6.2f} s  (median of {len(runs)} fresh courses)")
        cores = range(os.cpu_count() or 1)
        baselines = {
            "one process": [grading_command()],
            f"{len(cores)} processes": [grading_command(f"{core}-*") for core in cores],
        }
        for label, commands in baselines.items():
            seconds = timed(*commands, folder=stock_course(top / label, assignment, students))
            print(f"nbgrader, {label:<15} {seconds:6.1f} s  {seconds / ours:.1f} times as long")


if __name__ == "__main__":
    main()
