"""Scores a piece of work: public examples to explain it, hidden checks to give the points."""

import builtins
import hashlib
import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

from ..content import record
from ..content.code import public_checks
from ..content.library import Assignment, Library
from ..errors import GraderFault
from ..kit import faults, public
from ..kit.outcome import UNKNOWN_HELPERS, Student
from ..kit.result import ExerciseResult, Result
from ..kit.source import Part, Source
from ..sandbox.launch import Launcher
from ..sandbox.remote import RemoteStudent
from . import hidden
from .work import Work, sources_for

CAP_AFTER_ANY_FAILURE = 0.8
_REMEMBERED = 10_000
Results = dict[str, ExerciseResult]


class Suite:
    """An assignment's checks, for one seed."""

    def __init__(self, assignment: Assignment, seed: int) -> None:
        self.assignment = assignment
        self.exercises = public_checks(assignment).exercises
        self._expected = {name: record.expected(assignment, name) for name in self.exercises}
        loaded = sorted(hidden.load(assignment, seed), key=lambda check: check.label.edge)
        self.checks = {
            name: [check for check in loaded if check.label.exercise == name]
            for name in self.exercises
        }
        self.points = {
            name: float(sum(check.label.points for check in checks))
            for name, checks in self.checks.items()
        }
        if abs((total := sum(self.points.values())) - 100) > 1e-9:
            raise GraderFault(f"{assignment.name}'s hidden checks add up to {total:g}, not 100.")

    def explain(self, student: Student, name: str) -> ExerciseResult:
        recording = partial(record.recording, self.assignment, name)
        result = public.judge(student, self.exercises[name], self._expected[name], recording)
        result.max_score = self.points[name]
        return result

    def score(self, student: Student, result: ExerciseResult) -> None:
        """Run the hidden checks, for a result that `explain` gave."""
        if result.aborted or not result.attempted:
            return
        earned, ordinary_passed = 0.0, True
        for check in self.checks[result.name]:
            if check.label.edge and not ordinary_passed:
                break
            verdict = check.run(student)
            earned += check.label.points * verdict.passed
            ordinary_passed &= verdict.passed or check.label.edge
            if result.status == "passed" and (verdict.changed_argument or not verdict.passed):
                _report_hidden_failure(result, check, verdict)
            fault = verdict.failed_call and verdict.failed_call.fault
            if fault and fault.kind == "timeout":
                break
        cap = 1.0 if result.status == "passed" else CAP_AFTER_ANY_FAILURE
        result.score = round(min(earned, cap * result.max_score), 2)


def _report_hidden_failure(
    result: ExerciseResult, check: hidden.Check, verdict: hidden.Verdict
) -> None:
    """Say only what the student's code cannot have chosen, or it could spell out hidden inputs."""
    result.status, result.advice = "failed", []
    result.message = f"It passes the public examples, but not the hidden check: {check.title}."
    fault = verdict.failed_call and verdict.failed_call.fault
    if verdict.passed:
        result.diagnosis = "Your function changes one of its arguments. Work on a new array."
        result.message = "This shows on a hidden input only."
    elif fault and fault.kind == "error":
        name = fault.message.partition(":")[0]
        known = isinstance(getattr(builtins, name, None), type)
        result.message += f" It raised {name if known else 'an exception'}."
    elif fault:
        result.diagnosis = faults.BY_KIND.get(fault.kind)


