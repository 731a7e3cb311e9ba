"""Every lesson's exercises. For one lesson: pytest tests/lessons/test_exercises.py -k lesson04"""

import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest

from lsq_helpers.exercises import Number
from lsq_helpers.exercises.result import HEADINGS
from lsq_helpers.exercises.snippets import dedent_source
from lsq_helpers.lessons.registry import find_exercise, list_exercise_names
from tests.exercises.declaration_rules import assert_valid_declaration

NOTEBOOKS_DIRECTORY = Path(__file__).parents[2] / "notebooks"
NOTEBOOK_PATHS = {
    f"lesson{path.name[:2]}": path for path in NOTEBOOKS_DIRECTORY.glob("[0-9][0-9]_*.ipynb")
}
NAMES_BY_LESSON = list_exercise_names()
CHECK_CALL_PATTERN = re.compile(r'^lsq\.check\(\s*"(\w+)"', re.MULTILINE)
NUMBER_WORDS = ["one", "two", "three", "four", "five", "six"]

for_each_lesson = pytest.mark.parametrize("lesson", sorted({*NOTEBOOK_PATHS, *NAMES_BY_LESSON}))


def read_notebook(lesson):
    return nbformat.read(NOTEBOOK_PATHS[lesson], as_version=4)


def find_exercise_cells(notebook):
    """Yield the index of each cell tagged "exercise", and its declaration."""
    for cell_index, cell in enumerate(notebook.cells):
        if "exercise" in cell.metadata.get("tags", []):
            (name,) = CHECK_CALL_PATTERN.findall(cell.source)
            yield cell_index, find_exercise(name)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, id=f"{lesson}-{name}")
        for lesson, names in NAMES_BY_LESSON.items()
        for name in names
    ],
)
def test_declaration_is_valid(name):
    assert_valid_declaration(find_exercise(name))


def test_exercise_names_are_unique():
    counts = Counter(name for names in NAMES_BY_LESSON.values() for name in names)
    assert [name for name, count in counts.items() if count > 1] == []


@for_each_lesson
def test_notebook_and_module_name_the_same_exercises(lesson):
    notebook = read_notebook(lesson)
    tagged_names = [exercise.name for _, exercise in find_exercise_cells(notebook)]
    assert sorted(tagged_names) == sorted(NAMES_BY_LESSON.get(lesson, []))
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert set(CHECK_CALL_PATTERN.findall(code)) == set(tagged_names)


@for_each_lesson
def test_saved_output_is_unanswered_with_current_hints_and_solution(lesson):
    notebook = read_notebook(lesson)
    for cell_index, exercise in find_exercise_cells(notebook):
        output = notebook.cells[cell_index].outputs[-1]["data"]["text/markdown"]
        assert output.startswith(f"**{HEADINGS['unanswered']}**"), exercise.name
        assert output.count("<details>") == len(exercise.hints) + 1, exercise.name
        assert dedent_source(exercise.solution) in output, f"{exercise.name}: refresh the notebook"


@for_each_lesson
def test_statement_gives_the_rounding(lesson):
    notebook = read_notebook(lesson)
    for cell_index, exercise in find_exercise_cells(notebook):
        if isinstance(exercise, Number) and exercise.rounding:
            statement = " ".join(notebook.cells[cell_index - 1].source.replace("*", "").split())
            for number, word in enumerate(NUMBER_WORDS, start=1):
                statement = statement.replace(f"{word} ", f"{number} ")
            assert exercise.rounding in statement, exercise.name
