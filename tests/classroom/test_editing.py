"""A grade equals what a clean rerun earns, or the answer is held. The kernel is real."""

from collections import Counter

import pytest

from lsq_helpers.classroom.grading.scoring import describe_expected_value
from lsq_helpers.classroom.records import format_outcomes
from lsq_helpers.classroom.schema import RECORD_MEDIA_TYPE
from tests.classroom.editing import ASSIGNMENT, Session, check_history, start_kernel

pytestmark = pytest.mark.slow

HISTORY_COUNT = 25
WORKING = ["total = data.sum()", "mean = total / 4"]


@pytest.fixture(scope="module")
def client():
    with start_kernel() as client:
        yield client


@pytest.fixture
def session(client):
    answers = {"average": "average = mean", "double": "double = lambda x: 2 * x"}
    session = Session(client, answers, WORKING)
    session.run_all()
    return session


def get_review_reasons(session):
    return {
        name: answer.review_reason
        for name, answer in session.read_answers().items()
        if answer.review_reason
    }


def run_finish(session):
    session.run(session.code_cells[-1])
    return session.code_cells[-1].outputs[-1].data["text/markdown"]


def test_random_histories_match_a_clean_rerun(client):
    counts = sum((check_history(client, seed) for seed in range(HISTORY_COUNT)), Counter())
    assert 0 < counts["held"] < counts["answers"]


def test_skipped_working_cell_holds_answer_until_it_is_rerun(session):
    first, second = session.working
    first.source = "total = data.sum() + 1"
    session.run(first, session.answer_cells["average"])
    assert get_review_reasons(session) == {"average": "stale"}
    message = run_finish(session)
    assert "`average`" in message and "`double`" not in message
    session.run(second, session.answer_cells["average"])
    assert get_review_reasons(session) == {}
    assert "`average`" not in run_finish(session)


def test_id_typed_last_holds_answer_whose_working_was_skipped(session):
    session.code_cells[0].source = 'STUDENT_ID = "s002"'
    session.run(*(cell for cell in session.code_cells if cell not in session.working))
    assert get_review_reasons(session) == {"average": "stale"}
    assert "`average`" in run_finish(session)


def test_undone_variant_is_held_with_values_and_changed_cell(session):
    cell = session.working[1]
    cell.source = "mean = total / 2"
    session.run(cell, session.answer_cells["average"])
    cell.source = WORKING[1]
    session.run(cell)
    answer = session.read_answers()["average"]
    assert answer.review_reason == "stale"
    assert [changed.source for changed in answer.changed_cells] == [WORKING[1]]
    assert answer.executed_source == "mean = total / 2"
    numbers = ASSIGNMENT.generate_data("s001")
    expected_value = describe_expected_value(ASSIGNMENT.problems[0], numbers)
    values = [format_outcomes(answer.recorded_outcomes), expected_value]
    mean = numbers["data"].mean()
    assert [float(value.strip("`")) for value in values] == pytest.approx([2 * mean, mean])
    assert "`average`" in run_finish(session)


@pytest.mark.parametrize("offset", [0, 1], ids=["deleted", "below the answer"])
def test_correcting_cell_outside_the_saved_order_holds_answer(session, offset):
    cell = session.insert_cell("mean = 0", offset)
    session.run(cell, session.answer_cells["average"])
    if offset == 0:
        session.notebook.cells.remove(cell)
    assert get_review_reasons(session) == {"average": "stale"}
    assert "`average`" in run_finish(session)


def test_correcting_cell_that_never_ran_holds_answer(session):
    session.insert_cell("mean = round(mean)")
    assert get_review_reasons(session) == {"average": "stale"}


def test_lost_execution_counts_hide_no_edit(session):
    for cell in session.code_cells:
        cell.execution_count = None
    assert get_review_reasons(session) == {}
    session.working[0].source = "total = 1"
    assert get_review_reasons(session) == {"average": "stale"}


def test_comments_layout_and_unrelated_cells_hold_nothing(session):
    session.working[0].source = "total = (\n    data.sum()  # checked\n)\nprint(total)"
    session.answer_cells["average"].source += "  # done"
    session.insert_cell("%matplotlib inline\nother = np.append(data, 1)")
    assert get_review_reasons(session) == {}


def test_fixed_error_and_second_run_all_hold_nothing(session):
    cell = session.working[1]
    cell.source = "mean = totl / 4"
    session.run_all()
    cell.source = WORKING[1]
    session.run_all()
    assert get_review_reasons(session) == {}
    assert "Still to do" not in run_finish(session)


def test_values_pasted_into_a_record_are_held(session):
    cell = session.answer_cells["average"]
    outcomes = cell.outputs[-1].data[RECORD_MEDIA_TYPE]["outcomes"]
    cell.source = cell.source.replace("= mean", "= ...")
    session.run(cell)
    cell.outputs[-1].data[RECORD_MEDIA_TYPE]["outcomes"] = outcomes
    assert get_review_reasons(session) == {"average": "damaged"}
