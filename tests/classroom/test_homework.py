"""The messages that a student sees in a handout."""

import pytest

from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import run_notebook
from lsq_helpers.classroom.schema import RECORD_MEDIA_TYPE
from tests.classroom.solving import (
    ASSIGNMENT,
    CORRECT_ANSWERS,
    FULL_POINTS,
    create_notebook,
    find_cell,
    get_points,
    insert_code_cells,
)


def get_message(notebook, text):
    return find_cell(notebook, text).outputs[-1].data["text/markdown"]


def test_unanswered_handout_runs_and_lists_every_part(shell):
    notebook = run_notebook(build_handout(ASSIGNMENT), shell)
    assert get_message(notebook, 'record("squares"').startswith("**○")
    message = get_message(notebook, "finish()")
    assert [name for name in CORRECT_ANSWERS if f"`{name}`" not in message] == []
    assert " ID " in message


@pytest.mark.parametrize(
    ("name", "source", "expected_text"),
    [
        ("average", "average = 1, 2", "2 numbers"),
        ("average", "average = '3'", "'3'"),
        ("average", "average = np.nan", "NaN"),
        ("average", "average = (", "SyntaxError"),
        ("squares", "def squares(x):\n    return x[2]", "`squares([1, 2])`"),
        ("derivative", "derivative = sp.Symbol('q')", "`q`"),
        ("pair", "pair = len", "`function`"),
        ("negative", "negative = 'maybe'", "`yes`, `no`"),
    ],
)
def test_form_error_is_reported_by_record_and_finish(shell, name, source, expected_text):
    notebook = run_notebook(create_notebook(**{name: source}), shell)
    assert expected_text in get_message(notebook, f'record("{name}"')
    assert expected_text in get_message(notebook, "finish()")
    assert get_points(notebook) == FULL_POINTS | {name: 0}


def test_record_shows_the_value_but_not_whether_it_is_correct(shell):
    correct = run_notebook(create_notebook(), shell)
    wrong = run_notebook(create_notebook(average="average = 1"), shell)
    message = get_message(correct, 'record("average"')
    assert "`average` = `43.37`" in message
    assert message.replace("43.37", "1") == get_message(wrong, 'record("average"')
    assert get_message(correct, "finish()") == get_message(wrong, "finish()")


def test_working_cell_above_a_formula_can_use_its_symbols(shell):
    notebook = create_notebook(derivative="derivative = 2 * N * b - 2 * total")
    insert_code_cells(notebook, "derivative", ["total = sp.Sum(y[n], (n, 1, N))"])
    assert get_points(run_notebook(notebook, shell)) == FULL_POINTS


def test_mutating_the_data_does_not_change_the_trials(shell):
    notebook = create_notebook(average=CORRECT_ANSWERS["average"] + "\ndata *= 2")
    assert get_points(run_notebook(notebook, shell)) == FULL_POINTS


def test_record_stores_nothing_after_the_id_changes(shell):
    notebook = create_notebook()
    insert_code_cells(notebook, "average", ['STUDENT_ID = "s002"'])
    (output,) = find_cell(run_notebook(notebook, shell), 'record("average"').outputs
    assert RECORD_MEDIA_TYPE not in output.data
    assert " ID " in output.data["text/plain"]


def test_finish_names_an_answer_with_outdated_working_without_cell_ids(shell, capsys):
    notebook = create_notebook(average="average = mean")
    insert_code_cells(notebook, "average", ["total = 0", "mean = total / 3"])
    run_notebook(notebook, shell)
    for source in ("total = data.sum()", find_cell(notebook, 'record("average"').source):
        shell.run_cell(source, store_history=True)
    capsys.readouterr()
    shell.run_cell("homework.finish()", store_history=True)
    message = capsys.readouterr().out
    assert [name for name in FULL_POINTS if f"`{name}`" in message] == ["average"]