class Grader:
    def __init__(self, suite: Suite, launcher: Launcher) -> None:
        self._suite, self._launcher = suite, launcher
        self._seconds = {name: exercise.seconds for name, exercise in suite.exercises.items()}
        self._reference: RemoteStudent | None = None
        self._reference_answers: dict[bytes, Any] = {}  # a class asks much the same questions

    def grade_work(self, work: Work, library: Library) -> tuple[Result, Source]:
        """Grade each file that holds answers, and keep the best. Raises Unreadable if none does."""
        sources = sources_for(work, self._suite.assignment, library)
        graded = [(self.grade(source), source) for source in sources]
        best, source = max(graded, key=lambda pair: pair[0].score)
        if others := [f"{one.file} scored {one.score:g}" for one, _ in graded if one is not best]:
            best.notes.insert(
                0, f"{best.file} counts, with the highest score ({', '.join(others)})."
            )
        best.notes += work.unreadable[:3]
        return best, source

    def grade(self, source: Source) -> Result:
        suite = self._suite
        exercises = list(suite.exercises.values())
        with RemoteStudent(self._launcher, source, self._seconds) as student:
            # Nothing that a worker says is shown once it has seen a hidden input.
            results = {name: suite.explain(student, name) for name in suite.exercises}
            public.compare_right_gradients(student, exercises, results)
            for result in results.values():
                suite.score(student, result)
            student.stop()
            self._retry(student, results)
        name = suite.assignment.name
        return public.assemble(name, source.name, exercises, results, student.outline)

    def _retry(self, student: RemoteStudent, results: Results) -> None:
        """Grade again each exercise that may have failed only because a helper did."""
        if self._reference:
            self._reference.renew_limits()
        first: Results = {}  # the exercises so far, as first graded
        blocked: set[str] = set()  # not attempted, or waiting for one that was not
        replaced: list[str] = []
        retries: list[tuple[ExerciseResult, list[str]]] = []
        for name, result in results.items():
            helpers = _suspects(result, first)
            stand_ins = replaced + [h for h in helpers if first[h].status == "passed"]
            latest = result
            if helpers and stand_ins and not blocked.intersection(helpers):
                student.stand_ins = self._stand_ins(stand_ins)
                latest = self._suite.explain(student, name)
                retries.append((latest, stand_ins))
            missing = [helper for helper in first if helper in blocked and helper in latest.used]
            if latest.status == "failed" and missing:
                public.wait_for(latest, missing[0])
            if latest.status == "waiting" or not latest.attempted:
                blocked.add(name)
            elif latest.status == "failed":
                replaced.append(name)
            first[name] = result
        for retry, stand_ins in retries:
            student.stand_ins = self._stand_ins(stand_ins)
            self._suite.score(student, retry)
            used = [helper for helper in stand_ins if helper in retry.used]
            # At an equal score, the retry explains better only if it got past a wrong helper.
            clearer = any(first[helper].status != "passed" for helper in used)
            own = results[retry.name].score
            if retry.score > own or (retry.score == own and clearer):
                if used:
                    retry.advice.append(
                        f"Graded with the reference's {' and '.join(used)} in place of yours."
                    )
                results[retry.name] = retry

    def _stand_ins(self, names: list[str]) -> dict[str, Callable[..., Any]]:
        return {name: partial(self._ask_reference, name) for name in names}

    def _ask_reference(self, name: str, /, *args: Any, **kwargs: Any) -> Any:
        key = hashlib.sha256(pickle.dumps((name, args, kwargs))).digest()
        if key in self._reference_answers:
            return self._reference_answers[key]
        # The student picks these arguments, so the reference runs under limits too.
        if self._reference is None:
            source = Source("reference", [Part("reference", self._suite.assignment.reference)])
            self._reference = RemoteStudent(self._launcher, source, self._seconds)
        outcome = self._reference.call(name, args, kwargs)
        if outcome.fault:
            raise ValueError(outcome.fault.message or outcome.fault.kind)
        if len(self._reference_answers) < _REMEMBERED and len(pickle.dumps(outcome.value)) < 2000:
            self._reference_answers[key] = outcome.value
        return outcome.value

    def close(self) -> None:
        if self._reference:
            self._reference.stop()


def _suspects(result: ExerciseResult, earlier: Results) -> list[str]:
    """The helpers that may be to blame."""
    if result.status != "failed":
        return []
    awkward = [name for name in earlier if name in result.awkward]
    crashed = [name for name, one in earlier.items() if one.aborted and one.attempted]
    failed = public.failed_helpers(result, earlier) or crashed * (UNKNOWN_HELPERS in result.used)
    return list(dict.fromkeys(failed + awkward))
