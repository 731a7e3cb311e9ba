"""Looks up the roster's students: by any identifier, by name, or by a platform's file name."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from ..assignment import normalize_id
from ..platforms.base import Origin
from .roster import Roster, RosterRow, parse_rows
from .student_ids import IdIndex


class ClassList:
    def __init__(self, roster: Roster, typed_ids: Collection[str]) -> None:
        typed_index = IdIndex(typed_ids)
        rows = (
            row
            for table in roster.tables
            for row in parse_rows(table, roster.platform, typed_index)
        )
        self.rows = {row.student_id: row for row in _merge_duplicates(rows)}
        if roster.tables and not self.rows:
            raise ValueError(f"{roster.tables[0].location} lists no students. Export it again.")
        self._student_ids = IdIndex(self.rows)
        self._ids_by_identifier = defaultdict(list)
        self._ids_by_name = defaultdict(list)
        for student_id, row in self.rows.items():
            for identifier in set(map(normalize_id, row.identifiers)):
                self._ids_by_identifier[identifier].append(student_id)
            for name_key in _list_name_keys(row.name):
                self._ids_by_name[name_key].append(student_id)
        self._identifiers = IdIndex(self._ids_by_identifier)
        self._ids_by_submitter = {
            row.submitter: row.student_id for row in self.rows.values() if row.submitter
        }

    @property
    def has_submitter_keys(self) -> bool:
        return bool(self._ids_by_submitter)

    def find_student(self, identifier: str) -> str | None:
        """Return the ID of the only student who has `identifier`."""
        student_id = self._student_ids.find_id(identifier)
        candidates = [student_id] if student_id else self._list_holders(identifier)
        return candidates[0] if len(candidates) == 1 else None

    def has_identifier(self, student_id: str, identifier: str) -> bool:
        return student_id in self._list_holders(identifier)

    def find_submitter(self, origin: Origin, typed_id: str = "") -> str | None:
        if self.has_submitter_keys:
            return self._ids_by_submitter.get(origin.submitter)
        namesake_ids = self.list_namesakes(origin)
        if namesake_ids:  # the typed ID is only a guess, which a person must confirm
            holder_ids = (match for match in namesake_ids if self.has_identifier(match, typed_id))
            return next(holder_ids, None)
        candidates = self._list_name_matches(origin)
        return candidates[0] if len(candidates) == 1 else self._find_by_login(origin)

    def list_namesakes(self, origin: Origin) -> list[str]:
        """Return the students whom `origin` does not tell apart; none unless there are several."""
        candidates = self._list_name_matches(origin)
        is_ambiguous = len(candidates) > 1 and not self.has_submitter_keys
        return candidates if is_ambiguous and not self._find_by_login(origin) else []

    def suggest_student(self, typed_id: str, student_ids: Iterable[str]) -> str | None:
        """Return the student, of `student_ids`, with the identifier most like `typed_id`."""
        owners = {
            normalize_id(identifier): student_id
            for student_id in student_ids
            for identifier in self.rows[student_id].identifiers
        }
        close_matches = difflib.get_close_matches(typed_id, owners, n=1)
        return owners[close_matches[0]] if close_matches else None

    def _list_name_matches(self, origin: Origin) -> list[str]:
        return self._ids_by_name.get("".join(_split_name(origin.display_name)), [])

    def _find_by_login(self, origin: Origin) -> str | None:
        # Some sites put a username or a student number beside the name.
        numbered_words = re.findall(r"[\w.@]*\d[\w.@]*", origin.display_name)
        student_ids = map(self.find_student, [*origin.logins, *numbered_words])
        return next((student_id for student_id in student_ids if student_id), None)

    def _list_holders(self, identifier: str) -> list[str]:
        return list(self._ids_by_identifier.get(self._identifiers.find_id(identifier) or "", ()))


def _merge_duplicates(rows: Iterable[RosterRow]) -> list[RosterRow]:
    """A student may be listed once for each section, or on several sheets."""
    merged: dict[str, RosterRow] = {}
    for row in rows:
        key = normalize_id(row.student_id)
        first = merged.setdefault(key, row)
        has_other_name = first.name and row.name and first.name != row.name
        if has_other_name or first.submitter != row.submitter:
            raise ValueError(
                f"{first.location} and {row.location} share the ID {row.student_id!r}. Correct one."
            )
        merged[key] = replace(first, name=first.name or row.name)
    return list(merged.values())


def _split_name(name: str) -> list[str]:
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unaccented)


def _list_name_keys(name: str) -> set[str]:
    """Return `name` without separators, in each order that moves leading words to the end."""
    words = _split_name(name)
    return {"".join(words[index:] + words[:index]) for index in range(len(words))}
