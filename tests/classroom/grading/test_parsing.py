"""One notebook's answers are graded or held with a reason, and never silently get 0."""

import nbformat
import pytest

from lsq_helpers.classroom.example import run_notebook
from lsq_helpers.classroom.grading.statuses import Status
from lsq_helpers.classroom.schema import RECORD_MEDIA_TYPE, compute_checksum, hash_source
from tests.classroom.solving import (
    FULL_POINTS,
    create_notebook,
    find_cell,
    get_points,
    insert_code_cells,
    parse_notebook,
)


@pytest.fixture
def notebook(shell):
    return run_notebook(create_notebook(), shell)


def get_record(notebook, name):
    return find_cell(notebook, f'record("{name}"').outputs[-1].data[RECORD_MEDIA_TYPE]


def test_edited_answer_is_stale_but_trailing_whitespace_is_ignored(notebook):
    find_cell(notebook, "np.mean").source += "\naverage = 0"
    cell = find_cell(notebook, "def squares")
    cell.source = cell.source.replace("\n", " \r\n") + "\n"
    assert get_points(notebook) == FULL_POINTS | {"average": Status.STALE}


def test_top_to_bottom_run_is_graded_without_analysis(shell, monkeypatch):
    run_notebook(create_notebook("s002"), shell)
    notebook = run_notebook(create_notebook(), shell)
    monkeypatch.setattr("lsq_helpers.classroom.dataflow.MAX_REPLAY_STEPS", 0)
    assert get_points(notebook) == FULL_POINTS
    notebook.cells[1].source += "  # a comment"
    assert get_points(notebook) == dict.fromkeys(FULL_POINTS, Status.STALE)


def test_edited_id_makes_every_answer_stale(notebook):
    notebook.cells[1].source = "STUDENT_ID = 's002'"
    assert parse_notebook(notebook).student_id == "s002"
    assert get_points(notebook) == dict.fromkeys(FULL_POINTS, Status.STALE)


@pytest.mark.parametrize(
    ("working", "expression", "expected"),
    [
        (["mine = data.mean() + 0"], "mine", Status.STALE),
        (["mine = data.mean()", "other = 1 + 0"], "mine", 1),
        (["first = data.mean() + 0", "%time pass\nmine = first"], "mine", Status.STALE),
        (["average = data.mean() + 0"], "round(average, 2)", Status.STALE),
        (["average = 5 + 0"], "data.mean()", 1),
        (["mine = 5 + 0", "mine = data.mean()"], "mine", 1),
        (["s = 0", "for v in data:\n    s += v + 0"], "s / len(data)", Status.STALE),
        (["s = []", "s.append(data.mean() + 0)"], "s[0]", Status.STALE),
        (["s = [1]", "s[0] = data.mean() + 0"], "s[0]", Status.STALE),
        (["k = 1 + 0", "def f(v):\n    return k * v.mean()"], "f(data)", Status.STALE),
        (["v = 1 + 0", "def f(v):\n    return v.mean()"], "f(data)", 1),
        (["v = 1 + 0"], "sum(v for v in data) / len(data)", 1),
    ],
)
@pytest.mark.parametrize("record_version", [1, 2])
def test_edited_working_makes_only_its_dependents_stale(
    shell, working, expression, expected, record_version
):
    notebook = create_notebook(average=f"average = {expression}")
    insert_code_cells(notebook, "average", working)
    run_notebook(notebook, shell)
    if record_version == 1:
        convert_record_to_version_1(notebook, "average")
    edited_cell = find_cell(notebook, " + 0")
    edited_cell.source = edited_cell.source.replace(" + 0", " + 1")
    assert get_points(notebook)["average"] == expected


def convert_record_to_version_1(notebook, name):
    cell = find_cell(notebook, f'record("{name}"')
    earlier_cells = notebook.cells[: notebook.cells.index(cell)]
    earlier_hashes = " ".join(hash_source(earlier.source) for earlier in earlier_cells)
    get_record(notebook, name).update(
        version=1, source=hash_source(cell.source), earlier=earlier_hashes
    )


def test_changed_cell_is_the_edited_one_and_not_a_new_dependency(shell):
    notebook = create_notebook(average="average = total / 3")
    insert_code_cells(notebook, "average", ["total = 3703.5"])
    find_cell(run_notebook(notebook, shell), "3703.5").source = "total = sum(data)"
    answer = parse_notebook(notebook).answers["average"]
    assert [cell.source for cell in answer.changed_cells] == ["total = sum(data)"]
    assert (answer.executed_source, answer.recorded_outcomes) == ("total = 3703.5", [1234.5])


