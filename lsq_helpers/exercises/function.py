"""An exercise whose answer is a Python function, called on several inputs."""

import io
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from .bytecode import find_global_variables, is_unimplemented
from .calls import convert_to_array, observe_call
from .execution import find_forbidden_call
from .exercise import Exercise
from .faults import Fault, format_code_span
from .remedies import POWER, find_remedy
from .snippets import Scope, run_snippet
from .tolerance import Tolerance, find_rounded_decimals, is_finely_rounded
from .values import format_value, is_undefined
from .verdict import Verdict, create_mistake_verdict

MAX_PRINTED_CHARACTERS = 5000
TRIAL_INDEPENDENT_FAULTS = {
    "arguments",
    "blank",
    "cell",
    "forbidden",
    "large",
    "not callable",
    "timeout",
}


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """An exercise whose answer is a function, compared with the solution on each trial.

    Parameters
    ----------
    trials
        The text between the brackets of each call. See `draw_trials` for seeded ones.
    edge_cases
        Maps further trials to advice, which is shown when only edge cases fail.
    relative, absolute
        The tolerances. Set `absolute=0` for tiny quantities.
    forbidden
        Routines that the function must not call, each as "package.function".

    See `Exercise` for the other parameters.

    Examples
    --------
    >>> import lsq_helpers as lsq
    >>> spread = Function("spread", solution="def spread(x): return np.ptp(x)", trials=["[1, 4]"])
    >>> lsq.check(spread, max).message
    'On `spread([1, 4])` your function returns `4`, but the right value is `3`.'
    """

    trials: Sequence[str]
    edge_cases: Mapping[str, str] = field(default_factory=dict)
    relative: float = Tolerance.relative
    absolute: float = Tolerance.absolute
    forbidden: Sequence[str] = ()

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance(self.relative, self.absolute)

    @property
    def calls(self) -> list[str]:
        """The argument text of every trial, with the edge cases last."""
        return [*self.trials, *self.edge_cases]

    @property
    def trial_count(self) -> int:
        return len(self.calls)

    def build_arguments(self, trial_index: int, scope: Scope) -> list[Any]:
        arguments = run_snippet(f"[{self.calls[trial_index]}]", scope)
        return [convert_to_array(argument) for argument in arguments]

    def check_answer(self, answer: object, data: Scope | None = None) -> Verdict:
        """Add advice to an unrecognised mistake if `answer` reads the notebook's variables."""
        verdict = super().check_answer(answer, data)
        if verdict.status != "wrong" or verdict.cause == verdict.message:
            return verdict
        names = sorted(find_global_variables(answer) - set(self.build_scope(data)))
        if not names:
            return verdict
        advice = (
            f"It takes {', '.join(map(format_code_span, names))} from elsewhere in the notebook. "
            "Whatever depends on the data must be worked out inside the function, from its "
            "arguments."
        )
        return verdict._replace(message=f"{verdict.message} {advice}")

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        if not callable(answer):
            raise Fault("not callable")

        def run_trial(trial_index: int) -> Any:
            outcome = observe_call(answer, self.build_arguments(trial_index, scope))
            if outcome == Fault("large"):  # every further trial would be as slow
                raise outcome
            return outcome

        # What the function prints is shown for the first trial only.
        with redirect_stdout(io.StringIO()) as first_output:
            outcomes = [run_trial(0)]
        print(first_output.getvalue()[:MAX_PRINTED_CHARACTERS], end="")
        with redirect_stdout(io.StringIO()):
            if self.forbidden:
                routine = find_forbidden_call(lambda: run_trial(0), self.forbidden)
                if routine:
                    raise Fault("forbidden", routine.partition(".")[2])
            outcomes += [run_trial(trial_index) for trial_index in range(1, self.trial_count)]
        if any(isinstance(outcome, Fault) for outcome in outcomes) and is_unimplemented(answer):
            raise Fault("blank")
        return outcomes

    def find_failed_trials(self, outcomes: list[Any], expected: list[Any]) -> list[int]:
        failed_trials = super().find_failed_trials(outcomes, expected)
        # A declaration that sets its own tolerance asks for that accuracy.
        accepts_rounding = self.trial_version > 1 and self.tolerance == Tolerance()
        if failed_trials and accepts_rounding and is_finely_rounded(outcomes, expected):
            return []
        return failed_trials

    def matches_mistake(self, outcomes: list[Any], mistake: Any, scope: Scope) -> bool:
        if callable(mistake):  # one trial rules out most mistakes
            first = observe_call(mistake, self.build_arguments(0, scope))
            if not is_undefined(first) and not self.tolerance.is_match(outcomes[0], first):
                return False
        return super().matches_mistake(outcomes, mistake, scope)

    def describe_trial(self, trial_index: int, scope: Scope) -> str:
        call = f"{self.part_names[0]}({self.calls[trial_index]})"
        return f"On {format_code_span(call)}"

    def diagnose_outcomes(
        self, outcomes: list[Any], expected: list[Any], failed_trials: list[int], scope: Scope
    ) -> Verdict:
        """Report the failed trial with the smallest input."""

        def count_entries(trial_index: int) -> int:
            arguments = self.build_arguments(trial_index, scope)
            return sum(getattr(argument, "size", 1) for argument in arguments)

        if find_rounded_decimals(outcomes, expected) is not None:
            return create_mistake_verdict("Your function rounds its result. Return it unrounded.")
        # An edge case is reported only when the ordinary trials pass: it would mislead otherwise.
        ordinary_trials = [index for index in failed_trials if index < len(self.trials)]
        trial_index = min(ordinary_trials or failed_trials, key=count_entries)
        verdict = super().diagnose_outcomes(outcomes, expected, [trial_index], scope)
        if ordinary_trials:
            return verdict
        advice = self.edge_cases[self.calls[trial_index]]
        return Verdict("wrong", f"{verdict.message} {advice}", advice)

    def explain_fault(self, fault: Fault, prefix: str) -> Verdict:
        if find_remedy(fault.detail) == POWER:  # NumPy's own message would not help a beginner
            return create_mistake_verdict(POWER)
        if fault.kind in TRIAL_INDEPENDENT_FAULTS:
            prefix = ""
        return super().explain_fault(fault, prefix)

    def explain_difference(self, actual: Any, expected: Any, trial_description: str) -> Verdict:
        digits = 7 if format_value(actual) != format_value(expected) else 16
        actual_text = format_code_span(format_value(actual, digits))
        expected_text = format_code_span(format_value(expected, digits))
        return Verdict(
            "wrong",
            f"{trial_description} your function returns {actual_text}, "
            f"but the right value is {expected_text}.",
        )
