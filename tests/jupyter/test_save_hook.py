import copy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lsq_helpers.jupyter.lesson_format import clean_lesson
from lsq_helpers.jupyter.save_hook import WIDGET_VIEW, prepare_for_save

VIEW = {WIDGET_VIEW: {"model_id": "1", "version_major": 2, "version_minor": 0}}
IMAGE = {"image/png": "AAAA", "text/plain": "a figure"}
STATE = {"application/vnd.jupyter.widget-state+json": {"state": {}}}


def build_cell(data, metadata):
    output = new_output("display_data", data=dict(data), metadata=metadata)
    return new_code_cell("f()", outputs=[output], metadata={"mine": 1, "execution": {"a": "b"}})


def apply_save_hook(notebook):
    model = {"type": "notebook", "content": copy.deepcopy(notebook)}
    prepare_for_save(model=model, path="a.ipynb", contents_manager=None)
    return model["content"]


@pytest.mark.parametrize("output_metadata", [{"alt": "a line"}, {"image/png": {"alt": "a line"}}])
def test_save_removes_only_figure_view_and_state(output_metadata):
    notebook = new_notebook(
        cells=[build_cell(VIEW | IMAGE, output_metadata)], metadata={"author": "s001"}
    )
    expected = copy.deepcopy(notebook)
    expected.cells[0].outputs[0].data = IMAGE
    notebook.metadata.widgets = STATE
    assert apply_save_hook(notebook) == expected


@pytest.mark.parametrize("bundle", [VIEW, VIEW | IMAGE])
def test_save_keeps_other_widgets(bundle):
    cells = [build_cell(bundle, {}), build_cell(VIEW | IMAGE, {"alt": "a line"})]
    notebook = apply_save_hook(new_notebook(cells=cells, metadata={"widgets": STATE}))
    assert [cell.outputs[0].data for cell in notebook.cells] == [bundle, IMAGE]
    assert notebook.metadata.widgets == STATE


def test_save_does_not_change_other_files():
    model = {"type": "file", "content": "x,y\n1,2\n"}
    prepare_for_save(model=model, path="lab.csv")
    assert model == {"type": "file", "content": "x,y\n1,2\n"}


def test_clean_lesson_is_independent_of_environment():
    def run_and_clean(version):
        cells = [new_markdown_cell("Why?"), build_cell(IMAGE, {}), build_cell(IMAGE, {})]
        cells[1].metadata.update(tags=["exercise"], execution={"started": version})
        notebook = new_notebook(cells=cells)
        notebook.metadata.language_info = {"name": "python", "version": version}
        clean_lesson(notebook)
        return notebook

    notebook = run_and_clean("3.11")
    assert notebook == run_and_clean("3.13")
    assert notebook.cells[1].metadata == {"tags": ["exercise"]}
    assert len({cell.id for cell in notebook.cells}) == 3
