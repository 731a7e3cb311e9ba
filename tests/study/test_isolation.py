"""The rules of isolation, on the released lessons. tests/lessons runs every lesson under them."""

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

from tests.lessons.cells import RELEASED_PATHS, fill_solution, get_exercise, read_code_cells
from tests.study.kernel import start_kernel

LESSON_CELLS = [read_code_cells(path) for path in RELEASED_PATHS]
SETUP = LESSON_CELLS[5][0]
DATA = LESSON_CELLS[5][1]  # assigns same_x and readings


def find_cell(lesson_number, text):
    return next(cell for cell in LESSON_CELLS[lesson_number] if text in cell.source)


def run_cells(kernel, *cells):
    for cell in cells:
        reply = kernel.run(cell.source, cell.id)
        assert reply.is_ok
    return reply


def answer_exercise(kernel, cell, source):
    return kernel.run(f"{source}\n{cell.source.splitlines()[-1]}", cell.id)


EXERCISE_5A = find_cell(5, "determinant_from_spread")
EXERCISE_5E = find_cell(5, "valley_length")
MATRIX = find_cell(5, "M = sp.Matrix")
PROOF = find_cell(5, "sums.equal(M.det(), N**2 * variance)")

NAMES = st.sampled_from(["N", "n", "X", "M", "sp", "sums", "lsq", "variance", "print", "mine"])
STATEMENTS = st.one_of(
    st.builds("{} = {}".format, NAMES, st.sampled_from(["20", "None", "[1, 2]"]) | NAMES),
    st.builds("del {}".format, NAMES),
    st.builds("{} *= 2".format, NAMES),
    st.builds("{}[0] = 0".format, NAMES),
    st.builds("sums.{} = 1".format, st.sampled_from(["equal", "N", "total"])),
    st.builds("def {}(): pass".format, NAMES),
    st.builds("import math as {}".format, NAMES),
    st.builds("def assign():\n    global {0}\n    {0} = 1\nassign()".format, NAMES),
    st.sampled_from(["(", "1 / 0", "exit()", "%reset -f", "from math import *", "await 1"]),
)
CELL_SOURCES = st.lists(STATEMENTS, min_size=1, max_size=3).map("\n".join)


@pytest.mark.slow
@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), CELL_SOURCES), min_size=1, max_size=4))
def test_student_cells_change_no_lesson_output_or_later_verdict(student_cells):
    with start_kernel() as kernel:
        run_cells(kernel, SETUP, MATRIX)
        for is_scratch, source in student_cells:
            if is_scratch:
                assert kernel.run_scratch(source).is_ok
            else:
                assert answer_exercise(kernel, EXERCISE_5A, source).is_ok
        assert "✓ Correct" in kernel.run(fill_solution(EXERCISE_5E), EXERCISE_5E.id).get_text()
        assert run_cells(kernel, PROOF).get_text("text/plain") == "True"


def test_exercise_keeps_its_scratch_working_when_run_again_later(kernel):
    run_cells(kernel, SETUP, DATA)
    kernel.run_scratch("readings = [1, 2]\nsame_x[0] = 7\nmine = 3")
    for _ in range(2):
        reply = kernel.run("print(readings, same_x, mine)", EXERCISE_5A.id)
        assert reply.stdout == "[1, 2] [7, 2, 2] 3\n"
        run_cells(kernel, MATRIX)
    assert kernel.run("print(readings, same_x)", EXERCISE_5E.id).stdout == "[9, 10, 14] [2, 2, 2]\n"


def test_scratch_cells_share_their_values_until_a_lesson_cell_runs(kernel):
    run_cells(kernel, SETUP, DATA)
    kernel.run_scratch("readings = [1, 2]")
    reply = kernel.run_scratch("print(readings)")
    assert (reply.stdout, reply.bundles) == ("[1, 2]\n", [])
    run_cells(kernel, MATRIX)
    reply = kernel.run_scratch("print(readings)")
    assert reply.stdout == "[9, 10, 14]\n"
    assert "the lesson's `readings`" in reply.get_text()


def test_scratch_cell_can_call_a_function_from_an_exercise(kernel):
    run_cells(kernel, SETUP)
    kernel.run("def double(x):\n    return 2 * x", EXERCISE_5A.id)
    assert kernel.run_scratch("print(double(4))").stdout == "8\n"


