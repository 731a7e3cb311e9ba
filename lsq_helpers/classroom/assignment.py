"""A problem set as it was handed out, and each student's data."""

import hashlib
import unicodedata
from dataclasses import dataclass, replace

import numpy as np

from lsq_helpers.exercises.snippets import Scope, run_snippet

from .problems import Data, Item, Part, Problem, Text, Written


def normalize_id(student_id: object) -> str:
    """Return `student_id` case-folded, without whitespace or invisible characters.

    The result seeds the student's data, so it must be the same in every release.
    """
    text = unicodedata.normalize("NFKC", str(student_id)).casefold()
    return "".join(char for char in text if char.isprintable() and not char.isspace())


@dataclass(frozen=True)
class Assignment:
    identifier: str
    title: str
    items: list[Item]
    version: int  # the format version, which selects the trials and the scoring rules

    @property
    def parts(self) -> list[Part]:
        return [item for item in self.items if isinstance(item, Part)]

    @property
    def problems(self) -> list[Problem]:
        return [item for item in self.items if isinstance(item, Problem)]

    @property
    def written_parts(self) -> list[Written]:
        return [item for item in self.items if isinstance(item, Written)]

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)

    def generate_data(self, student_id: str) -> Scope:
        """Return one student's data by name. The result must be the same in every release."""
        seed = f"{self.identifier}|{normalize_id(student_id)}"
        data: Scope = {"SEED": seed}
        for item in self.items:
            if isinstance(item, Data):
                digest = hashlib.sha256(f"{seed}|{' '.join(item.variables)}".encode()).digest()
                # NumPy guarantees the stream of RandomState, and not of its newer generators.
                scope = data | {"random": np.random.RandomState(np.frombuffer(digest, "<u4"))}
                run_snippet(item.code, scope)
                data |= {name: scope[name] for name in item.variables}
        return data

    def strip_solutions(self) -> Assignment:
        """Return what a handout's kernel needs: the data, and the parts without solutions."""
        items: list[Item] = [
            item.strip_solution() if isinstance(item, Part) else item
            for item in self.items
            if not isinstance(item, Text)
        ]
        return replace(self, items=items)
