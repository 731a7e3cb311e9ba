"""The Markdown display of a result."""

import re

from markdown_it import MarkdownIt

from lsq_helpers import check
from tests.exercises.examples import EXAMPLES

MEAN_SQUARE = EXAMPLES["mean_square"]


def test_exception_text_is_escaped():
    def raise_markup(r):
        raise ValueError("`\n\n<img src=x onerror=alert(1)> **bold** </details>")

    rendered = MarkdownIt().render(check(MEAN_SQUARE, raise_markup)._repr_markdown_())
    assert "&lt;img" in rendered and "<img" not in rendered and "<strong>bold" not in rendered


def test_hints_are_collapsed_and_displayed_solution_passes():
    rendered = check(MEAN_SQUARE, ...)._repr_markdown_()
    assert rendered.count("<details>") == 3 and "<details open" not in rendered
    scope = {}
    exec(re.search(r"```python\n(.*?)```", rendered, re.DOTALL)[1], scope)
    assert check(MEAN_SQUARE, scope["mean_square"]).passed
