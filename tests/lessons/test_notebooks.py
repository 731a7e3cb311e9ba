"""What must hold of every saved lesson. nbval runs them; tests/browser looks at them."""

import copy
import itertools
import re

import nbformat
import pytest

from lsq_helpers.jupyter import save_hook, working_copies
from lsq_helpers.jupyter.lesson_format import clean_lesson

LESSONS = {path.name: nbformat.read(path, as_version=4) for path in working_copies.list_lessons()}
PAPER_EQUATIONS = ["0.1", "1.1", *(f"2.{n}" for n in range(2, 10))]
PAPER_EQUATIONS += [f"3.{n}" for n in range(10, 23)]


@pytest.fixture(params=LESSONS)
def notebook(request):
    return LESSONS[request.param]


def get_prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def get_code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_lesson_numbers_are_consecutive():
    assert [int(name[:2]) for name in LESSONS] == list(range(len(LESSONS)))
    assert len(LESSONS) >= 14


def test_numbered_equations_are_exactly_the_papers():
    tags = {
        tag
        for notebook in LESSONS.values()
        for tag in re.findall(r"\\tag\{([\d.]+)\}", get_prose(notebook))
    }
    assert len(PAPER_EQUATIONS) == 23
    assert tags == set(PAPER_EQUATIONS)


def test_lesson_is_in_canonical_form(notebook):
    nbformat.validate(notebook)
    cleaned = copy.deepcopy(notebook)
    clean_lesson(cleaned)
    assert cleaned == notebook, "run tools/refresh.py"
    counts = [cell.execution_count for cell in get_code_cells(notebook)]
    assert counts == list(range(1, len(counts) + 1)), "run tools/refresh.py"
    assert any(save_hook.iterate_outputs(notebook))


def test_lesson_has_no_error_or_warning_output(notebook):
    for output in save_hook.iterate_outputs(notebook):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"


def test_outputs_have_no_widget_view_and_images_have_alt_text(notebook):
    for output in save_hook.iterate_outputs(notebook):
        media_types = output.get("data", {}).keys()
        assert save_hook.WIDGET_VIEW not in media_types
        if any(media_type.startswith("image/") for media_type in media_types):
            assert len(save_hook.get_alt_text(output).split()) >= 5, output.data["text/plain"]


@pytest.mark.parametrize("name", LESSONS)
def test_links_target_lessons_and_include_the_next(name):
    # A student's directory holds the lessons and nothing else.
    text = re.sub(r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", "", get_prose(LESSONS[name]), flags=re.S)
    links = set(re.findall(r"\]\((?!https?://)([^)]+)\)", text))
    headings = re.findall(r"(?m)^#+ (.*)", text)
    anchors = {f"#{heading.replace(' ', '-')}" for heading in headings}
    assert links <= {*LESSONS, "revision.ipynb", *anchors}
    later = [other for other in LESSONS if other > name]
    assert not later or later[0] in links


def test_formula_in_blockquote_is_on_one_line(notebook):
    # JupyterLab would typeset the next line's ">" as part of the formula.
    quoted = [line for line in get_prose(notebook).splitlines() if line.startswith(">")]
    assert [line for line in quoted if line.count("$$") % 2] == []


def test_every_cell_has_a_supported_slide_type(notebook):
    types = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in notebook.cells]
    assert types[0] == "slide"
    assert set(types) <= {"slide", "fragment", "notes", "skip"}


def test_cell_ignored_by_nbval_has_an_assertion(notebook):
    for cell in get_code_cells(notebook):
        annotations = (
            " ".join([cell.source, *cell.metadata.get("tags", [])]).lower().replace("_", "-")
        )
        assert "nbval-skip" not in annotations
        if "nbval-ignore-output" in annotations:
            assert "assert " in cell.source, cell.source


def test_every_prediction_hides_its_result(notebook):
    cells = notebook.cells
    indices = [index for index, cell in enumerate(cells) if "**Predict.**" in cell.source]
    for start, end in itertools.pairwise([*indices, len(cells)]):
        tags = [tag for cell in cells[start:end] for tag in cell.metadata.get("tags", [])]
        assert "reveal" in tags, cells[start].source


def test_reveal_cells_follow_a_prediction_and_hold_no_heading_or_exercise(notebook):
    has_open_question = False
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "reveal" in tags:
            assert has_open_question and "exercise" not in tags, cell.source
            assert cell.cell_type == "code" or not re.search(r"(?m)^#|\*\*Predict", cell.source)
        has_open_question |= "**Predict.**" in cell.source
