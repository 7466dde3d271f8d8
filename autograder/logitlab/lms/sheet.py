"""CSV files as spreadsheets save them, and as spreadsheets can safely open them."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ..errors import UserError
from .names import squashed

MAX_BYTES = 50 * 2**20
_TITLE_ROWS = 20
_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"\s*[+-]?[\d.,]*\s*")


@dataclass
class Sheet:
    path: Path
    header: list[str]
    rows: list[list[str]]  # not blank, and each at least as long as the header
    lines: list[int]  # where each row is in the file
    delimiter: str
    has_mark: bool  # a byte-order mark

    def column(self, *headings: str) -> int | None:
        """The column with the first of these headings that the sheet has."""
        present = [squashed(cell) for cell in self.header]
        return next((present.index(key) for key in map(squashed, headings) if key in present), None)

    def to_bytes(self) -> bytes:
        return csv_bytes([self.header, *self.rows], self.delimiter, self.has_mark)


def cell(row: list[str], column: int | None) -> str:
    return "" if column is None else " ".join(row[column].split())


def read_sheet(path: Path, starts_table: Callable[[list[list[str]]], int], expected: str) -> Sheet:
    """`starts_table` rates some rows as the top of the table: 0 if their first is no header."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_BYTES >> 20} MB.")
    data = path.read_bytes()
    try:
        text = data.decode("utf-8-sig")
    except UnicodeError:
        raise UserError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    best: tuple[int, Sheet] | None = None
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            numbered = [(reader.line_num, row) for row in reader if "".join(row).strip()]
        except csv.Error:
            continue
        lines, rows = [line for line, _ in numbered], [row for _, row in numbered]
        for top, header in enumerate(rows[:_TITLE_ROWS]):
            rating = starts_table(rows[top : top + 2])
            if rating > (best[0] if best else 0):
                body = [row + [""] * (len(header) - len(row)) for row in rows[top + 1 :]]
                mark = data.startswith(codecs.BOM_UTF8)
                best = rating, Sheet(path, header, body, lines[top + 1 :], delimiter, mark)
    if not best:
        raise UserError(f"{path} has no header row with {expected}.")
    return best[1]


def csv_bytes(rows: Iterable[list[str]], delimiter: str = ",", mark: bool = False) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([_as_text(c) for c in row] for row in rows)
    return buffer.getvalue().encode("utf-8-sig" if mark else "utf-8", errors="replace")


def _as_text(value: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{value}" if _FORMULA.match(value) and not _HARMLESS.fullmatch(value) else value
