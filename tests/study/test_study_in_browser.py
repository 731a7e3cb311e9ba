"""Predictions, alt text, progress links and resuming, in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from lsq_helpers.jupyter.save_hook import get_alt_text, iterate_outputs
from lsq_helpers.jupyter.student_work import PREDICTION_KEY
from lsq_helpers.jupyter.updates import update_lesson
from lsq_helpers.jupyter.working_copies import list_lessons
from tests.browser.harness import PANEL, TIMEOUT_SECONDS
from tests.jupyter.copies import answer_exercise, edit_copy, find_cell_index
from tests.jupyter.test_updates import write_correction

pytestmark = pytest.mark.slow
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)

LESSON_PATHS = list_lessons()


def test_result_is_hidden_until_prediction_is_committed_and_images_have_alt_text(lab):
    lesson = nbformat.read(LESSON_PATHS[1], as_version=4)
    notebook = lab.open_copy(LESSON_PATHS[1])
    page = notebook.page
    images = page.locator(".jp-RenderedImage img")
    outputs = iterate_outputs(lesson)
    expected = [get_alt_text(output) for output in outputs if "image/png" in output.get("data", {})]
    assert images.evaluate_all("images => images.map(image => image.alt)") == expected

    notebook.run_command("lsq-helpers:toggle-predictions")
    index = find_cell_index(lesson, "**Predict.**")
    result = page.locator("p", has_text="One spring, three stiffnesses")
    expect(result).to_be_hidden()
    notebook.get_cell(index).get_by_label("Your prediction").click()
    page.keyboard.type("add a dx")  # each letter is also a notebook command
    page.keyboard.press("Enter")
    expect(result).to_be_visible()
    expect(page.locator("p", has_text="Of the 99 pairs")).to_be_hidden()
    page.get_by_role("button", name="Skip").first.click()
    expect(page.locator("p", has_text="Of the 99 pairs")).to_be_visible()

    notebook.save()
    saved = nbformat.read(notebook.path, as_version=4)
    assert [cell.source for cell in saved.cells] == [cell.source for cell in lesson.cells]
    assert saved.cells[index].metadata[PREDICTION_KEY] == "add a dx"
    assert notebook.errors == []


def test_lesson_reopens_at_stopping_place_and_runs_cells_above(lab):
    index = find_cell_index(nbformat.read(LESSON_PATHS[2], as_version=4), "mean_square, squared")
    notebook = lab.open_copy(LESSON_PATHS[2])
    notebook.select_cell(index)
    notebook.save()
    lab.close_notebooks()

    notebook = lab.open(LESSON_PATHS[2].name)
    cell = notebook.page.locator(".jp-Notebook .jp-Cell").nth(index)
    expect(cell).to_be_in_viewport()
    notebook.page.get_by_role("button", name="Run the cells above").click()
    notebook.page.locator(".jp-OutputArea-output > .jupyter-widgets").first.wait_for()
    notebook.wait_until_idle()
    expect(cell).to_be_in_viewport()
    notebook.run_command("notebook:run-cell")
    expect(cell.locator(".jp-OutputArea")).to_contain_text("1100 - 900 = 200")


@pytest.mark.parametrize("number", [6, 9, 15, 16])
def test_link_leads_to_second_sitting(lab, number):
    notebook = lab.open_copy(LESSON_PATHS[number])
    notebook.page.get_by_role("link", name="the second starts here").click()
    expect(notebook.page.get_by_role("heading", name="Second sitting")).to_be_in_viewport()


def test_progress_links_to_exercise_and_old_copy_links_to_correction(lab, tmp_path):
    path = lab.directory / LESSON_PATHS[2].name
    path.write_bytes(LESSON_PATHS[2].read_bytes())
    with edit_copy(path) as lesson:
        answer_exercise(lesson, "measures_disagree", "✗ Not yet.")
    update_lesson(write_correction(tmp_path), lab.directory)
    offer_path = path.with_stem(f"{path.stem}-updated")
    try:
        notebook = lab.open_code("import lsq_helpers as lsq\nlsq.show_progress(2)")
        notebook.run_all()
        page = notebook.page
        page.get_by_role("link", name="Exercise 2D").click()
        expect(page.get_by_role("heading", name="Exercise 2D")).to_be_in_viewport()
        page.get_by_role("button", name="Open the corrected version").click()
        page.wait_for_function(f"name => {PANEL}.context.path === name", arg=offer_path.name)
    finally:
        offer_path.unlink()
