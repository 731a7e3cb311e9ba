"""The quantity on one axis: a column or a formula of columns, and its error bars."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from lsq_helpers.formatting.units import extract_unit, format_unit_product, remove_unit
from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.validation import Array, validate_vector
from lsq_helpers.tables.cells import parse_number
from lsq_helpers.tables.columns import is_clustered

# A column's name, a formula of columns, a percentage such as "2%", or one number.
type ErrorBar = str | float | None
type ErrorBars = ErrorBar | Mapping[str, ErrorBar]

PERCENTAGE = re.compile(r"([\d.,eE+-]+) *%")
LOGARITHM = re.compile(r"(ln|log\d*) *\((?:[^()]|\([^()]*\))*\)")
CONSTANT_FACTOR = re.compile(r"(?<!\*)[*/] *\.?\d|(?<![\w^.*])\d[\d.e+-]* *[*a-zA-Z(]")


def get_label(table: pd.DataFrame, column: str) -> str:
    """Return the name of `column`, with its unit if the file gives one."""
    return str(table.attrs.get("units", {}).get(column, column))


class Variable:
    """A column of `table`, or a formula in which a column's name may omit its unit."""

    def __init__(self, table: pd.DataFrame, text: str, parameter_name: str) -> None:
        aliases = _find_column_aliases(table)
        if text not in table:
            text = aliases.get(str(text).strip(), text)
        self.table, self.text, self.parameter_name = table, text, parameter_name
        self.expression = None
        self.symbols = {text: text}  # columns by their names in `text`
        if text in table:
            return
        try:
            self.expression = parse_expression(text, list(aliases), parameter_name)
            self.symbols = {name: aliases[name] for name in self.expression.names}
            if not self.symbols:
                raise ValueError("It contains no column.")
        except ValueError as error:
            raise ValueError(
                f"There is no column {text!r}. Choose {parameter_name} from {list(table)}, or "
                f"write a formula of those. As a formula: {error}"
            ) from None

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(self.symbols.values()))

    def compute_derivatives(self, rows: pd.DataFrame) -> tuple[Array, dict[str, Array]]:
        """Return the values in `rows`, and their derivative with respect to each column."""
        values = {
            symbol: validate_vector(rows[column], self.parameter_name)
            for symbol, column in self.symbols.items()
        }
        if self.expression is None:
            return values[self.text], {self.text: np.ones(len(rows))}
        with np.errstate(all="ignore"):
            result, partials = self.expression.differentiate(values, list(values))
        derivatives = {column: np.zeros(len(rows)) for column in self.columns}
        for column, partial in zip(self.symbols.values(), partials, strict=True):
            derivatives[column] += partial
        return np.asarray(result), derivatives

    def find_offset(self, rows: pd.DataFrame) -> Any:
        """Return the minimum of a column of exact values that floats cannot separate, or 0."""
        if self.expression is not None or rows[self.text].dtype.kind == "f":
            return 0
        values = rows[self.text].tolist()
        if not all(isinstance(value, int | Decimal) for value in values):
            return 0
        is_rounded = any(value != float(value) for value in values)
        return min(values) if is_rounded and is_clustered(min(values), max(values)) else 0

    @property
    def is_logarithm(self) -> bool:
        return self.expression is not None and bool(LOGARITHM.fullmatch(self.text.strip()))

    def make_label(self) -> str:
        """Return the axis label, with the unit of a formula if it follows from the columns'."""
        if self.expression is None:
            return get_label(self.table, self.text)
        # A constant factor may convert the unit, as in L/100, or not, as in the time of 10 swings.
        unit = "" if CONSTANT_FACTOR.search(self.text) else self._infer_unit()
        return f"{self._format_formula()} ({unit})" if unit else self._format_formula()

    def extract_unit(self, label: str) -> str:
        """Return the unit in `label`. The brackets of a formula such as ln(V) hold none."""
        is_formula = self.expression is not None and label == self._format_formula()
        return "" if is_formula else extract_unit(label)

    def _format_formula(self) -> str:
        text = re.sub(r"(\^|\*\*) *2(?![\d.])", "²", self.text.strip())
        text = re.sub(r"(\^|\*\*) *3(?![\d.])", "³", text)
        for column in self.columns:
            text = text.replace(column, remove_unit(column))
        return text

    def _infer_unit(self) -> str:
        """By Euler's theorem, a unit's exponent is Σ c ∂f/∂c / f over its columns c."""
        rows = self.table[self.columns].dropna()
        try:
            values, derivatives = self.compute_derivatives(rows)
        except ValueError:
            return ""
        weighted_sums: dict[str, Any] = defaultdict(float)
        with np.errstate(all="ignore"):
            for column, derivative in derivatives.items():
                unit = extract_unit(get_label(self.table, column))
                weighted_sums[unit] += derivative * rows[column].to_numpy(float) / values
        factors = []
        for unit, exponents in weighted_sums.items():
            exponents = exponents[np.isfinite(exponents)]
            exponent = round(2 * float(exponents[0])) / 2 if len(exponents) else 0
            if not unit or not np.allclose(exponents, exponent):
                return ""
            factors.append((unit, exponent))
        return format_unit_product(factors)


