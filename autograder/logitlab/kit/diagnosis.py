"""Name the mistake behind wrong behaviour on the public examples, or stay silent."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from . import faults, patterns
from .examples import Behaviour, Exercise, Observation
from .outcome import Definition
from .recording import KnownMistake, Recording
from .values import canonical, matches, numeric, split

Probe = tuple[Observation, Behaviour]
_RETURNS_NONE = "Your function returns None. Is a return missing, at the end or in a branch?"


def diagnose(
    exercise: Exercise,
    seen: list[Observation],
    wrong: list[Probe],
    recording: Recording,
    own: Definition | None,
) -> str | None:
    """`wrong` has the failed examples, ordinary ones first."""
    probes, first = list(zip(seen, recording.expected)), wrong[0][0]
    fault = first.outcome.fault
    if changed := _changed_signature(exercise.name, recording.parameters, own, first):
        return changed
    if fault and fault.kind != "error":
        return faults.explain(fault)
    if own and not own.reads_arguments and not fault:
        return placeholder(seen) or _RETURNS_NONE * (first.outcome.value is None) or None

    # A mistake on ordinary input is the same mistake however its author handles the edges.
    ordinary = not first.example.is_edge
    relevant = [probe for probe in probes if not probe[0].example.is_edge] if ordinary else wrong
    written = [mistake for mistake in recording.mistakes if not mistake.derived]
    derived = [mistake for mistake in recording.mistakes if mistake.derived]
    if named := _best_match(seen, written, ordinary):
        return named
    if fault:
        return faults.explain(fault)
    if first.outcome.value is None:
        return _RETURNS_NONE
    return (
        (placeholder(seen) if ordinary else None)
        or _changed_argument(first)
        or _general_pattern(exercise, relevant)
        or _either(m.sentence for m in derived if _best_match(seen, [m], ordinary))
        or first.failure
        or None
    )


def placeholder(seen: list[Observation]) -> str | None:
    """The sentence for a function that returns a constant, or one of its arguments."""
    if any(one.outcome.fault for one in seen):
        return None
    results = [one.outcome.value for one in seen]
    if any(result is None for result in results):
        return None
    for name in seen[0].example.args:
        given = [canonical(one.example.args.get(name)) for one in seen]
        if all(map(matches, results, given)):
            return f"Your function returns its argument {name} unchanged."
    numbers = [number for result in results for number in _numbers(result)]
    if len(results) > 1 and len(set(numbers)) == 1 and np.isfinite(numbers[0]):
        return f"Your function returns {numbers[0]:g} whatever its arguments are."
    return None


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, list):
        for item in value:
            yield from _numbers(item)
    elif (array := numeric(value)) is not None:
        yield from array.ravel().tolist()


def _changed_signature(
    name: str, wanted: list[str], own: Definition | None, first: Observation
) -> str | None:
    refused = first.outcome.fault is not None and first.outcome.fault.kind == "signature"
    mine = own.parameters if own else wanted
    defaults = dict(text.split("=", 1) for text in mine if "=" in text)
    other_default = any(
        defaults.get(key, value) != value
        for key, _, value in (t.partition("=") for t in wanted)
        if value
    )
    if refused or other_default or (mine != wanted and sorted(mine) == sorted(wanted)):
        return (
            f"The signature has changed. It is called as {name}({', '.join(wanted)}): "
            "restore the stub's parameters, with their order and their defaults."
        )
    return None


def _best_match(
    seen: list[Observation], mistakes: list[KnownMistake], ordinary: bool
) -> str | None:
    """The one sentence whose mistake behaves like the student. Edges break a tie."""
    scores: dict[str, int] = {}
    for mistake in mistakes:
        pairs = list(zip(seen, mistake.behaviour))
        decisive = (pair for pair in pairs if not (ordinary and pair[0].example.is_edge))
        if all(one.is_like(known, loosely=True) for one, known in decisive):
            alike = sum(one.is_like(known, loosely=True) for one, known in pairs)
            scores[mistake.sentence] = max(alike, scores.get(mistake.sentence, 0))
    best = [sentence for sentence, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _either(sentences: Iterator[str]) -> str:
    """Two changes to the reference can come to the same thing, and then we cannot say which."""
    return " Or, which looks the same: ".join(islice(sentences, 2))


def _changed_argument(first: Observation) -> str | None:
    names = [name for i, name in enumerate(first.example.args) if i in first.outcome.changed]
    if not names:
        return None
    return (
        f"Your function changes its argument {names[0]}, so the caller's copy changes too. "
        "Operators such as -= and assignments to entries work in place: make a new array."
    )


def _general_pattern(exercise: Exercise, probes: list[Probe]) -> str | None:
    probes = [probe for probe in probes if probe[1].value is not None]
    if not probes or any(one.failure for one, _ in probes):
        return None
    names = exercise.returns
    if len(names) < 2 or not all(split(wanted.value, len(names)) for _, wanted in probes):
        whole = [(one, one.value, wanted.value) for one, wanted in probes]
        return _pattern_in(whole, f"Your {names[0] if len(names) == 1 else 'result'}")

    order = f"({', '.join(names)})"
    rows = [(one, split(one.value, len(names)), wanted.value) for one, wanted in probes]
    parts = [(one, got, wanted) for one, got, wanted in rows if got is not None]
    if len(parts) < len(rows):
        return f"Your function should return {len(names)} values: {order}."

    def agree(mine: int, right: int) -> bool:
        return all(matches(got[mine], want[right], one.example.atol) for one, got, want in parts)

    positions = range(len(names))
    wrong = [i for i in positions if not agree(i, i)]
    if wrong and all(any(agree(mine, right) for mine in wrong) for right in wrong):
        return f"The values are right but in the wrong order: return {order}."
    for i in wrong:
        part = [(one, got[i], wanted[i]) for one, got, wanted in parts]
        if sentence := _pattern_in(part, f"Your {names[i]}"):
            return sentence
    return None


def _pattern_in(rows: list[tuple[Observation, Any, Any]], subject: str) -> str | None:
    pairs = []
    for one, value, expected in rows:
        if not isinstance(expected, np.ndarray):
            return None
        got = numeric(value)
        if got is None:
            return f"{subject} should be a number or an array of numbers, and it is not."
        if got.size == 1 and expected.ndim == 0:
            got = got.reshape(())
        pairs.append(patterns.Pair(got, expected, one.example))
    return patterns.recognise(pairs, subject)
