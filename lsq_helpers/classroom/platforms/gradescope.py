"""Gradescope's autograder: grades the one submission under /autograder. No student code is run."""

import json
import sys
from pathlib import Path
from typing import Any

from ..assignment import Assignment, normalize_id
from ..grading.discovery import discover_files
from ..grading.parsing import parse_submission
from ..grading.scoring import grade_problems
from ..grading.submission import InvalidSubmissionError, Submission
from ..schema import load_assignment

RESUBMIT_INSTRUCTIONS = (
    "Choose Kernel > Restart Kernel and Run All Cells, save, and submit the .ipynb file again."
)


class RejectedSubmissionError(Exception):
    """The upload cannot be graded. The message is shown to the student at once."""


def run_autograder(root_directory: Path) -> None:
    assignment = load_assignment(root_directory / "source")
    metadata = json.loads((root_directory / "submission_metadata.json").read_bytes())
    try:
        submission = _read_submission(root_directory, assignment)
        _require_submitter_id(submission.student_id, metadata["users"])
        results = _create_results(assignment, submission)
    except RejectedSubmissionError as error:
        results = {"score": 0, "output": f"NOT GRADED. {error} {RESUBMIT_INSTRUCTIONS}"}
    results_path = root_directory / "results" / "results.json"
    results_path.parent.mkdir(exist_ok=True)
    results_path.write_text(json.dumps(results, indent=1), encoding="utf-8")


def _read_submission(root_directory: Path, assignment: Assignment) -> Submission:
    submissions, reasons = [], []
    for file in discover_files(root_directory / "submission", root_directory / "results"):
        if file.notice:
            reasons.append(f"{file.name}: {file.notice.detail}")
            continue
        try:
            submissions.append(parse_submission(file.content, file.name, assignment))
        except InvalidSubmissionError as error:
            reasons.append(f"{file.name}: {error.detail}")
    if not submissions:
        raise RejectedSubmissionError(" ".join(["The upload has no handout.", *reasons]))
    attempts = [submission for submission in submissions if not submission.is_blank] or submissions
    if len(attempts) > 1:
        raise RejectedSubmissionError(f"The upload has {len(attempts)} handouts. Keep one.")
    return attempts[0]


def _require_submitter_id(typed_id: str, users: list[dict[str, Any]]) -> None:
    """Otherwise a classmate's notebook, handed in unchanged, would earn its grade."""
    emails = [user.get("email") or "" for user in users]
    identifiers = [*emails, *(email.partition("@")[0] for email in emails)]
    identifiers += [user.get("sid") or "" for user in users]
    accepted_ids = {normalize_id(identifier).lstrip("0") for identifier in identifiers} - {""}
    if typed_id.lstrip("0") not in accepted_ids:
        raise RejectedSubmissionError(
            f"STUDENT_ID is {typed_id!r}, which Gradescope does not list for you. "
            f"Type one of: {', '.join(filter(None, identifiers))}. Your numbers will change."
        )


def _create_results(assignment: Assignment, submission: Submission) -> dict[str, Any]:
    grades = grade_problems(assignment, submission)
    tests, held_lines = [], []
    for problem in assignment.problems:
        grade = grades[problem.name]
        if grade.points is None:
            held_lines.append(f"{problem.name} ({grade.status}): {grade.message}")
        tests.append(
            {
                "name": problem.name if grade.points is not None else f"{problem.name}: HELD",
                "score": grade.points or 0,
                "max_score": problem.points,
                "output": grade.message or str(grade.status),
                # The feedback has the expected values, and students can submit again.
                "visibility": "after_published",
            }
        )
    output = "The notebook was read. Scores appear when the grades are published."
    if held_lines:
        heading = "These answers are HELD, and score 0 unless you submit again or are regraded:"
        output = "\n".join([heading, *held_lines, RESUBMIT_INSTRUCTIONS])
    results: dict[str, Any] = {"output": output, "tests": tests}
    return results if tests else results | {"score": 0}


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]))
