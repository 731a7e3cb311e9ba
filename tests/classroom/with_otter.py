"""Takes a handout through the real otter-grader, without Docker, for the grading benchmark."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.schema import serialize_assignment

TEST_TEMPLATE = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {name!r}
points = {points}


@test_case()
def test_answer(env):
    from lsq_helpers.classroom.nbgrader_source import require_right

    require_right(env["homework"], eval({expression!r}, env), {private!r})
"""


def run_otter(directory: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "otter", *arguments]
    process = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
    assert process.returncode == 0, process.stderr


def generate_autograder(directory: Path, assignment: Assignment) -> Path:
    (directory / "tests").mkdir(parents=True)
    for problem in assignment.problems:
        source = TEST_TEMPLATE.format(
            name=problem.name,
            points=problem.points,
            expression=problem.answer_expression,
            private=serialize_assignment(replace(assignment, items=[problem])),
        )
        (directory / "tests" / f"{problem.name}.py").write_text(source, encoding="utf-8")
    run_otter(directory, "generate")
    return directory / "autograder.zip"


def grade_notebook(autograder_path: Path, notebook_path: Path) -> float:
    directory = autograder_path.parent
    run_otter(directory, "run", "--autograder", str(autograder_path), str(notebook_path))
    results = json.loads((directory / "results.json").read_bytes())
    return float(sum(test.get("score", 0) for test in results["tests"]))
