"""The value that lsq.check returns, and its display in a notebook."""

from dataclasses import dataclass

from .exercise import Exercise
from .snippets import dedent_source
from .verdict import Verdict

HEADINGS = {"right": "✓ Correct.", "wrong": "✗ Not yet.", "unanswered": "○ Not answered yet."}


@dataclass(frozen=True, repr=False)
class Result:
    """A verdict on one answer. A notebook shows it with the hints and the solution collapsed.

    Attributes
    ----------
    passed : bool
        Whether the answer is right. It is also the truth value of the result.
    message : str
        The feedback, in Markdown.

    Examples
    --------
    >>> result = lsq.check("attenuated_slope", 1.6)
    >>> result.passed, result.message
    (True, 'Correct.')
    """

    exercise: Exercise
    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.verdict.status == "right"

    @property
    def message(self) -> str:
        return dedent_source(self.verdict.message) or "Correct."

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{HEADINGS[self.verdict.status]} {dedent_source(self.verdict.message)}".strip()

    def _repr_markdown_(self) -> str:
        heading = HEADINGS[self.verdict.status]
        blocks = [f"**{heading}** {dedent_source(self.verdict.message)}".strip()]
        if not self.passed:
            for number, hint in enumerate(self.exercise.hints, start=1):
                blocks.append(format_details(f"Hint {number}", dedent_source(hint)))
        blocks.append(format_details("Worked solution", format_solution(self.exercise)))
        return "\n\n".join(blocks)


def format_solution(exercise: Exercise) -> str:
    """Return the explanation and the solution's code as Markdown."""
    explanation = dedent_source(exercise.explanation)
    if not exercise.solution:
        return explanation
    return f"{explanation}\n\n```python\n{dedent_source(exercise.solution)}\n```"


def format_details(summary: str, markdown: str) -> str:
    """Return a collapsed <details> element. The blank lines make its content Markdown again."""
    return f"<details>\n<summary>{summary}</summary>\n\n{markdown}\n\n</details>"
