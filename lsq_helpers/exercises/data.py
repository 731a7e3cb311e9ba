"""The declaration of randomly drawn data, for problem sets and practice templates."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .placeholders import STATEMENT_KEY
from .snippets import Scope
from .values import format_value, normalize_value

DATA_SIGNIFICANT_DIGITS = 12


@dataclass(frozen=True)
class Data:
    """Declare data that are drawn separately for each student, or each practice problem.

    Parameters
    ----------
    names : str
        The variables that students get, separated by commas or spaces.
    code : str
        Assigns the variables. `random` is a NumPy `RandomState` seeded by the student's ID.
        Students can read this code.

    Examples
    --------
    >>> Data("x, y", "x, y = np.round(random.normal(size=(2, 5)), 1)").variables
    ['x', 'y']
    """

    names: str
    code: str

    @property
    def variables(self) -> list[str]:
        return self.names.replace(",", " ").split()

    def format_values(self, data: Scope) -> str:
        """Return Markdown with the vectors as rows of a table and the other values below it."""

        def format_datum(value: Any) -> str:
            return format_value(normalize_value(value), DATA_SIGNIFICANT_DIGITS)

        first_value = data[self.variables[0]]
        if isinstance(first_value, dict) and STATEMENT_KEY in first_value:  # a template's draw
            return str(first_value[STATEMENT_KEY])
        vector_names = [name for name in self.variables if np.ndim(data[name]) == 1]
        rows = []
        if vector_names:
            length = max(len(data[name]) for name in vector_names)
            rows.append(["n", *map(str, range(1, length + 1))])
            rows.append(["--:"] * (length + 1))
            rows += [[f"`{name}`", *map(format_datum, data[name])] for name in vector_names]
        table = "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
        other_values = ", ".join(
            f"`{name}` = {format_datum(data[name])}"
            for name in self.variables
            if name not in vector_names
        )
        return f"{table}\n\n{other_values}".strip()
