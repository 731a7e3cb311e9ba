"""Through the commands, with real kernels, and against the real nbgrader."""

import csv
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lsq_helpers.classroom.example import fill_handout, write_attempt
from lsq_helpers.classroom.schema import load_assignment
from lsq_helpers.cli import main
from tests.classroom.course import read_gradebook
from tests.classroom.with_nbgrader import (
    generate_release,
    run_autograde,
    run_nbgrader,
    submit_answers,
)

pytestmark = pytest.mark.slow

CORRECT_ANSWERS = {
    "spread": """
mean = round(lsq.mean(timings), 3)
standard_deviation = round(np.std(timings), 3)
mean_absolute_deviation = lsq.mean_absolute_deviation(timings)""",
    "correction": """
step = (shown - entered) / count
new_mean = old_mean + step
change = (shown - old_mean)**2 - (entered - old_mean)**2
new_variance = old_variance + change / count - step**2""",
    "pooling": """
def pooled_variance(n1, mean1, var1, n2, mean2, var2):
    import sys
    print("debugging", file=sys.stderr)
    n = n1 + n2
    return (n1 * var1 + n2 * var2) / n + n1 * n2 * (mean1 - mean2)**2 / n**2""",
    "sliding": "raised = E + N * c * (c - 2 * rbar)\nlowest = E - N * rbar**2",
    "far_out": "u = np.array([0, 0, 0, 1, 9])\nreadings = centre + width * (u - 2) / u.std()",
    "inequality": r"The variance of the $d_n$ is $\sigma^2 - \bar d^2 \ge 0$.",
}
PROBLEM_NAMES = list(CORRECT_ANSWERS)[:5]


def create_answers_and_points(assignment):
    """Return each student's answers and expected points."""
    spread, correction = assignment.problems[:2]
    copied = {}
    for problem in (spread, correction):
        values = problem.exercise.run_solution(assignment.generate_data("s001"))["answer"]
        rounded_values = [round(float(value), 3) for value in values]
        copied[problem.name] = f"{problem.answer_expression} = {rounded_values}"
    partly_wrong = {
        "spread": write_attempt(spread, 0),
        "correction": "new_mean = 1 / 0",
        "far_out": "readings = ...",
    }
    return {
        "s001": (CORRECT_ANSWERS, [2, 3, 3, 3, 2]),
        "s002": (CORRECT_ANSWERS | partly_wrong, [1.33, 0, 3, 3, 0]),
        "s003": (CORRECT_ANSWERS | copied, [0, 0, 3, 3, 2]),
    }


@pytest.fixture(scope="module")
def graded_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("class")
    assert main(["assign", "1", "--out", str(directory / "set"), "--nbgrader"]) == 0
    assignment = load_assignment(directory / "set")
    handout = nbformat.read(directory / "set" / "handout.ipynb", as_version=4)
    nbformat.validate(handout)
    (directory / "in").mkdir()
    for student_id, (answers, _) in create_answers_and_points(assignment).items():
        notebook = fill_handout(handout, assignment, f" {student_id.upper()}", answers)
        nbformat.write(NotebookClient(notebook).execute(), directory / "in" / f"{student_id}.ipynb")
    export = shutil.make_archive(str(directory / "export"), "zip", directory / "in")
    assert main(["grade", str(directory / "set"), export, "--out", str(directory / "marks")]) == 0
    return directory


def test_correct_wrong_and_copied_answers_get_their_points(graded_directory):
    rows = read_gradebook(graded_directory / "marks")
    assignment = load_assignment(graded_directory / "set")
    for student_id, (_, expected_points) in create_answers_and_points(assignment).items():
        assert [float(rows[student_id][name]) for name in PROBLEM_NAMES] == expected_points
        assert (rows[student_id]["inequality"], rows[student_id]["total"]) == ("to mark", "")
    page = (graded_directory / "marks" / "feedback" / "s002.html").read_text(encoding="utf-8")
    assert "a standard deviation divides by" in page and "ZeroDivisionError" in page


def test_nbgrader_gives_the_same_points_and_leaks_no_solution(graded_directory):
    course_directory, assignment = (
        graded_directory / "set",
        load_assignment(graded_directory / "set"),
    )
    released = generate_release(course_directory)
    text = nbformat.writes(released)
    assert "grade_answer" not in text and "deviations = " not in text and "Proves the" not in text
    for student_id, (answers, _) in create_answers_and_points(assignment).items():
        submit_answers(course_directory, released, assignment, student_id, answers)
    run_autograde(course_directory)
    run_nbgrader(course_directory, "export")
    run_nbgrader(course_directory, "generate_feedback", "homework", "--student", "s002")
    feedback = (course_directory / "feedback/s002/homework/homework.html").read_text(
        encoding="utf-8"
    )
    assert "grade_answer" in feedback and "abs(deviations)" not in feedback
    with (course_directory / "grades.csv").open(encoding="utf-8") as stream:
        nbgrader_rows = {row["student_id"]: row for row in csv.DictReader(stream)}
    course_rows = read_gradebook(graded_directory / "marks")
    assert nbgrader_rows.keys() == course_rows.keys()
    for student_id, row in course_rows.items():
        assert float(row["so far"]) == float(nbgrader_rows[student_id]["score"])
        assert float(row["out of"]) == float(nbgrader_rows[student_id]["max_score"])


def test_documented_example_gives_the_documented_results(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "assignments.md").read_text(encoding="utf-8")
    create_command, grade_command = re.findall(r"(?m)^    lsq (.*example.*)$", manual)[:2]

    def run_command(command):
        arguments = [sys.executable, "-m", "lsq_helpers", *command.split()]
        subprocess.run(arguments, cwd=tmp_path, check=True, capture_output=True)

    output_directory = tmp_path / "example" / "marks"
    run_command(create_command)
    run_command(grade_command)
    rows = read_gradebook(output_directory)
    assert (rows["s001"]["total"], rows["s009"]["spread"]) == ("", "stale")
    assert [rows[student_id]["status"] for student_id in ("s010", "s011", "s012")] == [
        "missing"
    ] * 3
    points_of_mistyped_id = rows["so10"]["so far"]

    manual_grades = re.search(r"```csv\n(.*?)```", manual, re.DOTALL)[1]
    (output_directory / "by-hand.csv").write_text(manual_grades, encoding="utf-8")
    run_command(grade_command)
    rows = read_gradebook(output_directory)
    assert (rows["s001"]["total"], rows["s009"]["spread"]) == ("17", "1")
    assert rows["s010"]["so far"] == points_of_mistyped_id


def test_invalid_arguments_exit_with_a_message(tmp_path, capsys):
    assert main(["assign", "9", "--out", str(tmp_path)]) == 1
    assert main(["grade", str(tmp_path), str(tmp_path), "--out", str(tmp_path / "marks")]) == 1
    errors = capsys.readouterr().err
    assert "'9'" in errors and "assignment.json" in errors
