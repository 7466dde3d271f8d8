"""An assignment's public checks, as a student runs them."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from . import public, recording, text
from .examples import Example, Exercise, View
from .local import LocalStudent, load_folder
from .program import Program
from .result import ExerciseResult, Result
from .source import Unreadable
from .values import ATOL


class Checks:
    def __init__(self, test_file: str) -> None:
        self.folder = Path(test_file).resolve().parent
        self.exercises: dict[str, Exercise] = {}

    def add(
        self,
        name: str,
        *examples: Example,
        returns: tuple[str, ...] = (),
        atol: float = ATOL,
        view: View | None = None,
        gradient_of: tuple[str, ...] = (),
        seconds: float = 1.0,
        optional: bool = False,
    ) -> None:
        cases = [
            replace(case, view=case.view or view, atol=case.atol if case.atol >= 0 else atol)
            for case in examples
        ]
        parts = (returns,) if isinstance(returns, str) else returns
        self.exercises[name] = Exercise(name, cases, parts, gradient_of, seconds, optional)

    def run(self, program: Program | None = None, only: list[str] | None = None) -> Result:
        """Judge exercise.py, or the given program. Helpers of `only` are judged but not listed."""
        program = program or load_folder(self.folder, list(self.exercises))
        student = LocalStudent(program, {one.name: one.seconds for one in self.exercises.values()})
        recordings = recording.load(self.folder)
        results: dict[str, ExerciseResult] = {}

        def judge(name: str) -> None:
            if name in results:
                return
            result = results[name] = public.judge(
                student,
                self.exercises[name],
                recordings[name].expected,
                partial(recordings.__getitem__, name),
            )
            if result.status == "failed":
                for helper in self.exercises:
                    if helper in result.used:
                        judge(helper)
                for helper in public.failed_helpers(result, results)[:1]:
                    public.wait_for(result, helper)

        chosen = [
            replace(one, optional=False) if only == [one.name] else one
            for one in self.exercises.values()
            if only is None or one.name in only
        ]
        for exercise in chosen:
            judge(exercise.name)
        public.compare_right_gradients(student, chosen, results)
        result = public.assemble(self.folder.name, "exercise.py", chosen, results, program.outline)
        if all(one.status == "not started" for one in results.values()):
            result.notes.append("This checks exercise.py. The notebook has its own checks.")
        return result

    def main(self) -> None:
        """What `python exercise.py` does."""
        try:
            result = self.run()
        except Unreadable as error:
            sys.exit(str(error))
        text.write("\n".join(text.result_lines(result, text.Style.of(sys.stdout))), sys.stdout)
        sys.exit(result.next_to_fix is not None)

    def check(self, name: str, namespace: dict[str, Any]) -> None:
        """Report on one function as it is now defined in a notebook."""
        [result] = self.run(Program([namespace], list(self.exercises)), [name]).exercises
        spared = self.exercises[name].optional and result.status == "not started"
        # nbgrader's validator counts text on stderr as a failure, and Run All goes on past it.
        stream = sys.stdout if result.status == "passed" or spared else sys.stderr
        text.write("\n".join(text.exercise_lines(result, text.Style())), stream)
