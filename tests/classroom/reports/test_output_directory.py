"""A run leaves the old results or the new ones, and never deletes grades by default."""

import itertools
import shutil
import signal
import subprocess
import sys
from contextlib import nullcontext

import pytest

from lsq_helpers.classroom import grade
from lsq_helpers.classroom.reports import output_directory, output_lock, writer
from lsq_helpers.cli import main
from tests.classroom.course import ASSIGNMENT, STORED_DIRECTORY, read_gradebook


def read_tree(directory):
    return {
        path.relative_to(directory).as_posix(): path.is_file() and path.read_bytes()
        for path in directory.rglob("*")
    }


@pytest.fixture
def graded_course(course):
    """One student is graded, a second file has arrived, and the gradebook has been edited."""
    course.submit_solution("a.ipynb", "s001")
    course.run_grading()
    course.write_manual_grades("s001,why,30")
    course.submit_solution("b.ipynb", "s002")
    (course.output_directory / "gradebook.csv").write_text("edited")
    return course


def run_command(course, *options):
    return main(
        [
            "grade",
            str(STORED_DIRECTORY),
            str(course.submissions_directory),
            "--out",
            str(course.output_directory),
            *options,
        ]
    )


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\0" * 9,
        b"[]",
        b'{"version": 1',
        b'{"version": 2, "assignment": "", "files": []}',
        None,
    ],
)
def test_damaged_or_missing_manifest_stops_grading(graded_course, content):
    path = graded_course.output_directory / "generated.json"
    path.unlink()
    if content is not None:
        path.write_bytes(content)
    expected = read_tree(graded_course.output_directory)
    with pytest.raises(ValueError, match=r"generated\.json"):
        graded_course.run_grading()
    assert read_tree(graded_course.output_directory) == expected


@pytest.mark.slow
@pytest.mark.parametrize(("error", "exit_status"), [(KeyboardInterrupt, 130), (PermissionError, 1)])
def test_failure_at_any_move_restores_old_results(graded_course, monkeypatch, error, exit_status):
    expected = read_tree(graded_course.output_directory)
    move_file = output_directory._move_file
    for failing_index in itertools.count():
        call_indices = itertools.count()

        def move_or_fail(source, target, indices=call_indices, failing_index=failing_index):
            if next(indices) == failing_index:
                raise error
            move_file(source, target)

        monkeypatch.setattr(output_directory, "_move_file", move_or_fail)
        actual_status = run_command(graded_course)
        if actual_status == 0:
            break
        assert (actual_status, read_tree(graded_course.output_directory)) == (exit_status, expected)
    assert failing_index >= 8


def test_next_run_completes_commit_of_killed_process(graded_course, monkeypatch, tmp_path):
    snapshots = []
    move_file = output_directory._move_file

    def copy_then_move(source, target):
        snapshots.append(
            shutil.copytree(graded_course.output_directory, tmp_path / str(len(snapshots)))
        )
        move_file(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(output_directory, "_move_file", copy_then_move)
        graded_course.run_grading()
    assert len(snapshots) >= 8
    for snapshot in snapshots:
        output_directory.recover_interrupted_run(snapshot)
        assert read_tree(snapshot) == read_tree(graded_course.output_directory)


def test_sigterm_leaves_old_results_and_no_staging_directory(graded_course, monkeypatch):
    expected = read_tree(graded_course.output_directory)
    monkeypatch.setattr(
        output_directory, "build_manifest", lambda *_: signal.raise_signal(signal.SIGTERM)
    )
    assert run_command(graded_course) == 130
    assert read_tree(graded_course.output_directory) == expected


def test_directory_of_late_files_alone_is_refused(graded_course, capsys):
    (graded_course.submissions_directory / "a.ipynb").unlink()
    expected = read_tree(graded_course.output_directory)
    assert run_command(graded_course) == 1
    assert "s001" in capsys.readouterr().err
    assert read_tree(graded_course.output_directory) == expected
    assert run_command(graded_course, "--drop-absent") == 0
    assert [path.name for path in (graded_course.output_directory / "feedback").iterdir()] == [
        "s002.html"
    ]


def test_regrade_keeps_edited_files_and_removes_outdated_pages(course):
    for student_id in ("s001", "s002", "s003"):
        course.submit_solution(f"{student_id}.ipynb", student_id)
    course.run_grading()
    for name in ("gradebook.csv", "feedback/s002.html", "feedback/notes.txt"):
        (course.output_directory / name).write_text(f"edited {name}", encoding="utf-8")
    for student_id in ("s002", "s003"):
        (course.submissions_directory / f"{student_id}.ipynb").unlink()

    assert list(course.run_grading(drop_absent=True)) == ["s001"]
    assert course.causes == dict.fromkeys(["gradebook.csv", "feedback/s002.html"], "edited by hand")
    assert course.read_output("edited/gradebook-1.csv") == "edited gradebook.csv"
    assert course.read_output("edited/s002-1.html") == "edited feedback/s002.html"
    page_names = {path.name for path in (course.output_directory / "feedback").iterdir()}
    assert page_names == {"s001.html", "notes.txt"}
    assert "s003" not in course.read_output("written/why.html")


def test_output_directory_of_another_assignment_is_refused(graded_course):
    text = graded_course.read_output("generated.json").replace(ASSIGNMENT.identifier, "other")
    (graded_course.output_directory / "generated.json").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match="another assignment.*--out"):
        graded_course.run_grading()


