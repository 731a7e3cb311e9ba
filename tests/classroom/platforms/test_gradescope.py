"""The autograder's ZIP, run in the directory layout of Gradescope's docs/specs.md."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from lsq_helpers.classroom.example import fill_handout, run_notebook, write_attempt
from lsq_helpers.classroom.platforms.gradescope import run_autograder
from lsq_helpers.classroom.schema import load_assignment
from lsq_helpers.cli import main
from tests.classroom.solving import find_cell

pytestmark = pytest.mark.slow

SUBMITTER = {"email": "s001@example.edu", "id": 1234, "name": "Student One", "sid": "00417"}


@pytest.fixture(scope="module")
def assignment_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("assignment")
    assert main(["assign", "1", "--out", str(directory), "--gradescope"]) == 0
    return directory


@pytest.fixture
def root_directory(assignment_directory, tmp_path):
    root = tmp_path / "autograder"
    shutil.unpack_archive(assignment_directory / "gradescope-autograder.zip", root / "source")
    shutil.copy(root / "source" / "run_autograder", root)
    for name in ("submission", "results"):
        (root / name).mkdir()
    (root / "submission_metadata.json").write_text(json.dumps({"users": [SUBMITTER]}))
    return root


@pytest.fixture
def solve_handout(assignment_directory, shell):
    def solve(student_id):
        assignment = load_assignment(assignment_directory)
        answers = {problem.name: write_attempt(problem) for problem in assignment.problems}
        answers["spread"] += "\nmean = 0"
        handout = nbformat.read(assignment_directory / "handout.ipynb", 4)
        return run_notebook(fill_handout(handout, assignment, student_id, answers), shell)

    return solve


def read_results(root_directory):
    return json.loads((root_directory / "results" / "results.json").read_bytes())


def grade_upload(root_directory, notebook):
    nbformat.write(notebook, root_directory / "submission" / "handout.ipynb")
    run_autograder(root_directory)
    return read_results(root_directory)


def test_archive_has_executable_scripts_and_is_reproducible(assignment_directory):
    with zipfile.ZipFile(assignment_directory / "gradescope-autograder.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111
    assert main(["assign", "1", "--out", str(assignment_directory), "--gradescope"]) == 0


@pytest.mark.skipif(os.name == "nt", reason="Gradescope runs its scripts on Linux")
def test_run_autograder_script_writes_scores(root_directory, solve_handout):
    nbformat.write(solve_handout("s001"), root_directory / "submission" / "my work.ipynb")
    # This stands in for setup.sh, which downloads the libraries.
    (root_directory / "source" / "environment").symlink_to(sys.prefix)
    environment = os.environ | {"AUTOGRADER_ROOT": str(root_directory)}
    subprocess.run(["bash", "run_autograder"], cwd=root_directory, env=environment, check=True)
    tests = read_results(root_directory)["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [
        (1.33, 2), (3, 3), (3, 3), (3, 3), (2, 2),
    ]  # fmt: skip
    assert {test["visibility"] for test in tests} == {"after_published"}


@pytest.mark.parametrize("student_id", ["S001@example.edu", "417"])
def test_email_and_student_number_are_accepted(root_directory, solve_handout, student_id):
    assert len(grade_upload(root_directory, solve_handout(student_id))["tests"]) == 5


def test_classmates_notebook_is_not_graded(root_directory, solve_handout):
    results = grade_upload(root_directory, solve_handout("s002"))
    assert results["score"] == 0 and "tests" not in results
    assert "'s002'" in results["output"] and SUBMITTER["email"] in results["output"]


def test_held_answer_is_named_at_once(root_directory, solve_handout):
    notebook = solve_handout("s001")
    find_cell(notebook, 'record("far_out"').source += "\nreadings = 0"
    results = grade_upload(root_directory, notebook)
    assert "far_out (stale)" in results["output"] and "spread" not in results["output"]
    assert results["tests"][-1]["name"] == "far_out: HELD"


def test_upload_without_a_handout_names_its_files(root_directory):
    (root_directory / "submission" / "work.pdf").write_bytes(b"%PDF-1.7")
    run_autograder(root_directory)
    assert "work.pdf" in read_results(root_directory)["output"]
