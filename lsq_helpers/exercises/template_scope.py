"""The functions that a template's code may call, and the draw of one problem's values.

Handouts store templates' code, so these names and their random streams must not change.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .placeholders import STATEMENT_KEY, fill_placeholders, format_decimal, format_operand
from .plot import plot_points
from .snippets import Scope, run_snippet

MAX_ATTEMPTS = 10_000


class RejectedDraw(Exception):
    """The drawn values do not suit the template, so they are drawn again."""


class DrawnValues(dict[str, Any]):
    """Displays as its statement, since the other values may include the answer."""

    def __repr__(self) -> str:
        return str(self[STATEMENT_KEY])


def require_draw(*conditions: Any) -> None:
    """Reject the draw unless all `conditions` are true."""
    if not all(conditions):
        raise RejectedDraw


class TemplateSampler:
    """Draws pencil-sized numbers. They are floats, which cannot overflow as 32-bit integers do."""

    def __init__(self, random: np.random.RandomState) -> None:
        self.random = random

    def draw_choice(self, *options: Any) -> Any:
        return options[self.random.randint(len(options))]

    def draw_integer(self, low: int, high: int) -> float:
        """Return an integer from `low` to `high`, inclusive."""
        return float(self.random.randint(low, high + 1))

    def draw_nonzero(self, max_magnitude: int) -> float:
        return self.draw_integer(1, max_magnitude) * float(self.draw_choice(-1, 1))

    def draw_integers(self, low: int, high: int, size: int) -> NDArray[np.float64]:
        return self.random.randint(low, high + 1, size).astype(float)

    def draw_positions(self, low: int, high: int, size: int) -> NDArray[np.float64]:
        """Return `size` distinct integers from `low` to `high`, in ascending order."""
        return np.sort(self.random.permutation(np.arange(low, high + 1))[:size]).astype(float)

    def draw_residuals(self, x: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return small integers, not all zero, that satisfy both normal equations at `x`."""
        residuals = np.zeros(len(x))
        for _ in range(len(x) - 2):
            indices = self.random.permutation(len(x))[:3]
            gaps = np.roll(x[indices], 1) - np.roll(x[indices], 2)
            residuals[indices] += gaps / np.gcd.reduce(gaps.astype(int))
        require_draw(1 <= abs(residuals).max() <= 4)
        return residuals


def format_sum(values: Iterable[Any], suffix: str = "") -> str:
    """Return the LaTeX of a sum, with `suffix`, such as "^2", after each term."""
    return " + ".join(format_operand(value) + suffix for value in values)


def format_products(first: Iterable[Any], second: Iterable[Any]) -> str:
    """Return the LaTeX of a dot product."""
    pairs = zip(map(format_operand, first), map(format_operand, second), strict=True)
    return " + ".join(rf"{left} \cdot {right}" for left, right in pairs)


def format_combination(coefficients: Iterable[Any], symbols: Sequence[str] = ("x", "")) -> str:
    """Return the LaTeX of a linear combination, such as "2x - 1"."""
    text = ""
    for coefficient, symbol in zip(coefficients, symbols, strict=True):
        magnitude = format_decimal(abs(coefficient))
        if magnitude != "0":
            factor = "" if magnitude == "1" and symbol else magnitude
            text += f" {'-' if coefficient < 0 else '+'} {factor}{symbol}"
    return text.removeprefix(" + ").strip() or "0"


def format_table(*rows: tuple[str, Sequence[Any]]) -> str:
    """Return a Markdown table with one row for each pair of a LaTeX label and its values."""
    column_count = len(rows[0][1])
    lines = [["$n$", *map(str, range(1, column_count + 1))], ["--:"] * (column_count + 1)]
    for label, values in rows:
        lines.append([f"${label}$", *(f"${format_decimal(value)}$" for value in values)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def format_points(x: Sequence[Any], y: Sequence[Any]) -> str:
    return format_table(("x_n", x), ("y_n", y))


def format_options(options: Sequence[str]) -> str:
    """Return a Markdown list whose items are labelled A, B, C and so on."""
    return "\n".join(
        f"- **{chr(ord('A') + index)}.** {option}" for index, option in enumerate(options)
    )


TEXT_FUNCTIONS: Scope = {
    function.__name__: function
    for function in (
        format_combination,
        format_options,
        format_points,
        format_products,
        format_sum,
        format_table,
        plot_points,
    )
}


def draw_values(names: str, code: str, statement: str, seed: int) -> Scope:
    """Run `code` until it accepts its draw. Return `names`, and `statement` filled in."""
    random = np.random.RandomState(seed)  # unlike NumPy's newer generators, its stream is frozen
    sampler = TemplateSampler(random)
    functions = {name: getattr(sampler, name) for name in dir(sampler) if name.startswith("draw_")}
    functions |= TEXT_FUNCTIONS | {"random": random, "require_draw": require_draw}
    for _ in range(MAX_ATTEMPTS):
        scope = dict(functions)
        try:
            run_snippet(code, scope)
        except RejectedDraw:
            continue
        values = TEXT_FUNCTIONS | {name: scope[name] for name in names.replace(",", " ").split()}
        values[STATEMENT_KEY] = ""
        values[STATEMENT_KEY] = fill_placeholders(statement, values)
        return DrawnValues(values)
    raise ValueError(
        f"The code that draws {names} rejected {MAX_ATTEMPTS} draws. Relax its require_draw calls."
    )
