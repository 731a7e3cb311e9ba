"""An exercise answered by choosing among options: a prediction and its reason, or a faulty step."""

import numbers
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .exercise import Exercise
from .faults import Fault, format_code_span
from .snippets import Scope, run_snippet
from .verdict import Verdict, create_mistake_verdict

# Words that a student may copy from the statement along with an option.
FILLER_WORDS = {"and", "become", "becomes", "line", "option", "stay", "stays", "step", "the"}


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """An exercise whose answer is one label for each part, or all the labels that apply.

    Parameters
    ----------
    options
        The labels, separated by spaces; or a list of such strings, one for each part.
    several
        Whether the answer is all the options that apply.
    filler
        Further words of the statement that may accompany an option, such as "by 1.8".

    See `Exercise` for the other parameters.

    Examples
    --------
    >>> import lsq_helpers as lsq
    >>> step = Choice("step", options="1 2 3", solution="line = 2")
    >>> lsq.check(step, "line 2").passed
    True
    """

    options: str | Sequence[str]
    several: bool = False
    filler: str = ""

    @property
    def option_lists(self) -> list[list[str]]:
        """The options of each part, as declared."""
        parts = [self.options] if isinstance(self.options, str) else self.options
        return [part.split() for part in parts]

    @property
    def label_lists(self) -> list[list[str]]:
        """The options of each part, in lower case."""
        return [[option.casefold() for option in options] for options in self.option_lists]

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        valid_labels = {label for labels in self.label_lists for label in labels}
        ignored = FILLER_WORDS.union(parse_labels(self.filler)) - valid_labels
        chosen = [word for word in parse_labels(answer) if word not in ignored]
        label_lists = self.label_lists
        if self.several:
            if (
                len(chosen) == 1
                and chosen[0] not in valid_labels
                and set(chosen[0]) <= valid_labels
            ):
                chosen = list(chosen[0])  # letters without separators, as in "ACE"
            chosen = sorted(set(chosen))
            label_lists *= len(chosen)
        if len(chosen) != len(label_lists):
            raise Fault("option", ", ".join(chosen))
        for label, labels in zip(chosen, label_lists, strict=True):
            if label not in labels:
                raise Fault("option", label)
        return [chosen if len(self.label_lists) > 1 else ", ".join(chosen)]

    def matches_mistake(self, outcomes: list[Any], mistake: Any, scope: Scope) -> bool:
        """In a declared mistake, `...` stands for any choice in that part."""
        (chosen,) = outcomes
        if isinstance(chosen, list) and isinstance(mistake, tuple):
            pairs = zip(chosen, mistake, strict=False)
            return all(part is ... or [label] == parse_labels(part) for label, part in pairs)
        return super().matches_mistake(outcomes, mistake, scope)

    def explain_fault(self, fault: Fault, prefix: str) -> Verdict:
        if fault.kind != "option":
            return super().explain_fault(fault, prefix)
        lists = [", ".join(map(format_code_span, options)) for options in self.option_lists]
        quantifier = "any" if self.several else "one"
        return create_mistake_verdict(
            f"Choose {quantifier} of {' and then one of '.join(lists)}, with no other words."
        )

    def diagnose_outcomes(
        self, outcomes: list[Any], expected: list[Any], failed_trials: list[int], scope: Scope
    ) -> Verdict:
        if not self.several or isinstance(outcomes[0], Fault):
            return super().diagnose_outcomes(outcomes, expected, failed_trials, scope)
        chosen, correct = set(parse_labels(outcomes[0])), set(parse_labels(expected[0]))
        if not chosen:
            return create_mistake_verdict("At least one of the options belongs in the list.")
        if chosen < correct:
            return create_mistake_verdict(
                "Everything you chose belongs, but the list is not complete."
            )
        # A mistake that adds one option to the correct list explains any answer with that option.
        for snippet, message in self.mistakes.items():
            mistake = set(parse_labels(run_snippet(snippet, dict(scope))))
            if len(mistake - correct) == 1 and correct < mistake <= chosen | correct:
                return self.explain_mistake(message, scope)
        return create_mistake_verdict("At least one that you chose does not belong.")

    def explain_difference(self, actual: Any, expected: Any, trial_description: str) -> Verdict:
        default = "That is not the right choice. Test it on a small example."
        return Verdict("wrong", self.describe_correct_parts(actual, expected) or default)


def parse_labels(answer: Any) -> list[str]:
    """Return lower-case labels, so that "B", "(b)" and "b" are equal, as are 3 and "3"."""
    if isinstance(answer, list | tuple | set | frozenset | np.ndarray):
        items = answer.ravel() if isinstance(answer, np.ndarray) else answer
        return [label for item in items for label in parse_labels(item)]
    if isinstance(answer, numbers.Real) and not isinstance(answer, bool):
        return [f"{float(answer):g}"]
    words = (word.strip("().") for word in re.split(r"[,\s]+", str(answer).casefold()))
    return [word for word in words if word]
