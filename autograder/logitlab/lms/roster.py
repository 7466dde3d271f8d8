"""`logitlab roster`: a class list into the gradebook."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..course.folder import Course
from ..course.gradebook import Person, open_gradebook
from ..errors import UserError
from . import layouts
from .names import lms_key, new_student_id, squashed
from .people import NameIndex, split_name
from .sheet import Sheet, cell, read_sheet

_HEADINGS = {
    "id": ["username", "login", "login id", "netid", "sis login id", "id", "student id", "user id"]
    + ["student number", "id number"],
    "email": ["email", "email address", "mail"],
    "first": ["first name", "given name", "forename", "first"],
    "last": ["last name", "surname", "family name", "last"],
    "name": ["name", "full name", "student name", "student"],
    "canvas": ["lms user id", "canvas id", "canvas user id"],
    "moodle": ["identifier"],
}
_KNOWN = {squashed(heading) for headings in _HEADINGS.values() for heading in headings}
_UNUSABLE_ID = re.compile(r"[/\\+*]|^\.|^.{129,}")


def import_roster(course: Course, path: Path) -> tuple[int, int]:
    """How many students the list has, and how many of them are new. Nobody is removed."""
    sheet = read_sheet(
        path,
        _rate_header,
        "a column such as id, username or email",
    )
    listed: dict[str, tuple[int, Person]] = {}
    for line, person in _people(sheet):
        first_line, first = listed.setdefault(person.id, (line, person))
        if first != person:
            raise UserError(f"{path}: lines {first_line} and {line} have one id, '{person.id}'.")
    if not listed:
        raise UserError(f"{path} has a header row, but no students.")
    with course.locked(), open_gradebook(course.root) as gradebook:
        known = gradebook.people()
        people = list(_merged([person for _, person in listed.values()], known))
        gradebook.save_people(people)
    return len(people), sum(person.id not in known for person in people)


def _rate_header(rows: list[list[str]]) -> int:
    known = len({squashed(heading) for heading in rows[0]} & _KNOWN)
    return 100 * known + layouts.rate_moodle_header(rows)


def _people(sheet: Sheet) -> Iterator[tuple[int, Person]]:
    columns = {field: sheet.column(*headings) for field, headings in _HEADINGS.items()}
    is_canvas = sheet.column("student", "last name") == 0 and sheet.column("section")
    if is_canvas and sheet.column("student", "sis login id") is not None:
        columns |= {"canvas": sheet.column("id"), "id": sheet.column("sis login id")}
    elif _is_moodle_worksheet(sheet):
        email = next((i for i, text in enumerate(sheet.rows[0]) if "@" in text), None)
        columns = dict.fromkeys(columns) | {"moodle": 0, "name": 1, "email": email}
    for line, row in zip(sheet.lines, sheet.rows):
        value = {field: cell(row, column) for field, column in columns.items()}
        if row == sheet.header or (columns["canvas"] is not None and layouts.is_canvas_note(row)):
            continue
        if "".join(row[len(sheet.header) :]).strip():
            raise UserError(
                f"{sheet.path}: line {line} has more cells than the header. "
                f"Put quotes around a cell that holds a '{sheet.delimiter}'."
            )
        first, last = split_name(value["name"])
        first, last = value["first"] or first, value["last"] or last
        value["canvas"] = layouts.canvas_id(value["canvas"])
        participant = layouts.participant_id(value["moodle"])
        lms_id = value["canvas"] or participant
        student = value["id"] or value["email"].replace("+", "_")
        student = student or (lms_id and new_student_id(f"{first or ''} {last or ''}", lms_id))
        if not student:
            raise UserError(f"{sheet.path}: line {line} has no id, username or email.")
        if _UNUSABLE_ID.search(student) or not student.isprintable():
            raise UserError(
                f"{sheet.path}: line {line}: '{student}' cannot be an id, which becomes a folder's "
                "name. It cannot hold / \\ + or *. Did a spreadsheet shorten a long number?"
            )
        key = value["canvas"] or (participant and lms_key("moodle", participant))
        yield line, Person(student, first, last, value["email"] or None, key or None)


def _is_moodle_worksheet(sheet: Sheet) -> bool:
    """In any language: many columns, a maximum grade, and one capitalised word before each id."""
    words = {row[0].strip().rstrip("0123456789") for row in sheet.rows}
    if len(words) != 1 or len(sheet.header) < 7 or not layouts.moodle_maximum_column(sheet):
        return False
    word = words.pop()
    return len(word) > 1 and not word[0].islower() and not word.isupper()


def _merged(listed: list[Person], known: dict[str, Person]) -> Iterator[Person]:
    """A student who is already known under another id, through an LMS, keeps that id."""
    ids = {person.id for person in listed}
    others = [person for person in known.values() if person.id not in ids]
    by_key = {key: other for other in others for key in (other.lms_user_id, other.email) if key}
    index = NameIndex(listed, [person.name for person in others])
    by_name = {match.id: other for other in others if (match := index.find(other.name))}
    for person in listed:
        same = by_key.get(person.lms_user_id or "") or by_key.get(person.email or "")
        same = same or by_name.get(person.id)
        if same and person.id not in known and _may_be_one(person, same):
            yield replace(person, id=same.id)
        else:
            yield person


def _may_be_one(first: Person, second: Person) -> bool:
    """One of them came from an LMS, and they have no lasting ids that differ."""
    keys = {first.lms_user_id, second.lms_user_id}
    canvas_ids = {key for key in keys if key and key.isdecimal()}
    emails = {email.casefold() for email in (first.email, second.email) if email}
    return any(keys) and len(canvas_ids) < 2 and (len(emails) < 2 or len(keys) == 1)
