"""A student answers a handout in real JupyterLab, and the feedback is read in a real browser."""

import shutil

import nbformat

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.schema import PLACEHOLDER
from lsq_helpers.cli import main
from tests.browser.rendering import find_rendering_errors
from tests.classroom.course import read_gradebook
from tests.classroom.solving import find_cell
from tests.classroom.test_end_to_end import CORRECT_ANSWERS

SCRIPT_MARKUP = "<script>alert(1)</script>"


def test_handout_answered_in_jupyterlab_is_graded(lab, tmp_path):
    assignment, _ = create_assignment("1", tmp_path / "set")
    problems = {problem.name: problem for problem in assignment.problems}
    handout = nbformat.read(tmp_path / "set" / "handout.ipynb", as_version=4)
    notebook = lab.open_copy(tmp_path / "set" / "handout.ipynb")
    notebook.run_all()
    assert find_rendering_errors(notebook.page, ".jp-Notebook") == []

    def type_answer(name, code):
        cell = find_cell(handout, f'record("{name}"')
        source = cell.source.replace(problems[name].starter_source, code)
        notebook.set_cell_source(handout.cells.index(cell), source)

    notebook.set_cell_source(1, 'STUDENT_ID = "S042 "')
    for name in ("spread", "pooling", "sliding", "far_out"):
        type_answer(name, CORRECT_ANSWERS[name])
    type_answer("correction", "new_mean = new_variance = 1 / 0")
    proof_index = handout.cells.index(find_cell(handout, PLACEHOLDER))
    notebook.get_cell(proof_index).dblclick()
    notebook.set_cell_source(proof_index, f"{CORRECT_ANSWERS['inequality']}\n\n{SCRIPT_MARKUP}")
    notebook.run_all()
    task_list = notebook.get_cell(len(handout.cells) - 1).inner_text()
    assert [name for name in problems if name in task_list] == ["correction"]
    assert "ZeroDivisionError" in task_list
    type_answer("far_out", "readings = [1] * 5")  # saved without being run
    notebook.save()

    (tmp_path / "submissions").mkdir()
    shutil.copy(notebook.path, tmp_path / "submissions")
    arguments = [tmp_path / "set", tmp_path / "submissions", "--out", tmp_path / "marks"]
    assert main(["grade", *map(str, arguments)]) == 0
    row = read_gradebook(tmp_path / "marks")["s042"]
    assert [row[name] for name in CORRECT_ANSWERS] == ["2", "0", "3", "3", "stale", "to mark"]

    with lab.browser.new_page() as page:
        events = []
        page.on("dialog", lambda dialog: (events.append("dialog"), dialog.dismiss()))
        page.on("request", lambda request: events.append(request.url.partition(":")[0]))
        for name in ("feedback/s042.html", "written/inequality.html"):
            page.goto((tmp_path / "marks" / name).as_uri())
            section = page.locator("section").last
            assert SCRIPT_MARKUP in section.inner_text()
            power = section.locator("msup").first.locator("> *")
            assert power.last.bounding_box()["y"] < power.first.bounding_box()["y"]
        assert set(events) == {"file"}
