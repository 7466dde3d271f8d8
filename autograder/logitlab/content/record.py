"""Records how the reference and the known mistakes behave on the public examples."""

import inspect
import itertools
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from ..errors import GraderFault
from ..kit.examples import Behaviour, Exercise, observe
from ..kit.program import Program, parameters_of
from ..kit.recording import KnownMistake, Recording
from ..kit.values import canonical, matches
from .answers import answers
from .code import public_checks, reference_module
from .library import Assignment

Function = Callable[..., Any]
Arguments = dict[str, Any]


@cache
def expected(assignment: Assignment, name: str) -> list[Behaviour]:
    exercise = public_checks(assignment).exercises[name]
    function = getattr(reference_module(assignment), name)
    parameters = list(inspect.signature(function).parameters)
    behaviour = _behaviour(function, exercise)
    for case, one in zip(exercise.examples, behaviour):
        problem = one.failure or "it changes an argument" * one.changed
        if list(case.args) != parameters[: len(case.args)]:
            problem = f"its arguments must come in the order {', '.join(parameters)}"
        if problem:
            raise GraderFault(f"The reference {name} fails the example '{case.title}': {problem}")
    return behaviour


@cache
def recording(assignment: Assignment, name: str) -> Recording:
    exercise = public_checks(assignment).exercises[name]
    right = expected(assignment, name)
    mistakes = [
        KnownMistake(answer.label.sentence, _behaviour(answer.function, exercise), derived=False)
        for answer in answers(assignment, "mistakes")
        if answer.label.exercise == name
    ]
    for sentence, function in _derived_mistakes(assignment, exercise):
        behaviour = _behaviour(function, exercise)
        ordinary = [i for i, case in enumerate(exercise.examples) if not case.is_edge]
        differs = not all(matches(behaviour[i].value, right[i].value) for i in ordinary)
        if differs and not any(behaviour[i].failure for i in ordinary):
            mistakes.append(KnownMistake(sentence, behaviour, derived=True))
    reference = getattr(reference_module(assignment), name)
    return Recording(parameters_of(reference), right, mistakes)


def _behaviour(function: Function, exercise: Exercise) -> list[Behaviour]:
    seen = observe(Program([{exercise.name: function}], [exercise.name]), exercise)
    return [Behaviour(canonical(one.value), one.failure, one.changed) for one in seen]


def _derived_mistakes(assignment: Assignment, exercise: Exercise) -> Iterator[tuple[str, Function]]:
    """The reference given the wrong arguments, and the wrong exercise given the right ones."""
    module = reference_module(assignment)
    reference = getattr(module, exercise.name)
    signature = inspect.signature(reference)

    def bind(args: tuple[Any, ...]) -> Arguments:
        bound = signature.bind(*args)
        bound.apply_defaults()
        return bound.arguments

    def misusing(change: Callable[[Arguments], Arguments]) -> Function:
        return lambda *args: reference(**bind(args) | change(bind(args)))

    for other in assignment.exercises:
        function = getattr(module, other)
        alike = list(inspect.signature(function).parameters) == list(signature.parameters)
        if alike and other != exercise.name:
            yield f"Your function computes {other}, not {exercise.name}.", function
    sample = bind(tuple(exercise.examples[0].args.values()))
    for name, value in sample.items():
        for sentence, change in _changes(name, value, signature.parameters[name].default):
            yield sentence, misusing(_changing(name, change))
    for first, second in itertools.combinations(sample, 2):
        if type(sample[first]) is type(sample[second]):
            sentence = (
                f"Your function uses {first} where {second} belongs, and the other way round."
            )
            yield sentence, misusing(_swapping(first, second))


def _changing(name: str, change: Function) -> Callable[[Arguments], Arguments]:
    return lambda args: {name: change(args[name])}


def _swapping(first: str, second: str) -> Callable[[Arguments], Arguments]:
    return lambda args: {first: args[second], second: args[first]}


def _changes(name: str, value: Any, default: Any) -> Iterator[tuple[str, Function]]:
    behaves = f"Your function behaves as if {name} were"
    if default is not inspect.Parameter.empty:
        yield f"{behaves} always {default!r}: use the argument.", lambda _: default
    if isinstance(value, int):
        yield f"{behaves} one more. Check where your counting starts and ends.", lambda v: v + 1
        yield f"{behaves} one less. Check where your counting starts and ends.", lambda v: v - 1
        yield f"{behaves} always 1. Is it used, and is a return inside the loop?", lambda _: 1
    elif isinstance(value, float | np.ndarray):
        yield f"{behaves} 0: its term is missing.", lambda v: v * 0
        yield f"{behaves} 1: it is not used.", lambda v: v * 0 + 1
        yield f"{behaves} negated. Check the sign of its term.", lambda v: -v
        yield f"{behaves} twice as large. Check the factor on its term.", lambda v: v * 2
        yield f"{behaves} half as large. Check the factor on its term.", lambda v: v / 2
        yield f"{behaves} 1 - {name}: two cases are exchanged.", lambda v: 1 - v
        yield f"{behaves} squared.", lambda v: v**2
        yield f"{behaves} 1 / {name}: multiplying and dividing are exchanged.", lambda v: 1 / v
        yield f"{behaves} never negative: its sign is lost.", np.abs
        yield f"{behaves} cut down to whole numbers. Is it stored as integers?", np.trunc
