"""The student's exercise.py, made from the reference."""

import re
from collections.abc import Mapping

from .library import BEGIN, END, Assignment

_REGION = re.compile(rf"^([ \t]*){BEGIN}.*?{END}[^\n]*", re.MULTILINE | re.DOTALL)
_MARKER_LINE = re.compile(rf"\n[ \t]*(?:{BEGIN}|{END})[^\n]*")
_RUN_CHECKS = """

if __name__ == "__main__":
    from test_exercise import checks

    checks.main()
"""


def cleared(code: str) -> str:
    """Solutions replaced just as nbgrader replaces them."""
    return _REGION.sub(r"\1# YOUR CODE HERE\n\1raise NotImplementedError()", code)


def without_markers(code: str) -> str:
    return _MARKER_LINE.sub("", code)


def exercise_file(assignment: Assignment, answers: Mapping[str, str] | None = None) -> str:
    """The stubs, or the same file with these answers filled in."""
    text = assignment.reference
    for name, code in (answers or {}).items():
        text = text.replace(assignment.exercises[name], code)
    return cleared(text).rstrip() + "\n" + _RUN_CHECKS


def given_code(assignment: Assignment) -> str:
    """The imports and helpers around the exercises."""
    text = assignment.reference
    for code in assignment.exercises.values():
        text = text.replace(code, "")
    return re.sub(r'\A\s*""".*?"""', "", text, flags=re.DOTALL).strip()
