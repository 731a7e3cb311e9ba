"""An exercise whose answer is a number, or several."""

from dataclasses import dataclass
from typing import Any

from .exercise import Exercise
from .faults import format_code_span
from .snippets import Scope, run_snippet
from .tolerance import Tolerance, count_decimals
from .values import describe_shape, flatten_value, format_value, normalize_value
from .verdict import Verdict, create_mistake_verdict

NEAR_MISS_TOLERANCE = Tolerance(relative=0.02)
MAX_TYPED_DECIMALS = 6


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """An exercise whose answer is a number, a tuple, a list or a matrix.

    Parameters
    ----------
    decimals, figures
        The stated rounding, in decimal places or significant figures. Any value within half a
        unit of that digit passes. With neither, the value must be right to 7 digits.

    See `Exercise` for the other parameters.

    Examples
    --------
    >>> import lsq_helpers as lsq
    >>> mean = Number("mean", solution="mean = 7 / 3", decimals=2, mistakes={"7": "Divide by N."})
    >>> lsq.check(mean, 2.33).passed
    True
    >>> lsq.check(mean, 7).message
    'Divide by N.'
    """

    decimals: int | None = None
    figures: int | None = None

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(decimals=self.decimals, figures=self.figures)

    @property
    def rounding(self) -> str:
        """The stated rounding in words; empty if the answer must be exact."""
        if self.decimals == 0:
            return "the nearest whole number"
        if self.decimals is not None:
            return "1 decimal place" if self.decimals == 1 else f"{self.decimals} decimal places"
        if self.figures == 1:
            return "1 significant figure"
        return "" if self.figures is None else f"{self.figures} significant figures"

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        return [normalize_value(answer)]

    def matches_mistake(self, outcomes: list[Any], mistake: Any, scope: Scope) -> bool:
        """In a declared mistake, `...` stands for any value of that part."""
        (actual,) = outcomes
        if not (isinstance(mistake, tuple) and any(part is ... for part in mistake)):
            return super().matches_mistake(outcomes, mistake, scope)
        if not isinstance(actual, list) or len(actual) != len(mistake):
            return False
        return all(
            part is ... or self.tolerance.is_match(value, normalize_value(part))
            for value, part in zip(actual, mistake, strict=True)
        )

    def diagnose_outcomes(
        self, outcomes: list[Any], expected: list[Any], failed_trials: list[int], scope: Scope
    ) -> Verdict:
        """Recognise a declared mistake that has been rounded more coarsely than was asked."""
        (actual,) = outcomes
        decimals = count_decimals(actual, MAX_TYPED_DECIMALS) or 0
        if decimals >= 2 and not self.is_near_miss(actual, expected[0]):
            for snippet, message in self.mistakes.items():
                (mistake,) = self.observe_reference(run_snippet(snippet, dict(scope)), scope)
                if Tolerance(decimals=decimals).is_match(actual, mistake):
                    return self.explain_mistake(message, scope)
        return super().diagnose_outcomes(outcomes, expected, failed_trials, scope)

    def is_near_miss(self, actual: Any, expected: Any) -> bool:
        """Return whether each entry is right, within 2%, or right but rounded too coarsely."""
        if describe_shape(actual) != describe_shape(expected):
            return False
        tolerances = [self.tolerance, NEAR_MISS_TOLERANCE]
        decimals = count_decimals(actual, MAX_TYPED_DECIMALS)
        if decimals:
            tolerances.append(Tolerance(decimals=decimals))
        pairs = zip(flatten_value(actual), flatten_value(expected), strict=True)
        return all(any(tolerance.is_close(*pair) for tolerance in tolerances) for pair in pairs)

    def describe_wrong_entries(self, actual: Any, expected: Any) -> str:
        """Return a sentence that numbers the wrong entries of a flat list, if they are few."""
        if not isinstance(expected, list) or expected != flatten_value(expected):
            return ""
        matches = map(self.tolerance.is_close, actual, expected, strict=True)
        positions = [str(index + 1) for index, is_match in enumerate(matches) if not is_match]
        if len(positions) > min(3, len(expected) / 2):
            return ""
        listed = " and ".join(positions)
        return f"Counting from 1, look again at number {listed}. The rest is right."

    def explain_difference(self, actual: Any, expected: Any, trial_description: str) -> Verdict:
        if not self.is_near_miss(actual, expected):
            value = format_code_span(format_value(actual))
            message = (
                self.describe_correct_parts(actual, expected)
                or self.describe_wrong_entries(actual, expected)
                or f"{value} is not the answer. Check each step of your working."
            )
            return Verdict("wrong", message)
        if self.rounding:
            return create_mistake_verdict(
                f"That is close, but not right to {self.rounding}. "
                "Check the working, and round only at the end."
            )
        return create_mistake_verdict(
            "That is close, but the exact value is required. A fraction such as `2 / 3` will do."
        )