def test_outputs_get_same_permissions_as_any_new_file(graded_course):
    graded_course.run_grading()
    reference_directory = graded_course.directory / "reference"
    reference_directory.mkdir()
    (reference_directory / "file").touch()
    lock_path = graded_course.output_directory / output_lock.LOCK_FILE_NAME
    assert lock_path.stat().st_mode & 0o666 == 0o666  # any assistant can take the lock
    for path in set(graded_course.output_directory.rglob("*")) - {lock_path}:
        reference = reference_directory if path.is_dir() else reference_directory / "file"
        assert path.stat().st_mode == reference.stat().st_mode, path


def test_output_path_that_is_a_file_is_refused_and_unchanged(course):
    course.submit_solution("a.ipynb", "s001")
    course.output_directory.write_text("ID\ns001", encoding="utf-8")
    with pytest.raises(ValueError, match="--out.*marks"):
        course.run_grading()
    assert course.output_directory.read_text(encoding="utf-8") == "ID\ns001"


def test_second_run_stops_at_any_move_and_first_completes(graded_course, monkeypatch):
    move_file = output_directory._move_file
    moves = []

    def start_second_run_then_move(source, target):
        expected = read_tree(graded_course.output_directory)
        with pytest.raises(ValueError, match="Another run.*--out"):
            graded_course.run_grading()
        assert read_tree(graded_course.output_directory) == expected
        moves.append((source, target))
        move_file(source, target)

    monkeypatch.setattr(output_directory, "_move_file", start_second_run_then_move)
    assert list(graded_course.run_grading()) == ["s001", "s002"]
    assert len(moves) >= 8
    hidden_names = {path.name for path in graded_course.output_directory.glob(".*")}
    assert hidden_names <= {output_lock.LOCK_FILE_NAME}


@pytest.mark.slow
def test_lock_of_killed_process_does_not_block_next_run(graded_course):
    script = (
        "import pathlib, sys\n"
        "from lsq_helpers.classroom.reports.output_lock import lock_output_directory\n"
        "with lock_output_directory(pathlib.Path(sys.argv[1])):\n"
        "    input('locked\\n')"
    )
    command = [sys.executable, "-c", script, str(graded_course.output_directory)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"locked"
        assert run_command(graded_course) == 1
        process.kill()
    assert run_command(graded_course) == 0


def test_failed_first_run_leaves_no_output_directory(course):
    with pytest.raises(ValueError, match="SUBMISSIONS"):
        course.run_grading()
    assert not course.output_directory.exists()


@pytest.mark.parametrize("step_name", ["write_gradebook", "write_upload", "write_summary"])
def test_earlier_run_stops_on_drive_that_does_not_share_locks(course, monkeypatch, step_name):
    course.submit_solution("a.ipynb", "s001", why="")
    course.run_grading()
    monkeypatch.setattr(grade, "lock_output_directory", nullcontext)
    write_report = getattr(writer, step_name)

    def write_after_second_run(*arguments):
        monkeypatch.setattr(writer, step_name, write_report)
        course.run_grading()
        write_report(*arguments)

    monkeypatch.setattr(writer, step_name, write_after_second_run)
    with pytest.raises(ValueError, match="Another run"):
        course.run_grading()
    assert read_gradebook(course.output_directory)["s001"]["total"] == "31"
    assert (course.output_directory / "feedback" / "s001.html").exists()
    assert not list(course.output_directory.glob(".grading-*"))


def test_other_students_file_with_same_name_does_not_replace_results(course):
    course.submit_solution("handout.ipynb", "s001")
    course.run_grading()
    expected = read_tree(course.output_directory)
    course.submit_solution("handout.ipynb", "s002", why="Another proof.")
    with pytest.raises(ValueError, match="s001.*--drop-absent"):
        course.run_grading()
    assert read_tree(course.output_directory) == expected


def test_same_file_with_corrected_id_replaces_its_results(course):
    course.submit_solution("handout.ipynb", "so01")
    course.run_grading()
    course.submit_solution("handout.ipynb", "s001")
    assert list(course.run_grading()) == ["s001"]
