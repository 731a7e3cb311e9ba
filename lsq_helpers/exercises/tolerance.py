"""The one comparison of normalized values, used by lsq.check and by the grader."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .faults import Fault
from .values import describe_shape, flatten_value, is_undefined

MAX_ROUNDED_DECIMALS = 9


@dataclass(frozen=True)
class Tolerance:
    """The permitted error of a value: floating-point error, or else the stated rounding."""

    relative: float = 1e-7
    absolute: float = 1e-9
    decimals: int | None = None
    figures: int | None = None

    def compute_max_error(self, expected: float) -> float:
        if self.decimals is not None:
            return 0.5 * 10.0**-self.decimals + 1e-12 * abs(expected)
        if self.figures is not None and expected:
            exponent = math.floor(math.log10(abs(expected)))
            return 0.5 * 10.0 ** (exponent + 1 - self.figures) + 1e-12 * abs(expected)
        return max(self.relative * abs(expected), self.absolute)

    def is_close(self, actual: Any, expected: Any) -> bool:
        """Return whether two single entries are equal within the tolerance."""
        if not (isinstance(actual, float) and isinstance(expected, float)):
            return bool(actual == expected)
        if not math.isfinite(expected):
            return actual == expected or (math.isnan(actual) and math.isnan(expected))
        return abs(actual - expected) <= self.compute_max_error(expected)

    def is_match(self, actual: Any, expected: Any) -> bool:
        """Return whether two outcomes, each a normalized value or a Fault, are equal."""
        if isinstance(actual, Fault) or isinstance(expected, Fault):
            return bool(actual == expected)
        if describe_shape(actual) != describe_shape(expected):
            return False
        return all(map(self.is_close, flatten_value(actual), flatten_value(expected), strict=True))

    def is_match_on_all_trials(self, actual: Sequence[Any], mistake: Sequence[Any]) -> bool:
        """Return whether the outcomes `actual` equal those of a known `mistake`.

        Where the mistake is undefined, any undefined outcome matches: dividing by N - 1 = 0
        raises in a loop and gives NaN in NumPy.
        """
        if all(map(is_undefined, mistake)):
            return all(map(self.is_match, actual, mistake, strict=True))
        return all(
            is_undefined(outcome) if is_undefined(expected) else self.is_match(outcome, expected)
            for outcome, expected in zip(actual, mistake, strict=True)
        )


def count_decimals(value: Any, max_decimals: int) -> int | None:
    """Return the fewest decimal places that hold every number in `value`, or None."""
    numbers = [entry for entry in flatten_value(value) if isinstance(entry, float)]
    for decimals in range(max_decimals + 1):
        if all(round(number, decimals) == number for number in numbers):
            return decimals
    return None


def find_rounded_decimals(actual: list[Any], expected: list[Any]) -> int | None:
    """Return the decimal places to which `expected` was rounded to give `actual`, or None."""
    if is_undefined(actual) or is_undefined(expected) or not any(flatten_value(actual)):
        return None
    decimals = count_decimals(actual, MAX_ROUNDED_DECIMALS)
    if decimals is None or not Tolerance(decimals=decimals).is_match(actual, expected):
        return None
    return decimals


def is_finely_rounded(actual: list[Any], expected: list[Any]) -> bool:
    """Return whether `actual` is `expected` rounded to 2 decimal places and 3 digits, or more."""
    decimals = find_rounded_decimals(actual, expected)
    if decimals is None or decimals < 2:
        return False
    return bool(max(map(abs, flatten_value(actual))) * 10**decimals >= 100)
