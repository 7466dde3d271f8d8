"""A student's code as text, cut into top-level statements so that one fault costs only itself."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import decode_source
from itertools import chain
from pathlib import Path

# Files of a release that are not the student's work.
SUPPORT_MODULES = frozenset({"demo", "test_exercise", "conftest"})
# How many unindented lines a statement may span once its file has a syntax error.
_LOOKAHEAD = 40
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITION = re.compile(r"^(?:def[ \t]+(\w+)|(\w+)[ \t]*=(?!=))", re.MULTILINE)


class Unreadable(Exception):
    """A file holds no code that can be read. The message says why."""


@dataclass
class Part:
    """A file, or one cell of a notebook."""

    name: str
    text: str


@dataclass
class Source:
    """One piece of work, with the student's own modules that it may import."""

    name: str
    parts: list[Part]
    modules: dict[str, Part] = field(default_factory=dict)
    is_notebook: bool = False

    @property
    def all_parts(self) -> list[Part]:
        return [*self.parts, *self.modules.values()]


@dataclass
class Broken:
    """Lines that do not parse."""

    text: str
    line: int
    message: str


def decode(name: str, data: bytes) -> Part:
    try:
        return Part(name, decode_source(data))
    except (SyntaxError, UnicodeError, LookupError) as error:
        raise Unreadable(
            f"Python cannot decode {name}: its text encoding is not UTF-8 ({error}). "
            "Save it as UTF-8."
        ) from None


def module_name(filename: str) -> str:
    return filename.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def modules_beside(path: Path) -> dict[str, Part]:
    """The student's other Python files, by relative path."""
    found = {}
    for other in [*path.parent.glob("*.py"), *path.parent.glob("[!._]*/*.py")]:
        if other != path and other.stem not in SUPPORT_MODULES:
            name = other.relative_to(path.parent).as_posix()
            with suppress(Unreadable, OSError):
                found[name] = decode(name, other.read_bytes())
    return found


def defined_names(text: str) -> set[str]:
    """Names bound at the top level, found without parsing, as the text may be broken."""
    return {function or variable for function, variable in _DEFINITION.findall(text)}


def statements(text: str) -> Iterator[ast.stmt | Broken]:
    whole = _parse(text, 0)
    if not isinstance(whole, Broken):
        yield from whole
        return
    lines = text.split("\n")
    cuts = [0, *(i for i, line in enumerate(lines) if i and _STARTS_STATEMENT.match(line))]
    cuts.append(len(lines))
    first = 0
    while first < len(cuts) - 1:
        # A decorator, a bracket or a long string can carry a statement over the next cuts.
        pieces = (
            (last, _parse("\n".join(lines[cuts[first] : cuts[last]]), cuts[first]))
            for last in range(first + 1, min(first + _LOOKAHEAD, len(cuts)))
        )
        shortest = next(pieces)
        parsed = (piece for piece in chain([shortest], pieces) if isinstance(piece[1], list))
        first, found = next(parsed, shortest)
        yield from found if isinstance(found, list) else [found]


def _parse(text: str, offset: int) -> list[ast.stmt] | Broken:
    try:
        # Padding keeps the line numbers true, also those inside Python's own messages.
        return ast.parse("\n" * offset + text).body
    except SyntaxError as error:
        return Broken(text, error.lineno or offset + 1, error.msg)
    except (ValueError, RecursionError, MemoryError) as error:
        return Broken(text, offset + 1, str(error) or "the code is nested too deeply")
