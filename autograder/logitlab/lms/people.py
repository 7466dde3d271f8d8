"""Matches people by name, but only where there is no doubt."""

from collections import defaultdict
from collections.abc import Iterable

from ..course.gradebook import Person
from .names import squashed


class NameIndex:
    def __init__(self, people: Iterable[Person], asked: Iterable[str]) -> None:
        """`asked` has every name that will be looked up: one that comes twice matches nobody."""
        self._people: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            first, last = person.first_name or "", person.last_name or ""
            for key in {squashed(first + last), squashed(last + first)} - {""}:
                self._people[key].append(person)
        self._claims: dict[str, int] = defaultdict(int)
        for name in asked:
            for person in self._people.get(squashed(name), []):
                self._claims[person.id] += 1

    def find(self, name: str) -> Person | None:
        found = self._people.get(squashed(name), [])
        return found[0] if len(found) == 1 and self._claims[found[0].id] == 1 else None


def split_name(name: str) -> tuple[str | None, str | None]:
    """First and last name, from "Last, First" or "First Last"."""
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.strip().rpartition(" ")
    return first.strip() or None, last.strip() or None
