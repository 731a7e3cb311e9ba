"""Every practice template, on 500 seeds. For one lesson: add -k lesson04."""

import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

from lsq_helpers import exercises
from lsq_helpers.exercises import Choice, Formula
from lsq_helpers.exercises.placeholders import fill_placeholders
from lsq_helpers.exercises.snippets import run_snippet
from lsq_helpers.exercises.values import flatten_value, normalize_value
from lsq_helpers.lessons.registry import list_practice_lessons, load_templates
from tests.lessons.arithmetic import count_verified_equations

SEED_COUNT = 500
MIN_DISTINCT_STATEMENTS = 40
MAX_ANSWER_MAGNITUDE = 1e5
DEGENERATE_TEXT_PATTERN = re.compile(r"<<|\b(nan|inf|None)\b|np\.|array\(|[-+] -\d|\d\.\d{8}")
IMAGE_PATTERN = re.compile(r"\(data:[^)]*\)")

TEMPLATES = {
    f"lesson{number:02}-{template.name}": template
    for number in list_practice_lessons()
    for template in load_templates(number)
}
for_each_template = pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)


def get_displayed_answer(problem):
    """Return each part as the worked solution's last line gives it, as a student would type it."""
    last_line = problem.solution.rpartition("**Answer:** ")[2]
    if isinstance(problem.exercise, Choice):
        return last_line.removesuffix(".")
    return re.findall(r" = \$([^$]*)\$(?:;|\.$)", last_line)


def assert_valid_problem(problem):
    """Check one draw, and return the snippets of the mistakes that apply to it."""
    exercise = problem.exercise
    scope = exercise.run_solution(exercise.build_scope(problem.values))
    for snippet in ["answer", *exercise.also_right]:
        assert problem.check(run_snippet(snippet, dict(scope))).passed, snippet

    messages = {}
    for snippet, message in exercise.mistakes.items():
        mistake = run_snippet(snippet, dict(scope))
        if mistake is not None:
            result = problem.check(mistake)
            assert not result.passed, snippet
            assert result.message == fill_placeholders(message, scope), snippet
            messages[snippet] = result.message
    assert len(set(messages.values())) == len(messages) >= 2

    verified_count = count_verified_equations(problem.solution)
    assert verified_count > 0 or isinstance(exercise, Choice)
    if not isinstance(exercise, Formula):
        assert problem.check(get_displayed_answer(problem)).passed, problem.solution
    if not isinstance(exercise, Choice | Formula):
        assert max(map(abs, flatten_value(normalize_value(problem.answer)))) < MAX_ANSWER_MAGNITUDE
    texts = [problem.statement, problem.solution, *problem.hints, *messages.values()]
    for text in texts:
        assert not DEGENERATE_TEXT_PATTERN.search(IMAGE_PATTERN.sub("", text)), text
    return list(messages)


@pytest.mark.slow
@for_each_template
def test_template_is_valid_on_every_seed(template):
    statements, applied_mistakes = set(), set()
    for seed in range(SEED_COUNT):
        problem = template.draw_problem(seed)
        if problem.statement not in statements:
            applied_mistakes.update(assert_valid_problem(problem))
        statements.add(problem.statement)
    assert len(statements) >= MIN_DISTINCT_STATEMENTS
    assert applied_mistakes == set(template.exercise.mistakes)


@for_each_template
def test_template_has_hints_labels_and_an_independent_solution(template):
    exercise = template.exercise
    assert 2 <= len(exercise.hints) <= 3
    assert len(template.labels) == len(exercise.part_names)
    assert exercise.also_right
    assert_valid_problem(template.draw_problem(seed="quick"))


def test_every_lesson_has_templates_with_unique_names():
    counts = Counter(template.name for template in TEMPLATES.values())
    assert max(counts.values()) == 1
    assert len(counts) >= 45
    lessons = list_practice_lessons()
    assert lessons[0] == 1 and all(b == a + 1 for a, b in itertools.pairwise(lessons))


def test_manual_lists_every_template_and_its_example_is_valid():
    manual = (Path(__file__).parents[2] / "docs" / "practice.md").read_text(encoding="utf-8")
    assert [item.name for item in TEMPLATES.values() if f"`{item.name}`" not in manual] == []
    example = eval(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], vars(exercises).copy())
    assert_valid_problem(example.draw_problem(seed=0))


@pytest.mark.parametrize(
    "latex", [r"$\frac{6}{4} = 1.4$", r"$x = 2 \cdot (-3)^2 = -18$", r"$\sqrt{2} \approx 1.43$"]
)
def test_arithmetic_check_rejects_a_false_equation(latex):
    with pytest.raises(AssertionError):
        count_verified_equations(latex)
