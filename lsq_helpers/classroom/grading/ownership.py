"""Decides who owns each notebook: a claim first, then the submitter, then the typed ID."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..assignment import normalize_id
from .class_list import ClassList
from .manual_grades import Claim
from .notices import Cause, Notice
from .origins import Origins
from .scored_files import ScoredFile
from .student_ids import IdIndex


class Ownership(NamedTuple):
    student_id: str  # the roster's ID, or else a label for a row of its own
    warning: Cause | None = None
    detail: str = ""
    is_chosen: bool = False  # a claim names this file
    unclaimed_id: str = ""  # the owner without the claim


def find_owners(
    files: Sequence[ScoredFile], class_list: ClassList, origins: Origins, claims: Iterable[Claim]
) -> tuple[dict[ScoredFile, Ownership], list[Notice]]:
    resolver = _OwnerResolver(files, class_list, origins)
    claimed_owners, notices = resolver.apply_claims(claims)
    owners = {file: resolver.find_owner(file) for file in files}
    for file, owner in claimed_owners.items():
        owners[file] = owner._replace(unclaimed_id=owners[file].student_id)
    return owners, notices


class _OwnerResolver:
    def __init__(
        self, files: Sequence[ScoredFile], class_list: ClassList, origins: Origins
    ) -> None:
        self._files = files
        self._class_list = class_list
        self._origins = origins
        self._typed_ids = IdIndex({file.typed_id for file in files})
        self._submitters_by_typed_id = defaultdict(set)
        for file in files:
            if file.name in origins.submitter_ids:
                self._submitters_by_typed_id[file.typed_id].add(origins.submitter_ids[file.name])

    def find_owner(self, file: ScoredFile) -> Ownership:
        submitter_id = self._origins.submitter_ids.get(file.name)
        origin = self._origins.origins.get(file.name)
        if origin and (namesake_ids := self._class_list.list_namesakes(origin)):
            label = submitter_id or f"(shared name) {origin.display_name} {origin.submitter}"
            detail = (
                f"Its submitter is known only by a name that {' and '.join(namesake_ids)} share. "
                f"The ID in it is {file.typed_id!r}. See on the platform who submitted it, and "
                "enter its owner."
            )
            return Ownership(label, Cause.SHARED_NAME, detail)
        if submitter_id:
            return self._check_typed_id(file.typed_id, submitter_id)
        if origin and self._origins.is_verifiable:
            label = f"(not on roster) {origin.display_name} {origin.submitter}"
            detail = f"Its submitter is not on the roster. The ID in it is {file.typed_id!r}."
            return Ownership(" ".join(label.split()), Cause.UNKNOWN_SUBMITTER, detail)
        if not file.typed_id:
            return Ownership(
                file.typed_label, Cause.BLANK_ID, "It is graded under the file's name."
            )
        return self._resolve_id(file.typed_id)

    def apply_claims(
        self, claims: Iterable[Claim]
    ) -> tuple[dict[ScoredFile, Ownership], list[Notice]]:
        owners: dict[ScoredFile, Ownership] = {}
        notices = []
        paths = {file: _normalize_path(file.name) for file in self._files}
        for claim in claims:
            suffix = _normalize_path(claim.submission)
            named_files = [file for file, path in paths.items() if path.endswith(suffix)]
            if len(named_files) > 1:
                raise ValueError(
                    f"{claim.location}: several files are named {claim.submission}. "
                    "Give its directory too."
                )
            owner = self._resolve_id(claim.student_id)._replace(is_chosen=bool(named_files))
            claimed_files = named_files or self._find_by_typed_id(claim, owner.student_id)
            if not claimed_files:
                detail = f"No notebook has the name or the mistyped ID {claim.submission}."
                notices.append(Notice(claim.location, Cause.ROW_NOT_USED, detail))
            for file in claimed_files:
                previous_owner = owners.setdefault(file, owner)
                if previous_owner.student_id != owner.student_id:
                    raise ValueError(
                        f"{claim.location}: {file.name} is already given to "
                        f"{previous_owner.student_id}. Remove one row."
                    )
                if owner.is_chosen:
                    owners[file] = owner
        return owners, notices

    def _resolve_id(self, student_id: str) -> Ownership:
        if not self._class_list.rows:
            return Ownership(self._typed_ids.find_id(student_id) or normalize_id(student_id))
        roster_id = self._class_list.find_student(student_id)
        if roster_id:
            return Ownership(roster_id)
        label = normalize_id(student_id)
        return Ownership(label, Cause.UNKNOWN_ID, f"{label} is not on the roster.")

    def _check_typed_id(self, typed_id: str, submitter_id: str) -> Ownership:
        """The typed ID selects the data, so another person's ID may mean another's work."""
        if not typed_id or self._class_list.has_identifier(submitter_id, typed_id):
            return Ownership(submitter_id)
        holder_id = self._class_list.find_student(typed_id)
        if holder_id:
            detail = f"{submitter_id} submitted it, but the ID in it belongs to {holder_id}."
            return Ownership(submitter_id, Cause.ANOTHER_ID, detail)
        submitter_ids = sorted(self._submitters_by_typed_id[typed_id])
        is_shared = len(submitter_ids) > 1
        if is_shared and self._class_list.suggest_student(typed_id, submitter_ids) != submitter_id:
            detail = f"The ID {typed_id} is in the files of {', '.join(submitter_ids)}."
            return Ownership(submitter_id, Cause.ANOTHER_ID, detail)
        return Ownership(submitter_id)

    def _find_by_typed_id(self, claim: Claim, student_id: str) -> list[ScoredFile]:
        """A claim on an ID never takes a file that the platform says another student submitted."""
        typed_id = self._typed_ids.find_id(claim.submission)
        return [
            file
            for file in self._files
            if file.typed_id == typed_id
            and self._origins.submitter_ids.get(file.name, student_id) == student_id
        ]


def _normalize_path(name: str) -> str:
    name = unicodedata.normalize("NFC", name)
    return "/" + " ".join(name.replace("\\", "/").split())
