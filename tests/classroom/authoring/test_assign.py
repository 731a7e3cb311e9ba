"""`lsq copy-set` and `lsq assign` on an instructor's own set."""

import json
import re

import nbformat
import pytest

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.authoring.sets import copy_set, locate_set, read_set
from lsq_helpers.classroom.example import fill_handout, run_notebook, write_attempt
from lsq_helpers.classroom.grading.statuses import Status
from lsq_helpers.classroom.schema import RECORD_MEDIA_TYPE, load_assignment
from tests.classroom.solving import get_points


def write_set(tmp_path, *sources):
    imports = "from lsq_helpers.classroom.problems import *\nfrom lsq_helpers.exercises import *"
    cells = [nbformat.v4.new_code_cell(source) for source in (imports, *sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "own.ipynb")
    return str(tmp_path / "own.ipynb")


DATA_CELL = 'Data("k", "k = random.normal(5, 0.07)")'
SLOPE_CELL = 'Problem(Number("slope", solution="slope = k", decimals=1), points=1)'


def test_corrected_solution_keeps_identifier_and_leaves_assignment_unchanged(tmp_path):
    source = tmp_path / "mine.ipynb"
    copy_set("2", source)
    first, _ = create_assignment(str(source), tmp_path / "first")
    text = source.read_text(encoding="utf-8")
    source.write_text(text.replace("shortfall / 6", "shortfall / 7"), encoding="utf-8")
    assert "shortfall / 6" in load_assignment(tmp_path / "first").problems[1].exercise.solution
    assert read_set(source).identifier == first.identifier
    assert read_set(source, "Next year").identifier != first.identifier
    with pytest.raises(ValueError, match="already exists"):
        copy_set("1", source)


def test_stock_handout_gets_no_zero_against_an_edited_question(tmp_path, shell):
    source = tmp_path / "mine.ipynb"
    copy_set("2", source)
    text = source.read_text(encoding="utf-8")
    edited_text = text.replace("reads 30 mV", "reads 35 mV").replace("(30 - ", "(35 - ")
    source.write_text(edited_text, encoding="utf-8")
    edited, stock = read_set(source), read_set(locate_set("2"))
    answers = {problem.name: write_attempt(problem) for problem in stock.problems}
    answers["erratum"] = write_attempt(stock.problems[1], 0)
    notebook = run_notebook(fill_handout(build_handout(stock), stock, "s7", answers), shell)
    points = get_points(notebook, edited)
    assert (points["gauge"], points["erratum"], points["taxed"]) == (
        Status.DIFFERENT_QUESTION,
        1.5,
        3,
    )


def test_assign_drops_unreferenced_attachments_and_warns_of_local_images(tmp_path):
    path = write_set(tmp_path, 'Written("why", points=1)')
    notebook = nbformat.read(path, 4)
    source = "![](attachment:my%20rig.png) ![](images/a.png) <img src='b.png'> `![](c.png)`"
    images = {name: {"image/png": "AAAA"} for name in ("my rig.png", "my", "solution.png")}
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(source, attachments=images))
    nbformat.write(notebook, path)
    _, warnings = create_assignment(path, tmp_path / "out")
    assert [re.search("'(.*?)'", warning)[1] for warning in warnings] == ["images/a.png", "b.png"]
    cells = nbformat.read(tmp_path / "out" / "handout.ipynb", 4).cells
    assert [name for cell in cells for name in cell.get("attachments", {})] == ["my rig.png"]


def test_cell_may_end_with_several_declarations(tmp_path):
    assignment = read_set(locate_set(write_set(tmp_path, f"{DATA_CELL}, {SLOPE_CELL}")))
    assert [type(item).__name__ for item in assignment.items] == ["Data", "Problem"]


def test_assign_is_idempotent_and_never_overwrites(tmp_path):
    name = write_set(tmp_path, DATA_CELL, SLOPE_CELL)
    create_assignment(name, tmp_path / "out")
    create_assignment(name, tmp_path / "out")
    (tmp_path / "out" / "key.ipynb").write_text("my notes", encoding="utf-8")
    with pytest.raises(ValueError, match=r"key\.ipynb exists"):
        create_assignment(name, tmp_path / "out")
    assert RECORD_MEDIA_TYPE not in json.dumps(nbformat.read(tmp_path / "out" / "handout.ipynb", 4))


def test_assign_warns_of_ambiguous_mistakes_and_low_data_variation(tmp_path):
    problem = SLOPE_CELL.replace("decimals=1", 'decimals=1, mistakes={"k + 0.001": "Off."}')
    _, warnings = create_assignment(write_set(tmp_path, DATA_CELL, problem), tmp_path / "out")
    assert "'k + 0.001'" in warnings[0] and "% of copied" in warnings[1]


@pytest.mark.parametrize(
    ("sources", "pattern"),
    [
        ([DATA_CELL], "no parts"),
        ([DATA_CELL, SLOPE_CELL, SLOPE_CELL], "'slope' twice"),
        ([SLOPE_CELL], "'slope'.*NameError"),
        ([DATA_CELL, SLOPE_CELL.replace("= k", "= k * np.nan")], "NaN"),
        (['Data("k", "k = np.random.rand()")', SLOPE_CELL], "`random`"),
        (['Data("k", "j = 1")', SLOPE_CELL], "Data .*KeyError"),
        (["Problem(", SLOPE_CELL], "Cell 2 .*SyntaxError"),
        (['Number("slope")'], "Cell 2 .*Problem"),
        ([DATA_CELL, f'{SLOPE_CELL}\nWritten("why", points=1)'], "Cell 3 .* after a declaration"),
        (
            [DATA_CELL, SLOPE_CELL, 'Written("why", points=1)\nWritten("how", points=1),'],
            "Cell 4 .* after a declaration",
        ),
        (['Written("Total", points=1)'], "'Total'.*gradebook"),
        (['Written("../up", points=1)'], "'../up'"),
        ([DATA_CELL, SLOPE_CELL.replace("= k", "= (k")], "'slope'.*solution.*SyntaxError"),
        ([DATA_CELL, SLOPE_CELL.replace("1)", "1", 1)], "Cell 3 .*'slope'.*SyntaxError"),
        ([SLOPE_CELL.replace("decimals=1", "mistakes={'k +': ''}")], "'slope'.*mistakes"),
        (['Data("k", "k = = 1")', SLOPE_CELL], "Data .*'k'.*SyntaxError"),
        ([SLOPE_CELL.replace("points=1", "points=1, weights={'a': 1}")], "'slope'.*weights.*'a'"),
        ([SLOPE_CELL.replace("points=1", "points=1, weights={'slope': 0}")], "'slope'.*weights"),
        (['Written("why", points=1, rubric=["Proof"])'], "'why'.*rubric"),
        (['Written("why", points="two")'], "points='two'"),
        ([DATA_CELL, 'Problem(Number("slope"), points=1)'], "no solution"),
    ],
)
def test_assign_refuses_invalid_set_and_writes_nothing(tmp_path, sources, pattern):
    with pytest.raises(ValueError, match=pattern):
        create_assignment(write_set(tmp_path, *sources), tmp_path / "out")
    assert not (tmp_path / "out").exists()
