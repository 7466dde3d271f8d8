"""Loads a hidden pytest suite.

pytest runs the suite once, on the reference. That proves it sound, resolves its fixtures and
parameters, and computes the expected values. Each test is then kept as a plain function to call
for every student, without pytest's setup and reporting each time.
"""

import copy
import inspect
import os
import pickle
import sys
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
import pytest

from ..content.code import describe, importable, public_module, reference_module
from ..content.library import Assignment
from ..errors import GraderFault
from ..kit.examples import MALFORMED, CallFailed
from ..kit.outcome import Outcome, Student
from ..kit.program import Program
from ..suite import LABEL, Label

PUBLIC_SEED = 0
_UNUSED_PLUGINS = """cacheprovider capture debugging doctest faulthandler junitxml
    legacypath logging pastebin setuponly setupplan stepwise subtests terminal terminalprogress
    threadexception unittest unraisableexception warnings"""


class StudentProxy:
    """The `student` fixture: stands for whichever student is being graded."""

    def __init__(self) -> None:
        self._student: Student | None = None
        self._changed_argument = False

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)

        def call(*args: Any, **kwargs: Any) -> Any:
            if self._student is None:
                raise GraderFault("a fixture cannot call `student`: it runs once for the class")
            outcome = self._student.call(name, args, kwargs)
            if outcome.fault:
                raise CallFailed(outcome)
            self._changed_argument |= bool(outcome.changed)
            return outcome.value

        return call

    @contextmanager
    def _standing_for(self, student: Student) -> Iterator[None]:
        self._student, self._changed_argument = student, False
        try:
            yield
        finally:
            self._student = None


class ReferenceProxy:
    """The `reference` fixture. It remembers the answers that it gave while the suite loaded."""

    def __init__(self, assignment: Assignment) -> None:
        self._module = reference_module(assignment)
        self._answers: dict[bytes, Any] = {}
        self._learning = True

    def __getattr__(self, name: str) -> Callable[..., Any]:
        function = getattr(self._module, name)

        def call(*args: Any, **kwargs: Any) -> Any:
            if any(map(callable, [*args, *kwargs.values()])):
                return function(*args, **kwargs)
            key = pickle.dumps((name, args, kwargs), pickle.HIGHEST_PROTOCOL)
            if key in self._answers:
                return copy.deepcopy(self._answers[key])
            answer = function(*args, **kwargs)
            if self._learning:
                self._answers[key] = copy.deepcopy(answer)
            return answer

        return call


@dataclass
class Verdict:
    passed: bool
    changed_argument: bool
    failed_call: Outcome | None = None


@dataclass
class Check:
    label: Label
    title: str
    proxy: StudentProxy
    cases: list[Callable[[], None]] = field(default_factory=list)  # one for each parameter

    def run(self, student: Student) -> Verdict:
        passed, failed_call = False, None
        with self.proxy._standing_for(student), np.errstate(all="ignore"):
            try:
                for case in self.cases:
                    case()
                passed = True
            except CallFailed as failed:
                failed_call = failed.outcome
            # The reference passed this same code, so these come of what the student returned.
            except (AssertionError, pytest.fail.Exception, *MALFORMED):
                pass
        return Verdict(passed, self.proxy._changed_argument, failed_call)


class SuitePlugin:
    """The fixtures of a hidden suite. On its own, it runs the suite against the reference."""

    def __init__(self, seed: int = PUBLIC_SEED) -> None:
        self.checks: dict[str, Check] = {}
        self.problems: list[str] = []
        self.references: dict[Assignment, ReferenceProxy] = {}
        self._seed, self._student = seed, StudentProxy()
        self._assignment_of = cache(lambda file: Assignment(file.parents[2], file.parent.name))

    @pytest.fixture
    def student(self) -> StudentProxy:
        return self._student

    @pytest.fixture
    def reference(self, request: pytest.FixtureRequest) -> ReferenceProxy:
        assignment = self._assignment_of(request.path)
        return self.references.setdefault(assignment, ReferenceProxy(assignment))

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> np.random.Generator:
        return np.random.default_rng([self._seed, zlib.crc32(request.node.name.encode())])

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, Any]:
        if not isinstance(collector, pytest.Module):
            return (yield)
        assignment = self._assignment_of(collector.path)
        with importable(public_module(assignment)), importable(reference_module(assignment)):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
        assignment = self._assignment_of(pyfuncitem.path)
        if pyfuncitem.path.name == "test_hidden.py":
            self._keep(pyfuncitem, assignment)
        reference = Program([vars(reference_module(assignment))], list(assignment.exercises))
        with self._student._standing_for(reference), np.errstate(all="ignore"):
            return (yield)

    def pytest_exception_interact(self, node: pytest.Item, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.problems.append(describe(error, node.path))

    def _keep(self, item: pytest.Function, assignment: Assignment) -> None:
        function, labels = item.obj, getattr(item.obj, LABEL, [])
        if len(labels) != 1 or labels[0].exercise not in assignment.exercises:
            raise GraderFault(f"{item.name} needs one @exercise that names an exercise")
        if not function.__doc__:
            raise GraderFault(f"{item.name} needs a docstring, for the student to read")
        wanted = inspect.signature(function).parameters
        arguments = {name: item.funcargs[name] for name in wanted if name in item.funcargs}
        generators = [v for v in item.funcargs.values() if isinstance(v, np.random.Generator)]
        states = [generator.bit_generator.state for generator in generators]

        def case() -> None:
            for generator, state in zip(generators, states):
                generator.bit_generator.state = state
            function(**arguments)

        check = Check(labels[0], " ".join(function.__doc__.split()), self._student)
        self.checks.setdefault(function.__qualname__, check).cases.append(case)


def load(assignment: Assignment, seed: int) -> list[Check]:
    plugin, folder = SuitePlugin(seed), str(assignment.secret)
    options = [
        *("-c", os.devnull, "--rootdir", folder, "--confcutdir", folder),
        *("--import-mode=importlib", "--assert=plain"),
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS.split()),
    ]
    with _isolated():
        status = pytest.main([str(assignment.secret / "test_hidden.py"), *options], [plugin])
    if status == pytest.ExitCode.INTERRUPTED and not plugin.problems:
        raise KeyboardInterrupt
    if status != pytest.ExitCode.OK:
        causes = "\n".join(plugin.problems) or f"pytest ended with {status!r}"
        raise GraderFault(f"{assignment.name}'s hidden suite fails on its own reference.\n{causes}")
    for reference in plugin.references.values():
        reference._learning = False
    return list(plugin.checks.values())


@contextmanager
def _isolated() -> Iterator[None]:
    """Keep the user's pytest settings and plugins out, and leave no module or cache behind."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        for name in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS", "PYTEST_CURRENT_TEST"):
            patch.delenv(name, raising=False)
        patch.setattr(sys, "dont_write_bytecode", True)
        try:
            yield
        finally:
            with suppress(KeyError):
                del sys.modules["test_hidden"]
