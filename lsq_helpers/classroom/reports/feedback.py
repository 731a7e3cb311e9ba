"""Each student's feedback: one self-contained page."""

from collections.abc import Iterator
from pathlib import Path

from ..assignment import Assignment
from ..grading.results import GradingResults, StudentResult
from ..problems import Data, Text
from .rendering import embed_image, write_page


def write_feedback_pages(results: GradingResults, output_directory: Path) -> None:
    assignment = results.assignment
    for student in results.submitting_students:
        write_page(
            output_directory / student.feedback_path,
            "feedback.html",
            title=assignment.title,
            student=student,
            total=format_total(assignment, student),
            blocks=_list_blocks(assignment, student),
            locate_image=embed_image,
        )


def format_total(assignment: Assignment, student: StudentResult) -> str:
    if student.is_excused:
        return "excused."
    points = max(0, (student.points_so_far or 0) - student.late_penalty)
    text = f"{points:g} of {assignment.points:g}"
    pending_points = sum(
        part.points for part in assignment.parts if student.answers[part.name].grade.points is None
    )
    if pending_points:
        text += f" so far, with {pending_points:g} not marked yet"
    if student.late_penalty:
        return f"{text}, after a penalty of {student.late_penalty:g} for late work."
    return f"{text}. The work was late." if student.is_late else f"{text}."


def _list_blocks(assignment: Assignment, student: StudentResult) -> Iterator[dict[str, object]]:
    data_descriptions = iter(student.data_descriptions)
    for item in assignment.items:
        if isinstance(item, Text):
            yield {"kind": "statement", "statement": item}
        elif isinstance(item, Data):
            yield {"kind": "data", "description": next(data_descriptions)}
        else:
            yield {"kind": "answer", "part": item, "answer": student.answers[item.name]}
