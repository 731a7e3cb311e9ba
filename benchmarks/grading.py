"""`lsq grade` against nbgrader and otter-grader, and its time and memory as the class grows.

otter-grader is measured only if it is installed; it pins an older wrapt than the course uses.
"""

import importlib.util
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil  # type: ignore[import-untyped]

from benchmarks.comparison import Comparison, print_comparisons
from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout, generate_answers, open_shell, run_notebook
from tests.classroom import with_nbgrader, with_otter
from tests.classroom.simulated_class import reissue_notebook

SMALL_CLASS_SIZE = 30
MEDIUM_CLASS_SIZE = 300
LARGE_CLASS_SIZE = 3000
TEMPLATE_COUNT = 10  # executed handouts, each with its own right and wrong answers
POLL_INTERVAL_SECONDS = 0.02


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def write_submissions(directory: Path, assignment: Assignment) -> None:
    handout = build_handout(assignment)
    answer_sets = [generate_answers(assignment, index) for index in range(TEMPLATE_COUNT)]
    with open_shell() as shell:
        templates = [
            run_notebook(fill_handout(handout, assignment, "s0", answers), shell)
            for answers in answer_sets
        ]
    directory.mkdir()
    for index in range(LARGE_CLASS_SIZE):
        template, answers = templates[index % TEMPLATE_COUNT], answer_sets[index % TEMPLATE_COUNT]
        text = reissue_notebook(template, assignment, f"s{index}", answers)
        (directory / f"{index}.ipynb").write_text(text, encoding="utf-8")


def write_canvas_files(directory: Path, assignment: Assignment, class_size: int) -> list[str]:
    """Write a download and an export of the first `class_size` students. Return the arguments."""
    archive_path, export_path = directory / "submissions.zip", directory / "export.csv"
    lines = [
        f'Student,ID,SIS Login ID,Section,"{assignment.title} (1)"',
        f"Points Possible,,,,{assignment.points}",
    ]
    with zipfile.ZipFile(archive_path, "w", zipfile.ZIP_DEFLATED) as archive:
        for index in range(class_size):
            name = f"student{index}_{70_000 + index}_{90_000 + index}_handout.ipynb"
            archive.write(directory / "all" / f"{index}.ipynb", name)
            lines.append(f"Student {index},{70_000 + index},s{index},A,")
    export_path.write_text("\n".join(lines), encoding="utf-8")
    return [str(archive_path), "--roster", str(export_path)]


def measure_lsq_grade(directory: Path, assignment: Assignment, class_size: int) -> Cost:
    """Run the whole command, from a Canvas download to the files for its import."""
    output_directory = Path(tempfile.mkdtemp(dir=directory))
    arguments = [str(directory / "assignment"), "--out", str(output_directory)]
    arguments += write_canvas_files(directory, assignment, class_size)
    start_time, peak_bytes = time.perf_counter(), 0
    process = psutil.Popen(
        [sys.executable, "-m", "lsq_helpers", "grade", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            # On Windows the interpreter is a child of the environment's launcher.
            for member in [process, *process.children()]:
                peak_bytes = max(peak_bytes, member.memory_info().rss)
        time.sleep(POLL_INTERVAL_SECONDS)
    seconds = time.perf_counter() - start_time
    assert len(list((output_directory / "feedback").iterdir())) == class_size
    assert (output_directory / "upload" / "grades.csv").exists()
    # A held answer is not scored, which would make the run faster.
    assert b"stale" not in (output_directory / "gradebook.csv").read_bytes()
    return Cost(seconds, peak_bytes)


def measure_nbgrader(course_directory: Path, assignment: Assignment) -> float:
    released = with_nbgrader.generate_release(course_directory)
    for index in range(SMALL_CLASS_SIZE):
        answers = generate_answers(assignment, index % TEMPLATE_COUNT)
        with_nbgrader.submit_answers(course_directory, released, assignment, f"s{index}", answers)
    start_time = time.perf_counter()
    with_nbgrader.run_autograde(course_directory)
    return time.perf_counter() - start_time


def measure_otter(directory: Path, assignment: Assignment) -> float:
    autograder_path = with_otter.generate_autograder(directory / "otter", assignment)
    start_time = time.perf_counter()
    scores = [
        with_otter.grade_notebook(autograder_path, directory / "all" / f"{index}.ipynb")
        for index in range(SMALL_CLASS_SIZE)
    ]
    seconds = time.perf_counter() - start_time
    assert min(scores) < max(scores) == sum(problem.points for problem in assignment.problems)
    return seconds


def run_benchmark() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as temporary_name:
        directory = Path(temporary_name)
        assignment, _ = create_assignment("1", directory / "assignment", nbgrader=True)
        write_submissions(directory / "all", assignment)

        task = f"grade {SMALL_CLASS_SIZE} submissions, with feedback"
        # The minimum omits the first run's compilation of bytecode, and delays from other programs.
        small = min(measure_lsq_grade(directory, assignment, SMALL_CLASS_SIZE) for _ in range(3))
        nbgrader_seconds = measure_nbgrader(directory / "assignment", assignment)
        yield Comparison(task, "nbgrader autograde", small.seconds, nbgrader_seconds)
        if importlib.util.find_spec("otter"):
            yield Comparison(task, "otter run", small.seconds, measure_otter(directory, assignment))

        task = f"grade {LARGE_CLASS_SIZE:,} submissions"
        medium = measure_lsq_grade(directory, assignment, MEDIUM_CLASS_SIZE)
        large = measure_lsq_grade(directory, assignment, LARGE_CLASS_SIZE)
        run_count = LARGE_CLASS_SIZE // MEDIUM_CLASS_SIZE
        alternative = f"{run_count} runs of {MEDIUM_CLASS_SIZE}"
        yield Comparison(task, alternative, large.seconds, run_count * medium.seconds)
        alternative = f"one run of {MEDIUM_CLASS_SIZE}"
        yield Comparison(f"{task}: memory", alternative, large.peak_bytes, medium.peak_bytes, "B")


if __name__ == "__main__":
    print_comparisons(run_benchmark())
