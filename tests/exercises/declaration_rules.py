"""The rules that every declaration must meet, in a lesson or in the manual."""

import itertools

from lsq_helpers import check
from lsq_helpers.exercises import Choice, Counterexample, Number
from lsq_helpers.exercises.snippets import dedent_source, run_snippet

ARBITRARY_NUMBER = 123.456


def evaluate_snippet(snippet, exercise):
    return run_snippet(snippet, exercise.run_solution(exercise.build_scope()))


def check_snippet(snippet, exercise):
    return check(exercise, evaluate_snippet(snippet, exercise))


def expand_wildcards(mistake, exercise):
    """Return the answers that the value `mistake` stands for, with each `...` filled in."""
    if isinstance(exercise, Number) and isinstance(mistake, tuple):
        return [[ARBITRARY_NUMBER if part is ... else part for part in mistake]]
    if isinstance(exercise, Choice) and isinstance(mistake, tuple) and ... in mistake:
        pairs = zip(mistake, exercise.label_lists, strict=True)
        return itertools.product(*(labels if part is ... else [part] for part, labels in pairs))
    return [mistake]


def assert_valid_declaration(exercise):
    for snippet in ["answer", *exercise.also_right]:
        result = check_snippet(snippet, exercise)
        assert result.passed, f"{snippet} should pass: {result.message}"
    assert check(exercise, ...).verdict.status == "unanswered"
    if exercise.starter:
        assert check_snippet(exercise.starter, exercise).verdict.status == "unanswered"

    for snippet, expected_message in exercise.mistakes.items():
        answers = expand_wildcards(evaluate_snippet(snippet, exercise), exercise)
        messages = [check(exercise, answer).message for answer in answers]
        assert dedent_source(expected_message) in messages, f"{snippet} got {messages}"
    assert len(set(exercise.mistakes.values())) == len(exercise.mistakes), "duplicate message"

    messages = []
    for snippet in exercise.also_wrong:
        result = check_snippet(snippet, exercise)
        assert result.verdict.status == "wrong", f"{snippet} should fail"
        messages.append(result.message)
    for condition, message in getattr(exercise, "conditions", {}).items():
        assert dedent_source(message) in messages, f"no also_wrong entry fails {condition} first"

    assert exercise.mistakes or isinstance(exercise, Counterexample), "mistakes is empty"
    assert 2 <= len(exercise.hints) <= 3, "hints must have two or three entries"
    assert exercise.explanation.strip(), "explanation is empty"
