"""Practice templates used by name in a problem set."""

import nbformat
import pytest

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.authoring.handout import build_handout, build_key
from lsq_helpers.classroom.example import fill_handout, open_shell, run_notebook, write_attempt
from lsq_helpers.classroom.templates import use_template
from lsq_helpers.cli import main
from tests.classroom.course import read_gradebook

SOURCES = [
    "from lsq_helpers.classroom.templates import use_template",
    'use_template("line_from_points", points=2)',
    'use_template("line_from_points", points=2, name="second")',
    'use_template("line_from_moments", points=1)',
    'use_template("which_residual_plot", points=1)',
]


@pytest.mark.slow
def test_set_of_templates_is_assigned_answered_and_graded(tmp_path):
    set_path, submissions = tmp_path / "resit.ipynb", tmp_path / "submissions"
    cells = list(map(nbformat.v4.new_code_cell, SOURCES))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), set_path)
    assignment, _ = create_assignment(str(set_path), tmp_path / "assignment")
    handout = build_handout(assignment)
    assert "Every point has a say" not in nbformat.writes(handout)
    assert "<<" not in "".join(
        c.source for c in build_key(assignment).cells if c.cell_type != "code"
    )

    submissions.mkdir()
    statements = set()
    with open_shell() as shell:
        for student_id, mistake_index in [("right", None), ("wrong", 1)]:
            answers = {
                problem.name: write_attempt(problem, mistake_index)
                for problem in assignment.problems
            }
            notebook = run_notebook(fill_handout(handout, assignment, student_id, answers), shell)
            nbformat.write(notebook, submissions / f"{student_id}.ipynb")
            for cell in notebook.cells:
                if "homework.data(" in cell.source:
                    statements.add(cell.outputs[0].data["text/markdown"])
    assert len(statements) == 8

    output_directory = tmp_path / "grades"
    main(["grade", str(tmp_path / "assignment"), str(submissions), "--out", str(output_directory)])
    gradebook = read_gradebook(output_directory)
    # The mistake leaves each of the two slopes right, which earns half of those parts.
    assert (float(gradebook["right"]["total"]), float(gradebook["wrong"]["total"])) == (6, 2)
    (feedback_path,) = output_directory.glob("feedback/wrong*.html")
    feedback = feedback_path.read_text(encoding="utf-8")
    assert "Check the sign" in feedback and 'src="data:image/svg' in feedback
    assert "&lt;&lt;" not in feedback


def test_mistyped_template_name_suggests_the_closest():
    with pytest.raises(ValueError, match="'line_from_point'.*'line_from_points'"):
        use_template("line_from_point", points=1)
