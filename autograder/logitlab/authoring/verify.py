"""Proves that an assignment is sound, or says what is wrong with it."""

import doctest
import inspect
import io
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from ..content import notebook
from ..content.answers import answers, solved_with
from ..content.code import reference_module
from ..content.handout import handout
from ..content.library import BEGIN, Assignment, read_text
from ..content.stubs import exercise_file
from ..errors import UserError
from ..grading.grader import CAP_AFTER_ANY_FAILURE, Grader, Suite
from ..kit.program import Program
from ..kit.result import ExerciseResult, Result
from ..kit.source import Part, Source
from ..sandbox.launch import Launcher
from . import generate

ORDINARY_SHARE = 0.6


@dataclass
class Finding:
    summary: str
    problems: list[str]


def verify(assignment: Assignment, seeds: int, launcher: Launcher) -> Iterator[Finding]:
    suites = [Suite(assignment, seed) for seed in range(seeds)]
    yield Finding("points, hints and lesson are complete", list(_structure(suites[0])))
    stale = generate.stale_files(assignment)
    problems = [f"{name} is out of date: run verify with --update" for name in stale]
    yield Finding("generated files are current", problems)
    yield Finding("the release holds no secret", list(_leaks(suites[0])))
    yield _docstring_examples(assignment)
    with closing(Grader(suites[0], launcher)) as grader:
        problems = list(_whole_files(assignment, grader))
    yield Finding("the reference scores 100; stubs, constants and echoes score 0", problems)
    yield _variants(suites)
    yield from _mistakes(suites)
    yield _oracles(assignment)


def _structure(suite: Suite) -> Iterator[str]:
    assignment = suite.assignment
    lesson = read_text(assignment.public / "README.md")
    for name, exercise in suite.exercises.items():
        points = suite.points[name]
        ordinary = sum(c.label.points for c in suite.checks[name] if not c.label.edge)
        if exercise.optional != (points == 0):
            yield f"{name} must have either hidden checks with points or optional=True"
        if ordinary < ORDINARY_SHARE * points - 1e-9:
            yield f"{name}'s ordinary checks hold less than 60% of its points"
        if not exercise.examples or exercise.examples[0].is_edge:
            yield f"{name}'s first public example must be an ordinary one"
        if not 2 <= len(assignment.hints.get(name, [])) <= 3:
            yield f"{name} needs two or three hints"
        if name not in notebook.MARKER.findall(lesson):
            yield f"the lesson has no line <!-- exercise: {name} -->"
    drawn = {path.stem for path in assignment.public.glob("figures/*.png")}
    for name in generate.lesson_figures(assignment) ^ drawn:
        yield f"the figure {name} must be both drawn by demo.py and shown in the lesson"
    if assignment.reference.count(BEGIN) != "".join(assignment.exercises.values()).count(BEGIN):
        yield "solution markers belong inside top-level functions"


def _leaks(suite: Suite) -> Iterator[str]:
    try:
        handout(suite.assignment, suite.points)
    except UserError as leak:
        yield str(leak)


def _docstring_examples(assignment: Assignment) -> Finding:
    module, report = reference_module(assignment), io.StringIO()
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for name in assignment.exercises:
        text = inspect.getdoc(getattr(module, name)) or ""
        test = doctest.DocTestParser().get_doctest(text, vars(module), name, None, None)
        runner.run(test, out=report.write)
    return Finding(
        f"{runner.tries} docstring examples hold", [report.getvalue()] * bool(runner.failures)
    )


def _whole_files(assignment: Assignment, grader: Grader) -> Iterator[str]:
    """Through real workers, unlike the checks of single answers below."""

    def grade(code: dict[str, str]) -> Result:
        return grader.grade(
            Source("exercise.py", [Part("exercise.py", exercise_file(assignment, code))])
        )

    def returning(value: str) -> dict[str, str]:
        return {name: f"def {name}(*args):\n    return {value}" for name in assignment.exercises}

    worthless = {
        f"`return {value}`": returning(value)
        for value in ("0", "1", "0.5", "None", "args[0]", "args[-1]", "args[0] * float('nan')")
    }
    worthless["stubs"] = {}
    right = solved_with(assignment, [])
    for title, code in [
        ("the reference", right),
        *worthless.items(),
        ("the reference, again", right),
    ]:
        for result in grade(code).exercises:
            if result.score != (result.max_score if code is right else 0):
                yield f"{title}: {result.name} scores {result.score:g}. {_why(result)}"
    for variant in answers(assignment, "variants"):
        name = variant.label.exercise
        for one in grade({**right, name: variant.text()}).listed:
            if one.status != "passed":
                yield f"in a file with the variant {variant.name}, {one.name} fails. {_why(one)}"


