"""Drawing problems, the order in which a session sets them, and the log."""

import subprocess
import sys

import numpy as np
import pytest

import lsq_helpers as lsq
from lsq_helpers.lessons.registry import find_template
from lsq_helpers.study.practice import parse_lessons, select_templates
from lsq_helpers.study.practice_log import LOG_FILE_NAME, count_solved_templates, read_log
from lsq_helpers.study.practice_session import PracticeSession


@pytest.fixture
def session(tmp_path):
    return PracticeSession(select_templates(2), tmp_path)


def submit_answer(session, error=0):
    return session.check_answer([str(part + error) for part in np.ravel(session.problem.answer)])


def list_outcomes(session):
    return [entry.outcome for entry in read_log(session.directory)]


@pytest.mark.parametrize(
    ("lessons", "expected"),
    [(4, [4]), ("2-4", [2, 3, 4]), ("7, 2 – 3", [2, 3, 7]), (np.arange(1, 3), [1, 2])],
)
def test_lessons_are_parsed(lessons, expected):
    assert parse_lessons(lessons) == expected


@pytest.mark.parametrize("lessons", [0, 99, [], "5-2", "1,5-2", "two", 2.5, [2, "x"], ""])
def test_invalid_lessons_raise(lessons):
    with pytest.raises(ValueError, match="lessons is"):
        lsq.draw_problem(lessons)


def test_seed_repeats_a_problem_and_no_seed_varies_it():
    assert lsq.draw_problem(seed=7).statement == lsq.draw_problem(seed=np.int64(7)).statement
    assert len({lsq.draw_problem(4).statement for _ in range(20)}) > 10


def test_feedback_names_parts_by_their_labels():
    problem = find_template("gradient_of_the_error").draw_problem(seed=0)
    message = problem.check([problem.answer[0], 1000]).message
    assert all(label in message for label in problem.labels) and "by_a" not in message


def test_every_template_is_set_before_any_repeats(session):
    for _ in range(len(session.templates) - 1):
        assert submit_answer(session).passed
        session.draw_next_problem()
    assert sorted(session.shown_names) == sorted(session.templates)
    assert count_solved_templates(session.directory) == {2: len(session.templates) - 1}


def test_missed_template_returns_after_two_others_until_solved_at_once(session):
    missed_name = session.problem.name
    submit_answer(session, error=100)
    submit_answer(session, error=200)
    submit_answer(session)
    submit_answer(session)
    assert list_outcomes(session) == ["missed", "corrected"]
    for _ in range(3):
        session.draw_next_problem()
    assert session.shown_names.count(missed_name) == 2
    assert session.problem.name == missed_name and session.is_repeat
    submit_answer(session)
    assert session.find_missed_names() == []


def test_missed_template_opens_the_next_session(session, tmp_path):
    submit_answer(session, error=100)
    assert PracticeSession(select_templates(None), tmp_path).problem.name == session.problem.name


def test_answer_copied_from_the_solution_does_not_count(session):
    session.reveal_solution()
    assert submit_answer(session).passed
    assert list_outcomes(session) == ["missed"]
    assert count_solved_templates(session.directory) == {}


def test_unreadable_text_is_not_an_attempt(session):
    session.check_answer(["3 kg"] * len(session.problem.labels))
    submit_answer(session)
    assert list_outcomes(session) == ["solved"]


def test_damaged_log_lines_are_skipped_and_kept(tmp_path):
    damaged = b'[1]\n\xff\n{"lesson": 2, "templ'
    (tmp_path / LOG_FILE_NAME).write_bytes(damaged)
    submit_answer(PracticeSession(select_templates(2), tmp_path))
    assert count_solved_templates(tmp_path) == {2: 1}
    assert (tmp_path / LOG_FILE_NAME).read_bytes().startswith(damaged)


def test_unwritable_log_is_reported_and_practice_continues(tmp_path):
    session = PracticeSession(select_templates(2), tmp_path / "missing")
    assert submit_answer(session).passed
    assert LOG_FILE_NAME in session.log_warning and session.count_solved() == 1


def test_card_ignores_an_event_for_an_earlier_problem(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    card = lsq.start_practice(2)
    for _ in range(2):
        card.handle_event({"action": "next", "problem_number": 1})
    assert card.view_state["problem_number"] == 2
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_practice_imports_no_library_that_the_browser_lacks(tmp_path):
    code = """
import sys, lsq_helpers as lsq
from lsq_helpers.study.practice import select_templates
lsq.start_practice()
for _, template in select_templates(None):
    problem = template.draw_problem(0)
    assert problem.check(problem.answer) and problem.solution and problem.format_mistakes()
assert not {"matplotlib", "pandas", "scipy", "lsq_helpers.classroom"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=tmp_path)
