"""Contract tests: files that earlier releases wrote keep their data, trials and grades.

Never regenerate the files in tests/fixtures/released or tests/classroom/stored.
"""

import csv
import dataclasses
import json
import shutil
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.authoring.sets import locate_set, read_set
from lsq_helpers.classroom.authoring.validation import validate_problem
from lsq_helpers.classroom.example import fill_handout, run_notebook, write_attempt
from lsq_helpers.classroom.records import Record
from lsq_helpers.cli import main
from lsq_helpers.exercises.faults import FAULT_MESSAGES
from tests.classroom.solving import (
    ASSIGNMENT,
    FULL_POINTS,
    STORED_DIRECTORY,
    get_points,
    grade_notebook,
)

RELEASED_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "released"
RELEASED_SETS = ["class", "set2", "set3", "set4"]
VERSION_1_FAULT_CODES = (
    "blank,nothing,type,text,set,symbolic,complex,large,not callable,arguments,raises,cell,"
    "changes input,not a formula,equation,unevaluated,symbol,needs index,loose index,index,"
    "limits,option,condition"
)


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize("name", RELEASED_SETS)
def test_released_assignment_keeps_its_stored_form_identifier_and_shapes(name):
    directory = RELEASED_DIRECTORY / name / "assignment"
    assignment = schema.load_assignment(directory)
    stored = json.loads((directory / "assignment.json").read_bytes())
    assert json.loads(schema.serialize_assignment(assignment)) == stored
    assert schema.compute_identifier(assignment) == stored["identifier"]
    samples = [assignment.generate_data("s001")]
    for problem in assignment.problems:
        assert validate_problem(problem, samples).shapes == problem.shapes


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED_SETS)
def test_released_class_keeps_its_gradebook(name, tmp_path):
    directory = shutil.copytree(RELEASED_DIRECTORY / name, tmp_path / name)
    arguments = [directory / "assignment", directory / "submissions", "--out", directory / "marks"]
    expected_path = directory / "gradebook.csv"
    if name == "class":
        arguments += ["--roster", directory / "roster.csv"]
        expected_path = directory / "marks" / "gradebook.csv"
    expected_rows = read_rows(expected_path)
    assert main(["grade", *map(str, arguments)]) == 0
    actual_rows = read_rows(directory / "marks" / "gradebook.csv")
    assert [{key: row[key] for key in expected_rows[0]} for row in actual_rows] == expected_rows


@pytest.mark.slow
@pytest.mark.parametrize("name", RELEASED_SETS)
def test_released_handout_still_records_correct_answers(name, shell):
    directory = RELEASED_DIRECTORY / name / "assignment"
    assignment = schema.load_assignment(directory)
    answers = {problem.name: write_attempt(problem) for problem in assignment.problems}
    notebook = fill_handout(
        nbformat.read(directory / "handout.ipynb", 4), assignment, "s9", answers
    )
    expected = {problem.name: problem.points for problem in assignment.problems}
    assert get_points(run_notebook(notebook, shell), assignment) == expected


def test_released_nbgrader_hidden_tests_still_judge_answers(shell):
    path = RELEASED_DIRECTORY / "nbgrader" / "source" / "homework" / "homework.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[1].source = 'STUDENT_ID = "s001"'
    test_sources = [cell.source for cell in notebook.cells if "require_right" in cell.source]
    run_notebook(notebook, shell)
    assert [shell.run_cell(source).success for source in test_sources] == [True] * 5
    shell.run_cell("mean += 1")
    assert isinstance(shell.run_cell(test_sources[0]).error_in_exec, AssertionError)


def test_version_1_records_keep_their_grades_and_mistakes():
    correct = nbformat.read(STORED_DIRECTORY / "submissions" / "s001.json", 4)
    assert get_points(correct) == FULL_POINTS
    grades = grade_notebook(nbformat.read(STORED_DIRECTORY / "submissions" / "007.json", 4))
    assert [grade.points for grade in grades.values()] == [0, 2, 0, 0, 16]
    assert grades["average"].mistake == "That is the sum."
    assert grades["derivative"].mistake == "A factor is lost."
    assert "ZeroDivisionError" in grades["pair"].message


def test_version_1_submission_keeps_its_trials_after_the_set_is_reassigned():
    items = [
        dataclasses.replace(item, exercise=dataclasses.replace(item.exercise, trial_version=2))
        if item in ASSIGNMENT.problems
        else item
        for item in ASSIGNMENT.items
    ]
    reassigned = dataclasses.replace(ASSIGNMENT, items=items, version=2)
    assert schema.compute_identifier(reassigned) == ASSIGNMENT.identifier
    notebook = nbformat.read(STORED_DIRECTORY / "submissions" / "s001.json", 4)
    assert get_points(notebook, reassigned) == FULL_POINTS


def test_version_1_fault_codes_are_still_known():
    assert set(VERSION_1_FAULT_CODES.split(",")) <= set(FAULT_MESSAGES)


@pytest.mark.parametrize("student_id", ["s001", " S001 ", "s 001", "s001\u200b", "ｓ００１"])
def test_generate_data_is_stable_and_ignores_id_formatting(student_id):
    data = ASSIGNMENT.generate_data(student_id)
    assert (data["data"].tolist(), data["goal"]) == ([32.0, 41.6, 56.5], 696)


@pytest.mark.parametrize("kind", schema.CLASS_BY_KIND)
def test_every_declaration_field_has_a_stored_key(kind):
    keys = schema.list_stored_keys(kind, schema.FORMAT_VERSION)
    field_names = {field.name for field in dataclasses.fields(schema.CLASS_BY_KIND[kind])}
    assert {schema.FIELD_BY_KEY.get(key, key) for key in keys} == field_names


@pytest.mark.parametrize("set_name", "1234")
def test_current_format_round_trips(set_name):
    text = schema.serialize_assignment(read_set(locate_set(set_name)))
    assert schema.serialize_assignment(schema.parse_assignment(text)) == text


def test_later_format_is_refused():
    stored = json.loads(schema.serialize_assignment(ASSIGNMENT)) | {"version": 99}
    with pytest.raises(ValueError, match="format 99"):
        schema.parse_assignment(json.dumps(stored))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(allow_nan=False) | st.lists(st.floats(allow_nan=False), max_size=3)))
def test_record_survives_javascript_number_formatting(outcomes):
    def parse_like_javascript(text):
        number = float(text)
        return int(number) if number.is_integer() else number

    record = Record("a", "s001", "p", "2027", outcomes, handout_version=2, history_hash="h")
    text = json.dumps(schema.serialize_record(record), allow_nan=False)
    assert schema.parse_record(json.loads(text, parse_float=parse_like_javascript)) == record