def _find_column_aliases(table: pd.DataFrame) -> dict[str, str]:
    """Map each name that a formula may use to its column."""
    short_names = {column: remove_unit(column) for column in table if isinstance(column, str)}
    counts = Counter(short_names.values())
    aliases = {name: column for column, name in short_names.items() if counts[name] == 1}
    aliases |= {column: column for column in short_names}
    # A column named 2020 must not change the meaning of that number.
    return {name: column for name, column in aliases.items() if not name.isdecimal()}


def assign_error_bars(
    variable: Variable, error_bars: ErrorBars, parameter_name: str
) -> dict[str, str | float]:
    """Return `error_bars` by column, for those columns of `variable` that have any."""
    if not isinstance(error_bars, Mapping):
        if error_bars is not None and len(variable.columns) > 1:
            raise ValueError(
                f"{variable.text} uses several columns, so {parameter_name}={error_bars!r} is "
                f"ambiguous. Pass a dictionary, such as {{{variable.columns[0]!r}: 0.1}}."
            )
        error_bars = {variable.columns[0]: error_bars}
    by_column = {}
    for name, error_bar in error_bars.items():
        column = _find_column_aliases(variable.table).get(name, name)
        if column not in variable.columns:
            raise ValueError(f"{parameter_name} has the key {name!r}. Use {variable.columns}.")
        if error_bar is not None:
            by_column[column] = error_bar
    return by_column


class Uncertainty:
    """The error bars of the columns of a variable, propagated to the variable itself."""

    def __init__(self, variable: Variable, error_bars: ErrorBars, parameter_name: str) -> None:
        self.variable, self.parameter_name = variable, parameter_name
        # For each column: the size of its error bars, and whether that is a percentage.
        self.sources = {
            column: self._parse_error_bar(error_bar, column)
            for column, error_bar in assign_error_bars(variable, error_bars, parameter_name).items()
        }

    def _parse_error_bar(
        self, error_bar: str | float, column: str
    ) -> tuple[Variable | float, bool]:
        table = self.variable.table
        if not isinstance(error_bar, str):
            return error_bar, False
        percentage = PERCENTAGE.fullmatch(error_bar.strip())
        if percentage and error_bar not in table:
            return parse_number(percentage[1], "."), True
        source = Variable(table, error_bar, self.parameter_name)
        if source.expression is not None:
            return source, False
        actual_unit = extract_unit(get_label(table, source.text))
        expected_unit = extract_unit(get_label(table, column))
        if actual_unit not in ("", "%", expected_unit) and expected_unit:
            raise ValueError(
                f"The error bars are in {actual_unit}, and {column} is in {expected_unit}. "
                f"Convert them with a formula, such as {remove_unit(error_bar)}/1000."
            )
        return source, actual_unit == "%" != expected_unit

    @property
    def columns(self) -> list[str]:
        """The columns from which the error bars are taken."""
        sizes = [size for size, _ in self.sources.values() if isinstance(size, Variable)]
        return [column for size in sizes for column in size.columns]

    def propagate_errors(self, rows: pd.DataFrame) -> Array | None:
        """Return the variable's standard deviation in each row, to first order, or None."""
        if not self.sources:
            return None
        _, derivatives = self.variable.compute_derivatives(rows)
        total = np.zeros(len(rows))
        for column, (size, is_percentage) in self.sources.items():
            sigma = size.compute_derivatives(rows)[0] if isinstance(size, Variable) else size
            sigma = np.broadcast_to(sigma, len(rows))
            is_invalid = ~(np.isfinite(sigma) & (sigma >= 0))
            if is_invalid.any():
                raise ValueError(
                    f"{self.parameter_name} must be positive, but it is {sigma[is_invalid][0]:g} "
                    f"in row {rows.index[is_invalid][0]}. Correct the error bars of {column}."
                )
            if is_percentage:
                sigma = sigma / 100 * rows[column].to_numpy(float)
            total = np.hypot(total, derivatives[column] * sigma)
        return total

    def describe_source(self) -> str:
        """Return the source of the error bars in words, as in "2% of T (s)"."""
        parts = []
        for column, (size, is_percentage) in self.sources.items():
            text = size.text if isinstance(size, Variable) else f"{size:g}"
            is_literal_percentage = is_percentage and not isinstance(size, Variable)
            parts.append(f"{text}% of {column}" if is_literal_percentage else f"{text} on {column}")
        suffix = "" if self.variable.expression is None else f", propagated to {self.variable.text}"
        return " and ".join(parts) + suffix
