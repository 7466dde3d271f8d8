"""Judge one exercise on its public examples."""

from collections.abc import Callable

import numpy as np

from . import faults
from .diagnosis import diagnose, placeholder
from .examples import Behaviour, Exercise, Observation, observe
from .outcome import Outline, Student
from .recording import Recording
from .result import ExerciseResult, Result
from .values import matches, numeric, show, split


def judge(
    student: Student,
    exercise: Exercise,
    expected: list[Behaviour],
    recording: Callable[[], Recording],
) -> ExerciseResult:
    """`recording` is called only on a failure, because the engine makes it on demand."""
    seen = observe(student, exercise)
    own = student.outline.definitions.get(exercise.name)
    result = ExerciseResult(exercise.name, "passed", place=own.place if own else None)
    result.used = sorted({name for one in seen for name in one.outcome.used})
    result.awkward = sorted({name for one in seen for name in one.outcome.awkward})
    wrong = [(one, wanted) for one, wanted in zip(seen, expected) if not one.is_like(wanted)]
    if not wrong:
        result.printed = next((one.outcome.printed for one in seen if one.outcome.printed), "")
        warned = next((one for one in seen if one.outcome.warning), None)
        if warned and not result.used:  # or it may be a helper's warning
            result.advice.append(
                f'Right, but NumPy warns "{warned.outcome.warning}" (the example: '
                f"{warned.example.title}). Can you avoid that step?"
            )
        return result

    wrong.sort(key=lambda probe: probe[0].example.is_edge)
    first, wanted = wrong[0]
    fault = first.outcome.fault
    result.status, result.printed = "failed", first.outcome.printed
    last_fault = None if seen[-1].example.is_edge else seen[-1].outcome.fault
    result.aborted = last_fault is not None and last_fault.kind != "error"
    if fault and fault.kind in ("not started", "missing") and not fault.message:
        result.status, result.attempted = "not started", False
        result.message = "There is no function of this name." * (fault.kind == "missing")
        return result
    result.diagnosis = diagnose(exercise, seen, wrong, recording(), own)
    is_placeholder = result.diagnosis is not None and result.diagnosis == placeholder(seen)
    result.attempted = not is_placeholder and (own is None or own.reads_arguments or bool(fault))
    if fault and fault.frames:
        result.place = fault.frames[-1]
    if fault and fault.kind in ("syntax", "missing"):
        result.details = [frame.text for frame in fault.frames]
        return result
    verdict = "It fails" if fault else "Wrong result"
    if first.example.is_edge:
        verdict = f"Right on ordinary input. {verdict}"
    result.message = f"{verdict} for {first.example.title}."
    result.details = _details(exercise, first, wanted)
    if first.failure and not fault and first.failure != result.diagnosis:
        result.details.append(first.failure)
    if exercise.gradient_of and not fault:
        result.advice += gradient_advice(student, exercise, passed=False)
    return result


def _details(exercise: Exercise, seen: Observation, wanted: Behaviour) -> list[str]:
    lines = ["   ".join(f"{name} = {show(value, 6)}" for name, value in seen.example.args.items())]
    if fault := seen.outcome.fault:
        lines += [f"{frame}, in {frame.function}:   {frame.text}" for frame in fault.frames]
        return lines + [fault.message] * (fault.kind in ("error", "signature"))
    if seen.failure:
        return [*lines, f"got {show(seen.outcome.value)}"]
    names = exercise.returns
    mine, right = split(seen.value, len(names)), split(wanted.value, len(names))
    rows = [(f"{names[0]} = " if len(names) == 1 else "", seen.value, wanted.value)]
    if len(names) > 1 and mine and right:
        rows = [(f"{name} = ", got, expected) for name, got, expected in zip(names, mine, right)]
    for label, got, expected in rows:
        if not matches(got, expected, seen.example.atol):
            digits = next((d for d in (3, 6) if show(got, d) != show(expected, d)), 9)
            lines.append(f"expected {label}{show(expected, digits)}   got {show(got, digits)}")
    if seen.example.view and show(seen.value) != show(seen.outcome.value):
        lines.append(f"(from your result, {show(seen.outcome.value)})")
    return lines


def gradient_advice(student: Student, exercise: Exercise, *, passed: bool) -> list[str]:
    """Hold a gradient against the slope of the student's own loss along one direction."""
    loss, *variables = exercise.gradient_of
    args = exercise.examples[0].args
    answer = student.call(exercise.name, tuple(args.values()), {}).value
    parts = [answer] if len(variables) == 1 else split(answer, len(variables)) or []
    rng, step = np.random.default_rng(0), 1e-4
    direction = {name: rng.uniform(0.5, 1, np.shape(args[name])) for name in variables}
    claimed = 0.0
    for name, part in zip(variables, parts):
        gradient = numeric(part)
        if gradient is None or gradient.size != np.size(args[name]):
            return []
        claimed += float(gradient.ravel() @ np.ravel(direction[name]))
    ends = []
    for distance in (step, -step):
        moved = args | {name: args[name] + distance * direction[name] for name in variables}
        end = numeric(student.call(loss, tuple(moved.values()), {}).value)
        if end is None or end.size != 1 or not parts:
            return []
        ends.append(end.item())
    slope = (ends[0] - ends[1]) / (2 * step)
    if abs(slope - claimed) <= 1e-3 * (1 + abs(slope)):
        return [] if passed else [f"On the first example it agrees with your own {loss}."]
    return [
        f"This gradient disagrees with your own {loss}: along one direction your loss has the "
        f"slope {slope:.4g}, and the gradient says {claimed:.4g}."
    ]


def compare_right_gradients(
    student: Student, exercises: list[Exercise], results: dict[str, ExerciseResult]
) -> None:
    """Tell a student whose gradient is right that their wrong loss disagrees with it."""
    for exercise in exercises:
        if exercise.gradient_of and results[exercise.name].status == "passed":
            loss = results.get(exercise.gradient_of[0])
            if loss and loss.status == "failed":
                results[exercise.name].advice += gradient_advice(student, exercise, passed=True)


def failed_helpers(result: ExerciseResult, results: dict[str, ExerciseResult]) -> list[str]:
    return [name for name in results if name in result.used and results[name].status != "passed"]


def wait_for(result: ExerciseResult, helper: str) -> None:
    """Replace an explanation that would only describe a helper's mistake."""
    result.status, result.diagnosis, result.details, result.advice = "waiting", None, [], []
    result.message = f"It calls {helper}, which does not work yet. Fix that first."


def assemble(
    assignment: str,
    file: str,
    exercises: list[Exercise],
    results: dict[str, ExerciseResult],
    outline: Outline,
) -> Result:
    chosen = [(one.optional, results[one.name]) for one in exercises if one.name in results]
    return Result(
        assignment,
        file,
        exercises=[result for optional, result in chosen if not optional],
        carried_over=[result for optional, result in chosen if optional],
        notes=[faults.note_on_skipped(fault) for fault in outline.faults],
        printed=outline.printed,
    )
