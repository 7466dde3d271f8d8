"""How to recognise the parts of Canvas's and Moodle's grade sheets."""

import re

from .names import squashed
from .sheet import Sheet

_DECIMAL = re.compile(r"\d+[.,]\d+")


def is_points_possible(row: list[str]) -> bool:
    return any(squashed(text) == "pointspossible" for text in row)


def is_canvas_note(row: list[str]) -> bool:
    """Canvas puts rows that are not students under its header."""
    return not "".join(row[:2]).strip() or is_points_possible(row)


def canvas_id(text: str) -> str:
    return text.removesuffix(".0")  # a spreadsheet may have taken it for a number


def participant_id(identifier: str) -> str:
    """From Moodle's "Participant 123", in any language."""
    match = re.fullmatch(r"\D*(\d+)\s*", identifier)
    return match[1] if match else ""


def rate_moodle_header(rows: list[list[str]]) -> int:
    """Its headings are translated, so the header is known as the row above a participant."""
    ids = [participant_id(row[0]) for row in rows]
    found = len(rows) == 2 and not ids[0] and ids[1] and len(rows[1]) > 2
    return sum(bool(text.strip()) for text in rows[0]) if found else 0


def moodle_maximum_column(sheet: Sheet) -> int | None:
    """By its heading, or as the last column with one decimal number in every row."""
    if (column := sheet.column("maximum grade")) is not None:
        return column
    for column in reversed(range(2, len(sheet.header))):
        values = {row[column].strip() for row in sheet.rows} - {""}
        if len(values) == 1 and _DECIMAL.fullmatch(values.pop()):
            return column
    return None