@pytest.mark.parametrize("cell_id", [DATA.id, "vscode-notebook-cell:a#1", None])
def test_edit_of_a_lesson_cell_reaches_later_cells(kernel, cell_id):
    run_cells(kernel, SETUP)
    kernel.run(DATA.source, cell_id)
    kernel.run(DATA.source.replace("14]", "15]"), cell_id)
    assert kernel.run("print(readings)", PROOF.id).stdout == "[9, 10, 15]\n"


@pytest.mark.parametrize("has_ids", [True, False])
def test_adapted_copy_of_a_lesson_cell_is_a_scratch_cell(kernel, has_ids):
    run_cells(kernel, SETUP, DATA, MATRIX)
    (kernel.run_scratch if has_ids else kernel.run)(DATA.source.replace("14]", "15]"))
    assert kernel.run("print(readings)", PROOF.id).stdout == "[9, 10, 14]\n"


def test_error_in_a_lesson_cell_still_stops_the_run(kernel):
    run_cells(kernel, SETUP)
    assert not kernel.run("1 / 0", DATA.id).is_ok


@pytest.mark.parametrize("has_ids", [True, False])
def test_own_notebook_with_a_lessons_imports_runs_unchanged(kernel, has_ids):
    run = kernel.run_scratch if has_ids else kernel.run
    run(SETUP.source)
    run("N = 20\nvalues = np.arange(3)\nalias = values")
    assert not run("1 / 0").is_ok
    assert run("print(N, alias is values)").stdout == "20 True\n"


def test_handout_runs_unchanged(kernel):
    kernel.run("class Homework: ...\nhomework = Homework()")
    kernel.run(SETUP.source)
    assert not kernel.run(f"N = 20\n1 / 0\n{EXERCISE_5A.source}").is_ok
    assert kernel.shell.user_ns["N"] == 20


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("answer = (N-1)d**2", "needs its `*`"),
        ("answer = 2 N", "needs its `*`"),
        ("answer = 2N", "needs its `*`"),
        ("answer = (N - 1", "closing bracket"),
        ("x = np.arange(3)\nanswer = x[n]", "`X[n]`"),
        ("answer = [1, 2][n]", "`X[n]`"),
        ("answer = np.arange(3)[3]", "counts from 0"),
    ],
)
def test_first_failing_cell_gets_remedy_hints_and_solution(kernel, source, expected):
    kernel.run(SETUP.source)
    text = kernel.run(f"{source}\n{EXERCISE_5A.source}").get_text()
    assert expected in text
    assert text.count("<summary>Hint") == len(get_exercise(EXERCISE_5A).hints)
    assert "Worked solution" in text


def test_exercise_in_a_new_kernel_says_to_run_the_cells_above(kernel):
    assert "Run All Above" in run_cells(kernel, EXERCISE_5A).get_text()


def test_lesson_cell_in_a_new_kernel_says_to_run_the_cells_above(kernel):
    reply = kernel.run(PROOF.source, PROOF.id)
    assert not reply.is_ok
    assert "Run All Above" in reply.get_text()


def test_print_options_apply_to_scratch_cells_alone(kernel):
    expected = np.get_printoptions()
    run_cells(kernel, SETUP)
    kernel.run_scratch("np.set_printoptions(precision=1)")
    assert kernel.run_scratch("print(np.array([0.123]))").stdout == "[0.1]\n"
    run_cells(kernel, DATA)
    assert np.get_printoptions() == expected


@pytest.mark.slow
def test_run_all_finishes_in_ipykernel(tmp_path):
    check_call = EXERCISE_5A.source.splitlines()[-1]
    sources = [
        SETUP.source,
        "N = 3",
        f"N = 20\nanswer = (1 +\n{check_call}",
        f"N = 20\nexit()\n{check_call}",
        MATRIX.source,
        "M[0, 0] = 0\nimport asyncio\nawait asyncio.sleep(0)\n1 / 0",
        "class Broken:\n    def __repr__(self): raise ValueError\nBroken()",
        PROOF.source,
        fill_solution(EXERCISE_5E),
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    *_, proof, exercise = notebook.cells
    assert proof.outputs[0].data["text/plain"] == "True"
    assert exercise.outputs[0].data["text/plain"].startswith("✓ Correct")
