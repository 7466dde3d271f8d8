"""A student's functions, called in this process."""

import difflib
import dis
import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from .capture import capture, place_of
from .loader import Loader, Supervisor, is_stub
from .outcome import Definition, Fault, Outcome, Outline
from .source import Source
from .values import plain

Function = Callable[..., Any]


class Program:
    def __init__(self, namespaces: list[dict[str, Any]], exercises: list[str]) -> None:
        self._namespaces, self._exercises = namespaces, exercises
        self._unbound: dict[str, Fault] = {}
        self.functions = {
            name: namespaces[0][name] for name in exercises if callable(namespaces[0].get(name))
        }
        self.outline = Outline(
            {name: _describe(f) for name, f in self.functions.items() if inspect.isfunction(f)}
        )

    @classmethod
    def load(
        cls,
        source: Source,
        exercises: list[str],
        supervise: Supervisor = lambda place, is_import, execute: execute(),
    ) -> "Program":
        loaded = Loader(source, exercises, supervise)
        program = cls(loaded.namespaces, exercises)
        program._unbound = loaded.unbound
        # A broken exercise reports its own fault.
        reported = [loaded.unbound.get(name) for name in exercises if name not in program.functions]
        program.outline.faults = [fault for fault in loaded.faults if fault not in reported][:10]
        program.outline.printed = loaded.printed
        return program

    def call(
        self,
        name: str,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        stand_ins: Mapping[str, Function] | None = None,
    ) -> Outcome:
        """Call one exercise on copies of the arguments, with `stand_ins` answering for others."""
        function = self.functions.get(name)
        if function is None:
            return Outcome(fault=self._unbound.get(name) or self._missing(name))
        if is_stub(function):
            return Outcome(fault=self._unbound.get(name) or Fault("not started"))
        originals = [*args, *kwargs.values()]
        given = _copy(originals)
        positional, named = given[: len(args)], dict(zip(kwargs, given[len(args) :]))
        used: dict[str, bool] = {}  # each helper that was called, and whether it was awkward
        restore = self._watch_helpers(name, used, stand_ins or {})
        try:
            outcome = capture(lambda: plain(function(*positional, **named)), self._namespaces)
        finally:
            restore()
        if outcome.fault:
            self._refine(outcome.fault, used)
        elif outcome.value is None and name in self._unbound:
            outcome.fault = self._unbound[name]
        else:
            outcome.changed = [i for i, pair in enumerate(zip(given, originals)) if _differ(*pair)]
        outcome.used, outcome.awkward = list(used), [helper for helper in used if used[helper]]
        return outcome

    def _watch_helpers(
        self, name: str, used: dict[str, bool], stand_ins: Mapping[str, Function]
    ) -> Callable[[], None]:
        def watched(helper: str, function: Function) -> Function:
            def call(*args: Any, **kwargs: Any) -> Any:
                used.setdefault(helper, False)
                value = function(*args, **kwargs)
                used[helper] = used[helper] or _is_awkward(value, args)
                return value

            return call

        swapped = [
            (namespace, helper, namespace.get(helper))
            for helper in self._exercises[: self._exercises.index(name)]
            for namespace in self._namespaces
            if namespace.get(helper) is self.functions.get(helper)
            and (helper in namespace or helper in stand_ins)
        ]
        for namespace, helper, own in swapped:
            namespace[helper] = watched(helper, stand_ins.get(helper, own))  # type: ignore[arg-type]

        def restore() -> None:
            for namespace, helper, own in swapped:
                namespace[helper] = own
                if own is None:
                    del namespace[helper]

        return restore

    def _refine(self, fault: Fault, used: dict[str, bool]) -> None:
        """Trace an error back to its cause, where that lies outside the call."""
        if fault.message.startswith("TypeError") and not fault.frames:
            fault.kind = "signature"
        elif undefined := re.match(r"NameError: name '(\w+)'", fault.message):
            if undefined[1] in self._exercises:
                used.setdefault(undefined[1], False)
            if cause := self._unbound.get(undefined[1]):
                fault.message += f", because {cause.frames[0]} failed: {cause.message}"

    def _missing(self, name: str) -> Fault:
        others = {
            other.lower(): value
            for other, value in self._namespaces[0].items()
            if inspect.isfunction(value) and other not in self._exercises
        }
        for nearest in difflib.get_close_matches(name, others, n=1, cutoff=0.7):
            place = _describe(others[nearest]).place
            return Fault("missing", place.function, [place])
        return Fault("missing")


def _describe(function: Function) -> Definition:
    code = inspect.unwrap(function).__code__
    place = place_of(code.co_filename, code.co_firstlineno, code.co_name)
    # Only a placeholder is this short, so longer code is not worth disassembling.
    reads = len(code.co_code) > 80 or any(
        "FAST" in step.opname or "CELL" in step.opname for step in dis.get_instructions(code)
    )
    return Definition(place, parameters_of(function), reads)


def parameters_of(function: Function) -> list[str]:
    """Each with its default, if that is a number: ["X", "threshold=0.5"]."""
    return [
        f"{name}={one.default:g}" if type(one.default) is float else name
        for name, one in inspect.signature(function).parameters.items()
    ]


def _is_awkward(value: Any, args: tuple[Any, ...]) -> bool:
    """A form that earns full marks, but that code written for arrays and floats may trip on."""
    if isinstance(value, tuple):
        return any(_is_awkward(part, args) for part in value)
    if isinstance(value, np.ndarray) and value.size == 1 and value.ndim > 0:
        # One entry is just right for one sample, or one feature.
        return not any(1 in arg.shape for arg in args if isinstance(arg, np.ndarray))
    return isinstance(value, list) or getattr(value, "dtype", None) == np.bool_


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    if type(value) in (list, tuple):
        return type(value)(_copy(item) for item in value)
    if type(value) is dict:
        return {key: _copy(item) for key, item in value.items()}
    return value


def _differ(now: Any, before: Any) -> bool:
    if type(now) is not type(before):
        return True
    if isinstance(before, np.ndarray):
        if now.shape != before.shape or now.dtype != before.dtype:
            return True
        if now.tobytes() == before.tobytes():
            return False
        # Nudging an entry and nudging it back may leave a rounding error. That is no change.
        return before.dtype.kind != "f" or not np.allclose(now, before, rtol=1e-13, atol=1e-13)
    if isinstance(before, dict):
        return _differ(list(now.items()), list(before.items()))
    if isinstance(before, list | tuple):
        return len(now) != len(before) or any(map(_differ, now, before))
    return now is not before and bool(now != before)
