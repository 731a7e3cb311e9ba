"""A practice template: a `Data` declaration, an exercise and a statement with placeholders."""

import functools
import random
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from .choice import Choice
from .data import Data
from .execution import suppress_numeric_warnings
from .faults import format_code_span
from .formula import Formula
from .number import Number
from .placeholders import STATEMENT_KEY, fill_placeholders, format_decimal
from .result import Result
from .snippets import Scope, dedent_source, run_snippet
from .template_scope import MAX_ATTEMPTS, draw_values
from .typed_answer import parse_typed_answer
from .values import flatten_value, is_undefined
from .verdict import Verdict

SEED_COUNT = 2**31


@dataclass(frozen=True)
class Template:
    """A problem that draws new numbers each time.

    Parameters
    ----------
    data
        Draws the values, which the exercise's snippets and all placeholders can read.
    exercise
        A Number, a Choice or a Formula. Its messages, hints and explanation may hold
        placeholders, which can also read the solution's names. A mistake whose value is None
        does not apply to that draw.
    statement
        Markdown with `<<expression>>` placeholders.
    labels
        The Markdown label of each part's answer box.

    Examples
    --------
    >>> template = Template(
    ...     Data("x", "x = draw_integers(1, 9, 2)"),
    ...     Number("mean_of_two", solution="mean = sum(x) / 2", mistakes={"sum(x)": "Halve it."}),
    ...     statement="Find the mean of <<x>>.",
    ...     labels=["mean"],
    ... )
    >>> problem = template.draw_problem(seed=1)
    >>> problem.check(problem.answer).passed
    True
    """

    data: Data
    exercise: Number | Choice | Formula
    _: KW_ONLY
    statement: str
    labels: Sequence[str]

    @property
    def name(self) -> str:
        return self.exercise.name

    @property
    def full_statement(self) -> str:
        """The statement, followed by the rounding that the exercise requires."""
        statement = dedent_source(self.statement)
        if isinstance(self.exercise, Number) and self.exercise.rounding:
            return f"{statement}\n\nRound to {self.exercise.rounding}."
        return statement

    def draw_problem(self, seed: int | str | None = None) -> PracticeProblem:
        """Return a problem on which every mistake differs from the answer and from the others."""
        return PracticeProblem(self, self.draw_valid_values(random.Random(seed))[1])

    def draw_valid_values(self, generator: random.Random) -> tuple[int, Scope]:
        """Return a seed for `draw_values` that is not degenerate, and the values that it gives."""
        for _ in range(MAX_ATTEMPTS):
            seed = int(generator.random() * SEED_COUNT)  # only random() has a frozen stream
            values = draw_values(self.data.names, self.data.code, self.full_statement, seed)
            if self.has_distinct_outcomes(values):
                return seed, values
        raise ValueError(
            f"No draw of the template {self.name!r} distinguishes all its mistakes. "
            "Remove the mistake that equals the answer or another mistake."
        )

    def has_distinct_outcomes(self, values: Scope) -> bool:
        exercise = self.exercise
        is_match = exercise.tolerance.is_match_on_all_trials
        with suppress_numeric_warnings():
            scope = exercise.run_solution(exercise.build_scope(values))
            seen_outcomes: list[list[Any]] = []
            for snippet in ["answer", *exercise.mistakes]:
                answer = run_snippet(snippet, dict(scope))
                if answer is None:
                    continue
                outcomes = exercise.observe_reference(answer, scope)
                if is_undefined(outcomes) or any(is_match(outcomes, o) for o in seen_outcomes):
                    return False
                seen_outcomes.append(outcomes)
        return True


class PracticeProblem:
    """One draw of a template.

    Attributes
    ----------
    name : str
        The template's name.
    statement, solution : str
        The question and its worked solution, in Markdown.
    hints, labels : list of str
        The hints, and the label of each part of the answer, in Markdown.
    answer
        The right answer; a tuple if it has several parts.
    """

    def __init__(self, template: Template, values: Scope) -> None:
        self.name = template.name
        self.values = values
        self.statement: str = values[STATEMENT_KEY]
        exercise = template.exercise
        scope = exercise.run_solution(exercise.build_scope(values))
        self.answer = scope["answer"]
        self.labels = [fill_placeholders(label, scope) for label in template.labels]
        self.hints = [fill_placeholders(hint, scope) for hint in exercise.hints]
        self.exercise = exercise
        self._solution_scope = scope

    @functools.cached_property
    def solution(self) -> str:
        explanation = fill_placeholders(self.exercise.explanation, self._solution_scope)
        return f"{explanation}\n\n**Answer:** {self.format_answer(self.answer)}."

    def format_mistakes(self) -> str:
        """Return a Markdown list of the answer that each usual mistake gives, with its message."""
        items = []
        for snippet, message in self.exercise.mistakes.items():
            answer = run_snippet(snippet, dict(self._solution_scope))
            if answer is not None:
                message = " ".join(fill_placeholders(message, self._solution_scope).split())
                items.append(f"- If {self.format_answer(answer)}: {message}")
        return "\n".join(items)

    def format_answer(self, answer: Any) -> str:
        """Return each part's label and value, rounded as the statement asks, in Markdown."""
        exercise = self.exercise
        if isinstance(exercise, Choice):
            return str(answer)
        parts = answer if len(self.labels) > 1 else [answer]
        if isinstance(exercise, Formula):
            from sympy import latex, nsimplify

            texts = [latex(nsimplify(part, rational=True)) for part in parts]
        else:
            (value,) = exercise.compute_outcomes(parts, {})
            texts = [format_rounded(part, exercise) for part in flatten_value(value)]
        pairs = zip(self.labels, texts, strict=True)
        return "; ".join(f"{label} = ${text}$" for label, text in pairs)

    def check(self, answer: object) -> Result:
        """Check `answer`: values as for `lsq.check`, or typed text such as "3/7" for each part."""
        try:
            answer = parse_typed_answer(answer, self.exercise)
        except ValueError as error:
            verdict = Verdict("unanswered", str(error))
        else:
            verdict = self.exercise.check_answer(answer, self.values)
            # The student sees each part's label, and never its variable.
            message = verdict.message
            if len(self.labels) > 1 and not verdict.cause:
                for name, label in zip(self.exercise.part_names, self.labels, strict=True):
                    message = message.replace(format_code_span(name), label)
            verdict = verdict._replace(message=message)
        shown = replace(self.exercise, hints=self.hints, explanation=self.solution, solution="")
        return Result(shown, verdict)

    def __repr__(self) -> str:
        return f"<Practice problem: {self.name}>"

    def _repr_markdown_(self) -> str:
        return f"{self.statement}\n\nAnswer with: {'; '.join(self.labels)}."


def format_rounded(value: float, exercise: Number) -> str:
    # A tie such as 0.125 is rounded away from zero, as by hand.
    value *= 1 + 1e-13
    if exercise.decimals is not None:
        return f"{value:z.{exercise.decimals}f}"
    if exercise.figures is not None:
        value = float(f"{value:.{exercise.figures}g}")
    return format_decimal(value)
