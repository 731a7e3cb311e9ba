"""The base class of all exercises: the declared fields, and the order of the diagnoses.

Checking has two steps. `observe_answer` turns an answer into one outcome for each trial, and
needs no solution. `judge_outcomes` sees only those outcomes. lsq.check does both; for homework
the handout observes and the grader judges.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from .execution import AnswerTimeout, call_with_timeout, suppress_numeric_warnings
from .faults import Fault, format_code_span
from .placeholders import PLACEHOLDER_PATTERN, STATEMENT_KEY, fill_placeholders
from .snippets import Scope, find_last_expression, run_snippet
from .tolerance import Tolerance
from .values import (
    describe_shape,
    flatten_answer,
    has_placeholder,
    is_undefined,
    negate_value,
    swap_pair,
)
from .verdict import RIGHT, UNANSWERED, Verdict, create_mistake_verdict


@dataclass(frozen=True)
class Exercise:
    """The fields that every kind of exercise has. All code is text, and runs only when needed.

    Parameters
    ----------
    name
        The name passed to `lsq.check`, unique in the course.
    given
        Code for the names that the solution takes from the notebook. It is not shown.
    solution
        Code that replaces the cell's placeholders. It is shown to the student.
    answer
        The expression that is checked, such as "a, b". The default is the solution's last value.
    explanation
        The worked solution, in Markdown.
    hints
        Two or three hints, in Markdown.
    mistakes
        Maps the code of each wrong answer to its message.
    starter
        The faulty code that a "fix the bug" cell starts with.
    also_right, also_wrong
        Further answers, for the tests.
    trial_version
        1 for an assignment stored in format version 1, which keeps its trials and tolerances.
    """

    name: str
    _: KW_ONLY
    given: str = ""
    solution: str = ""
    answer: str = ""
    explanation: str = ""
    hints: Sequence[str] = ()
    mistakes: Mapping[str, str] = field(default_factory=dict)
    starter: str = ""
    also_right: Sequence[str] = ()
    also_wrong: Sequence[str] = ()
    trial_version: int = 2

    @property
    def tolerance(self) -> Tolerance:
        return Tolerance()

    @property
    def part_names(self) -> list[str]:
        """The names of the answer's parts, such as a and b."""
        expression = self.answer or find_last_expression(self.solution)
        return [name.strip() for name in expression.strip("()").split(",")]

    def build_scope(self, data: Scope | None = None) -> Scope:
        """Return the names that the question provides: `data`, and those that `given` defines."""
        scope = dict(data or {})
        run_snippet(self.given, scope)
        return scope

    def run_solution(self, scope: Scope) -> Scope:
        """Return a copy of `scope` after the solution has run, with its value under "answer"."""
        scope = dict(scope)
        value = run_snippet(self.solution, scope)
        scope["answer"] = run_snippet(self.answer, scope) if self.answer else value
        return scope

    def check_answer(self, answer: object, data: Scope | None = None) -> Verdict:
        """Observe and judge `answer`. `data` holds the drawn numbers, if the exercise has any."""
        if has_placeholder(answer):  # before anything is computed or imported
            return UNANSWERED
        with suppress_numeric_warnings():
            scope = self.build_scope(data)
            return self.judge_outcomes(self.observe_answer(answer, scope), scope)

    def observe_answer(self, answer: object, scope: Scope) -> list[Any]:
        """Return the outcome of each trial: a normalized value or a Fault."""
        try:
            outcomes: list[Any] = call_with_timeout(self.observe_reference, answer, scope)
        except AnswerTimeout:
            return [Fault("timeout")] * self.trial_count
        return outcomes

    def observe_reference(self, answer: object, scope: Scope) -> list[Any]:
        """`observe_answer` without the timeout, for a declaration's own solution and mistakes."""
        try:
            if any(item is ... for item in flatten_answer(answer)):
                raise Fault("blank")
            return self.compute_outcomes(answer, scope)
        except Fault as fault:
            return [fault] * self.trial_count

    def judge_outcomes(self, outcomes: list[Any], scope: Scope) -> Verdict:
        """Compare `outcomes` with those of the solution, the starter and each mistake."""
        if Fault("blank") in outcomes:
            return UNANSWERED
        solution_scope = self.run_solution(scope)
        expected = self.observe_reference(solution_scope["answer"], scope)
        for outcome in expected:
            if isinstance(outcome, Fault):
                raise ValueError(f"The solution of {self.name!r} fails. {outcome.message}")
        failed_trials = self.find_failed_trials(outcomes, expected)
        if not failed_trials:
            return RIGHT

        def matches_snippet(snippet: str) -> bool:
            return self.matches_mistake(outcomes, run_snippet(snippet, dict(solution_scope)), scope)

        if self.starter and matches_snippet(self.starter):
            message = "This still does what the starting code does."
            trial_description = self.describe_trial(failed_trials[0], solution_scope)
            if trial_description:
                message += f" {trial_description} it goes wrong."
            return Verdict("unanswered", message)
        for snippet, message in self.mistakes.items():
            if matches_snippet(snippet):
                return self.explain_mistake(message, solution_scope)
        return self.diagnose_outcomes(outcomes, expected, failed_trials, solution_scope)

    def diagnose_outcomes(
        self, outcomes: list[Any], expected: list[Any], failed_trials: list[int], scope: Scope
    ) -> Verdict:
        """Explain outcomes that match no declared mistake. `scope` is that of `run_solution`."""
        trial_index = failed_trials[0]
        actual_value, expected_value = outcomes[trial_index], expected[trial_index]
        trial_description = self.describe_trial(trial_index, scope)
        prefix = f"{trial_description} there is a problem. " if trial_description else ""
        if isinstance(actual_value, Fault):
            return self.explain_fault(actual_value, prefix)
        actual_shape, expected_shape = describe_shape(actual_value), describe_shape(expected_value)
        if actual_shape != expected_shape:
            message = f"{prefix}The answer should be {expected_shape}, but yours is {actual_shape}."
            return Verdict("wrong", message, "The answer has the wrong shape.")
        if is_undefined(actual_value) and not is_undefined(expected_value):
            cause = "The value is NaN or infinite."
            remedy = "Look for a division by zero, or the root or logarithm of a negative number."
            return Verdict("wrong", f"{prefix}{cause} {remedy}", cause)
        if self.tolerance.is_match_on_all_trials(outcomes, list(map(negate_value, expected))):
            return create_mistake_verdict(
                "The size is right but the sign is not. Look for a lost minus."
            )
        if self.tolerance.is_match_on_all_trials(outcomes, list(map(swap_pair, expected))):
            return create_mistake_verdict("The two parts are right, but in the wrong order.")
        return self.explain_difference(actual_value, expected_value, trial_description)

    def explain_mistake(self, message: str, scope: Scope) -> Verdict:
        """Return the verdict for a declared mistake. A template's cause omits the drawn numbers."""
        if STATEMENT_KEY not in scope:
            return create_mistake_verdict(message)
        cause = PLACEHOLDER_PATTERN.sub("…", message)
        return Verdict("wrong", fill_placeholders(message, scope), cause)

    def explain_fault(self, fault: Fault, prefix: str) -> Verdict:
        return Verdict("wrong", prefix + fault.message, Fault(fault.kind, "…").message)

    def describe_correct_parts(self, actual: Any, expected: Any) -> str:
        """Return a sentence that names the correct parts, or "" if there are none."""
        if not isinstance(expected, list) or len(expected) != len(self.part_names):
            return ""
        correct: list[str] = []
        incorrect: list[str] = []
        for name, actual_part, expected_part in zip(self.part_names, actual, expected, strict=True):
            names = correct if self.tolerance.is_match(actual_part, expected_part) else incorrect
            names.append(format_code_span(name))
        if not correct:
            return ""
        return f"You have {', '.join(correct)} right, but not {', '.join(incorrect)}."

    # Each subclass implements or overrides what follows.

    @property
    def trial_count(self) -> int:
        return 1

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        """Return the outcome of each trial, or raise a Fault that applies to all of them."""
        raise NotImplementedError

    def find_failed_trials(self, outcomes: list[Any], expected: list[Any]) -> list[int]:
        """Return the indices of the trials on which `outcomes` differs from `expected`."""
        matches = map(self.tolerance.is_match, outcomes, expected, strict=True)
        return [trial_index for trial_index, is_match in enumerate(matches) if not is_match]

    def matches_mistake(self, outcomes: list[Any], mistake: Any, scope: Scope) -> bool:
        mistake_outcomes = self.observe_reference(mistake, scope)
        return self.tolerance.is_match_on_all_trials(outcomes, mistake_outcomes)

    def describe_trial(self, trial_index: int, scope: Scope) -> str:
        """Return the start of a sentence about one trial, such as "On `variance([1, 3])`"."""
        return ""

    def explain_difference(self, actual: Any, expected: Any, trial_description: str) -> Verdict:
        raise NotImplementedError
