"""Behaviour on the public examples, recorded from the reference and from known mistakes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .examples import Behaviour
from .values import Opaque

FILENAME = "expected.json"


@dataclass
class KnownMistake:
    sentence: str
    behaviour: list[Behaviour]
    derived: bool  # made by feeding the reference other arguments, not written by an author


@dataclass
class Recording:
    """For one exercise. Values are canonical."""

    parameters: list[str]
    expected: list[Behaviour]
    mistakes: list[KnownMistake]


def dumps(recordings: dict[str, Recording]) -> str:
    """JSON with one line for each mistake, so that a change is easy to review."""
    rows: list[Any] = []
    for name, recording in recordings.items():
        rows.append([name, recording.parameters, _encode_all(recording.expected)])
        rows += [
            [name, m.sentence, _encode_all(m.behaviour), m.derived] for m in recording.mistakes
        ]
    return "[\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]\n"


def load(folder: Path) -> dict[str, Recording]:
    recordings: dict[str, Recording] = {}
    for name, label, encoded, *derived in json.loads((folder / FILENAME).read_bytes()):
        behaviour = [Behaviour(_decode(value), *rest) for value, *rest in encoded]
        if derived:
            recordings[name].mistakes.append(KnownMistake(label, behaviour, *derived))
        else:
            recordings[name] = Recording(label, behaviour, [])
    return recordings


def _encode_all(behaviour: list[Behaviour]) -> list[Any]:
    return [[_encode(one.value), one.failure, one.changed] for one in behaviour]


def _encode(value: Any) -> Any:
    """An array becomes its shape and a string of numbers, as JSON has no NaN."""
    if isinstance(value, np.ndarray):
        return [list(value.shape), " ".join(f"{number:.12g}" for number in value.flat)]
    if isinstance(value, tuple):
        return {"parts": [_encode(part) for part in value]}
    if isinstance(value, dict):
        return {"dict": {key: _encode(item) for key, item in value.items()}}
    return value.kind if isinstance(value, Opaque) else value


def _decode(value: Any) -> Any:
    match value:
        case [shape, numbers]:
            return np.array(numbers.split(), dtype=float).reshape(shape)
        case {"parts": parts}:
            return tuple(_decode(part) for part in parts)
        case {"dict": items}:
            return {key: _decode(item) for key, item in items.items()}
    return value