def _why(result: ExerciseResult) -> str:
    return " ".join([result.diagnosis or "", result.message, *result.details]).strip()


def _scored(
    program: Program, explained: ExerciseResult, suites: list[Suite]
) -> list[ExerciseResult]:
    results = [replace(explained) for _ in suites]
    for suite, result in zip(suites, results):
        suite.score(program, result)
    return results


def _variants(suites: list[Suite]) -> Finding:
    variants, problems = answers(suites[0].assignment, "variants"), []
    for variant in variants:
        program = variant.program()
        results = _scored(program, suites[0].explain(program, variant.label.exercise), suites)
        if failed := [seed for seed, result in enumerate(results) if result.status != "passed"]:
            problems.append(
                f"{variant.name} fails on seeds {failed[:5]}. {_why(results[failed[0]])}"
            )
    summary = f"{len(variants)} right variants score full marks on {len(suites)} seeds"
    return Finding(summary, problems)


def _mistakes(suites: list[Suite]) -> Iterator[Finding]:
    mistakes = answers(suites[0].assignment, "mistakes")
    uncaught, unnamed = [], []
    for mistake in mistakes:
        program, name = mistake.program(), mistake.label.exercise
        shown, title = suites[0].explain(program, name), f"{mistake.name} ({name})"
        if shown.status == "passed":
            uncaught.append(f"{title} passes the public examples")
        elif shown.diagnosis != mistake.label.sentence:
            unnamed.append(f"{title} is told: {shown.diagnosis or 'nothing'}")
        if any("RecursionError" in line for line in shown.details):
            uncaught.append(f"{title} calls the exercise that it replaces")
        if not shown.max_score:
            continue
        # Without the hidden checks' own verdict, patching the public examples would be enough.
        missed = [seed for seed, one in enumerate(suites) if _passes_hidden(one, program, name)]
        if missed:
            uncaught.append(f"{title} passes the hidden checks on seeds {missed[:5]}")
        shares = [result.score / result.max_score for result in _scored(program, shown, suites)]
        low, high = min(shares), max(shares)
        if (
            mistake.label.edge
            and not ORDINARY_SHARE - 0.01 < low <= high < CAP_AFTER_ANY_FAILURE + 0.01
        ):
            uncaught.append(f"{title} is an edge mistake, but scores {low:.0%} to {high:.0%}")
    total = len(mistakes)
    yield Finding(
        f"{total} mistakes fail a public example, and lose points on every seed", uncaught
    )
    yield Finding(f"{total - len(unnamed)} of {total} mistakes get their own sentence", unnamed)


def _passes_hidden(suite: Suite, program: Program, name: str) -> bool:
    verdicts = (check.run(program) for check in suite.checks[name])
    return all(verdict.passed and not verdict.changed_argument for verdict in verdicts)


def _oracles(assignment: Assignment) -> Finding:
    path = assignment.secret / "test_oracles.py"
    if not path.exists():
        return Finding("no oracle tests are written", [])
    command = [sys.executable, "-B", "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"]
    command += ["--confcutdir", str(assignment.secret.parent), str(path)]
    run = subprocess.run(command, capture_output=True, text=True, cwd=assignment.secret)
    if missing := re.search(r"ModuleNotFoundError: No module named '(\w+)'", run.stdout):
        return Finding(f"oracle tests were not run, as {missing[1]} is not installed", [])
    passed = re.search(r"(\d+) passed", run.stdout)
    summary = f"the reference agrees with independent oracles in {passed[1] if passed else 0} tests"
    return Finding(summary, [run.stdout[-3000:] + run.stderr] * bool(run.returncode))
