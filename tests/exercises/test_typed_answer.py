"""Text typed into an answer box."""

import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import lsq_helpers as lsq
from lsq_helpers.exercises import Formula, Number
from lsq_helpers.exercises.typed_answer import parse_typed_answer
from lsq_helpers.lessons.registry import find_template

NUMBER = Number("value", solution="value = 1")
PAIR = Number("pair", solution="a, b = 1, 2")
FORMULA = Formula("line", symbols="x", solution="line = x")
x = sp.Symbol("x")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3/7", 3 / 7),
        ("0,43", 0.43),
        ("0,125", 0.125),
        ("1.2e-3", 0.0012),
        (" −2,5 ", -2.5),
        ("a = .5", 0.5),
        ("sqrt(9)", 3),
        ("1200", 1200),
    ],
)
def test_number_is_parsed(text, expected):
    assert parse_typed_answer(text, NUMBER) == expected


@pytest.mark.parametrize("text", ["2x + 1", "y = 2*x+1", "2(x + 0,5)", "(4x + 2)/2"])
def test_formula_is_parsed(text):
    assert sp.expand(parse_typed_answer(text, FORMULA)) == 2 * x + 1


@pytest.mark.parametrize("answer", ["1,5; 2", "1.5, 2", ["1,5", "2"], ("3/2", 2)])
def test_parts_are_parsed_separately(answer):
    assert parse_typed_answer(answer, PAIR) == [1.5, 2]


@pytest.mark.parametrize(
    ("text", "exercise", "expected_fragment"),
    [
        ("", NUMBER, "every box"),
        ("1,200", NUMBER, "thousands"),
        ("1 1/2", NUMBER, "space"),
        ("3 kg", NUMBER, "no unit"),
        ("1" * 201, NUMBER, "200 characters"),
        ("1/2x", FORMULA, "ambiguous"),
        ("2t + 1", FORMULA, "unknown"),
        ("9^9^9 x", FORMULA, "exponent"),
    ],
)
def test_unreadable_text_raises_with_its_cause(text, exercise, expected_fragment):
    with pytest.raises(ValueError, match=expected_fragment):
        parse_typed_answer(text, exercise)


@pytest.mark.parametrize("name", ["error_of_a_line", "line_from_moments"])
def test_typed_code_is_not_run_and_markup_stays_text(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    problem = find_template(name).draw_problem(seed=0)
    for text in ["open('created', 'w')", "`<img src=x>", "x: <img src=x>"]:
        result = problem.check(text)
        assert result.verdict.status == "unanswered"
        assert "<img" not in MarkdownIt().render(result._repr_markdown_())
    assert list(tmp_path.iterdir()) == []


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789,.+-*/^()ex= ", max_size=12), st.integers(0, 20))
def test_any_typed_text_gets_a_verdict_with_a_message(text, seed):
    problem = lsq.draw_problem(lessons=1, seed=seed)
    result = problem.check([text] * len(problem.labels))
    assert result.passed or result.verdict.message
