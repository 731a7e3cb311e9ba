"""An exercise whose answer is a SymPy formula, compared by its values on trial inputs.

`symbolic` imports SymPy, so the methods import it on first use.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .exercise import Exercise
from .faults import Fault, format_code_span
from .snippets import Scope, run_snippet
from .values import format_value, is_undefined
from .verdict import Verdict, create_mistake_verdict

if TYPE_CHECKING:
    from .symbolic import Trial

DEFAULT_TRIALS = tuple({"N": size} for size in (2, 3, 4, 5, 6))
MIN_TRIAL_COUNT = 16  # one for each row of the sign pattern in symbol_values.py


@dataclass(frozen=True, kw_only=True)
class Formula(Exercise):
    """An exercise whose answer is a SymPy expression, a matrix, or a tuple of them.

    Parameters
    ----------
    symbols
        All that the answer may use: "a" is a symbol, "x[]" an IndexedBase, "f()" a function.
    where
        Maps each symbol that depends on others to its definition.
    conditions
        Maps each test of the form of `answer` to the message shown if it fails.
    trials
        The values to fix, one mapping for each trial. The other values are drawn.
    positive, integers
        The names of the symbols that are so restricted. N is always both.

    See `Exercise` for the other parameters.

    Examples
    --------
    >>> import sympy as sp
    >>> import lsq_helpers as lsq
    >>> r = sp.Symbol("r")
    >>> derivative = Formula("derivative", symbols="r", solution="derivative = 2 * r")
    >>> lsq.check(derivative, r + r).passed, lsq.check(derivative, 2 * abs(r)).passed
    (True, False)
    """

    symbols: str
    where: Mapping[str, str] = field(default_factory=dict)
    conditions: Mapping[str, str] = field(default_factory=dict)
    trials: Sequence[Mapping[str, Any]] = DEFAULT_TRIALS
    positive: str = ""
    integers: str = ""

    def __post_init__(self) -> None:
        declared = {entry.rstrip("[]()") for entry in self.symbols.split()}
        for parameter in ("positive", "integers"):
            unknown = sorted(set(getattr(self, parameter).split()) - declared)
            if unknown:
                raise ValueError(
                    f"{parameter} of {self.name!r} lists {unknown}, which symbols does not. "
                    "Give each name without brackets, separated by spaces."
                )

    @property
    def trial_count(self) -> int:
        is_all_fixed = all(set(self.symbols.split()) <= set(trial) for trial in self.trials)
        if self.trial_version == 1 or is_all_fixed:
            return len(self.trials)
        return max(len(self.trials), MIN_TRIAL_COUNT)

    def build_scope(self, data: Scope | None = None) -> Scope:
        from .symbolic import declare_symbols

        return super().build_scope((data or {}) | declare_symbols(self.symbols))

    def build_trial(self, trial_index: int, scope: Scope) -> Trial:
        from .symbolic import Trial

        definitions = {name: run_snippet(snippet, scope) for name, snippet in self.where.items()}
        return Trial(self, definitions, scope.get("SEED", ""), trial_index)

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        from .symbolic import convert_to_formula

        formula = convert_to_formula(answer, scope)
        trials = (self.build_trial(index, scope) for index in range(self.trial_count))
        outcomes = [trial.evaluate_formula(formula) for trial in trials]
        for condition in self.conditions:
            try:
                is_met = run_snippet(condition, scope | {"answer": formula})
            except AttributeError, IndexError, TypeError:  # the answer has another shape
                is_met = False
            if not is_met:
                raise Fault("condition", condition)
        return outcomes

    def find_failed_trials(self, outcomes: list[Any], expected: list[Any]) -> list[int]:
        valid_trials = {index for index, value in enumerate(expected) if not is_undefined(value)}
        if 2 * len(valid_trials) < len(expected):
            raise ValueError(
                f"The solution of {self.name!r} is undefined on most of its trials. "
                "List in `positive` the symbols that cannot be negative."
            )
        # A drawn value can make a denominator vanish in one form of a formula and not in another.
        defined_trials = {index for index in valid_trials if not is_undefined(outcomes[index])}
        if self.trial_version == 1:
            is_often_undefined = 2 * len(defined_trials) < len(expected)
        else:  # such as a root that exists for one sign only
            is_often_undefined = 3 * len(defined_trials) < 2 * len(valid_trials)
        counted_trials = valid_trials if is_often_undefined else defined_trials
        return sorted(counted_trials.intersection(super().find_failed_trials(outcomes, expected)))

    def matches_mistake(self, outcomes: list[Any], mistake: Any, scope: Scope) -> bool:
        from .symbolic import convert_to_formula

        with suppress(Fault):  # one trial rules out most mistakes
            first = self.build_trial(0, scope).evaluate_formula(convert_to_formula(mistake, scope))
            are_both_defined = not is_undefined([outcomes[0], first])
            if are_both_defined and not self.tolerance.is_match(outcomes[0], first):
                return False
        return super().matches_mistake(outcomes, mistake, scope)

    def describe_trial(self, trial_index: int, scope: Scope) -> str:
        from .symbolic import convert_to_formula

        solution = convert_to_formula(scope["answer"], scope)
        inputs = self.build_trial(trial_index, scope).describe_inputs(solution)
        return f"With {format_code_span(inputs)}" if inputs else "As it stands"

    def explain_fault(self, fault: Fault, prefix: str) -> Verdict:
        if fault.kind == "condition" and fault.detail in self.conditions:
            return create_mistake_verdict(self.conditions[fault.detail])
        verdict = super().explain_fault(fault, "")
        if fault.kind != "symbol":
            return verdict
        # A list is shown in mathematical notation: the notebook may call it X, and its data x.
        allowed = ", ".join(
            f"${entry[:-2]}_n$" if entry.endswith("[]") else format_code_span(entry.rstrip("()"))
            for entry in self.symbols.split()
        )
        return verdict._replace(message=f"{verdict.message} It may use {allowed}.")

    def explain_difference(self, actual: Any, expected: Any, trial_description: str) -> Verdict:
        return Verdict(
            "wrong",
            f"{trial_description} your formula gives {format_code_span(format_value(actual))}, "
            f"but the right value is {format_code_span(format_value(expected))}.",
        )