@pytest.mark.parametrize(
    ("source", "expected"), [("average = data.mean()", Status.MISPLACED), ("x = 1", 0)]
)
def test_blank_answer_is_held_if_another_cell_assigns_its_name(shell, source, expected):
    notebook = create_notebook(average="average = ...")
    insert_code_cells(notebook, "average", [source], offset=1)
    assert get_points(run_notebook(notebook, shell))["average"] == expected


def test_written_answer_includes_cells_on_both_sides_of_its_prompt():
    notebook = create_notebook(why="Second step.")
    index = notebook.cells.index(find_cell(notebook, "<!-- written"))
    notebook.cells.insert(index, nbformat.v4.new_markdown_cell("First step."))
    notebook.cells[-1].source += "\n# Third step."
    cells = parse_notebook(notebook).answers["why"].cells
    assert [cell.source for cell in cells] == ["First step.", "Second step.", "# Third step."]


@pytest.mark.parametrize("cell_type", ["markdown", "raw"])
def test_answer_cell_turned_into_text_is_held_and_is_not_the_proof(shell, cell_type):
    notebook = run_notebook(create_notebook(why=""), shell)
    cell = find_cell(notebook, 'record("average"')
    cell.update(cell_type=cell_type, outputs=[])
    answers = parse_notebook(notebook).answers
    assert answers["average"].review_reason == Status.NOT_CODE
    assert [each.source for each in answers["average"].cells] == [cell.source]
    assert answers["why"].cells == []


def test_unquoted_id_is_graded_on_the_value_that_python_computed(shell):
    notebook = create_notebook()
    notebook.cells[1].source = "STUDENT_ID = 2021-1234"
    run_notebook(notebook, shell)
    assert "quotation marks" in notebook.cells[2].outputs[0].data["text/plain"]
    assert parse_notebook(notebook).student_id == "787"
    assert get_points(notebook) == FULL_POINTS


def test_deleted_answer_cell_and_prompt_are_held(notebook):
    for text in ("def squares", "<!-- written"):
        notebook.cells.remove(find_cell(notebook, text))
    assert get_points(notebook) == FULL_POINTS | {"squares": Status.DELETED}
    assert parse_notebook(notebook).answers["why"].review_reason == Status.DELETED


@pytest.mark.parametrize(
    ("expression", "expected"),
    [("...", 1), ("round(data.mean(), 2)", 1), ("7", Status.DUPLICATED)],
)
def test_duplicated_cell_is_graded_only_if_the_copies_agree(shell, expression, expected):
    notebook = create_notebook()
    source = f'average = {expression}\nhomework.record("average", average)'
    notebook.cells.append(nbformat.v4.new_code_cell(source))
    assert get_points(run_notebook(notebook, shell))["average"] == expected


def test_forged_verdict_and_relabelled_record_earn_nothing(notebook):
    notebook.cells[1].source = 'STUDENT_ID = "s002"'
    for name in FULL_POINTS:
        record = get_record(notebook, name)
        record.update(student="s002", passed=True, score=99, status="right")
        record["executions"][0][0] = notebook.cells[1].source
        record["checksum"] = compute_checksum(record)
    assert get_points(notebook) == dict.fromkeys(FULL_POINTS, 0) | {"negative": 16}


def test_version_1_record_with_values_under_a_placeholder_is_held(shell):
    notebook = run_notebook(create_notebook(average="average = ..."), shell)
    convert_record_to_version_1(notebook, "average")
    get_record(notebook, "average")["outcomes"] = [43.37]
    assert get_points(notebook)["average"] == Status.DAMAGED


def test_grading_executes_no_code_from_the_submission(notebook, tmp_path):
    marker_path = tmp_path / "executed"
    source = f"open({str(marker_path)!r}, 'w')"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(source))
    for name in FULL_POINTS:
        record = get_record(notebook, name)
        outcome = {"fault": "condition", "detail": source} if name == "derivative" else source
        record["outcomes"] = [outcome] * len(record["outcomes"])
        record["checksum"] = compute_checksum(record)
    assert get_points(notebook) == dict.fromkeys(FULL_POINTS, 0)
    assert not marker_path.exists()
