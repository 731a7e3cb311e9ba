"""The instructor's summary: what needs attention, the scores, and the most common mistakes."""

import math
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from ..grading.manual_grades import MANUAL_GRADES_FILE_NAME
from ..grading.results import GradingResults
from ..grading.statuses import Status
from ..problems import Part, Written
from .rendering import write_page
from .review_pages import has_held_answers

MAX_MISTAKE_COUNT = 12
MAX_BIN_COUNT = 20


class ScoreDistribution(NamedTuple):
    label: str
    mean: float
    median: float
    excluded_count: int  # students who still lack a grade for a counted part
    bin_width: int
    bins: list[tuple[int, int]]  # the lower edge and the number of students


class PartStatistics(NamedTuple):
    part: Part
    is_written: bool
    mean: float | None
    status_counts: list[tuple[Status, int]]


def write_summary(results: GradingResults, path: Path, similar_pair_count: int) -> None:
    notices = sorted(results.notices, key=lambda notice: notice.cause)
    write_page(
        path,
        "summary.html",
        title=results.assignment.title,
        results=results,
        complete_count=sum(student.is_settled for student in results.students),
        manual_grades_file_name=MANUAL_GRADES_FILE_NAME,
        has_held_answers=has_held_answers(results),
        similar_pair_count=similar_pair_count,
        notices=[notice for notice in notices if notice.needs_attention],
        ignored_notices=[notice for notice in notices if not notice.needs_attention],
        scores=_compute_score_distribution(results),
        mistakes=_count_mistakes(results).most_common(MAX_MISTAKE_COUNT),
        parts=[_compute_part_statistics(results, part) for part in results.assignment.parts],
    )


def _compute_score_distribution(results: GradingResults) -> ScoreDistribution | None:
    """Count the automatic parts alone until every written answer has a grade."""
    students = [student for student in results.submitting_students if not student.is_excused]
    is_partial = any(Status.NEEDS_MANUAL_GRADE in student.pending_statuses for student in students)
    parts = results.assignment.problems if is_partial else results.assignment.parts
    scores = []
    for student in students:
        points = [student.answers[part.name].grade.points for part in parts]
        if parts and None not in points:
            penalty = 0 if is_partial else student.late_penalty
            scores.append(max(0, sum(value or 0 for value in points) - penalty))
    if not scores:
        return None
    max_points = sum(part.points for part in parts)
    bin_width = max(1, math.ceil(max_points / MAX_BIN_COUNT))
    counts = Counter(int(score // bin_width) * bin_width for score in scores)
    return ScoreDistribution(
        label=f"{'automatic marks' if is_partial else 'total'}, out of {max_points:g}",
        mean=fmean(scores),
        median=median(scores),
        excluded_count=len(students) - len(scores),
        bin_width=bin_width,
        bins=[(edge, counts[edge]) for edge in range(0, int(max_points) + 1, bin_width)],
    )


def _count_mistakes(results: GradingResults) -> Counter[tuple[str, str]]:
    return Counter(
        (part_name, answer.grade.mistake)
        for student in results.students
        for part_name, answer in student.answers.items()
        if answer.grade.status in (Status.WRONG, Status.PARTLY_CORRECT) or answer.grade.mistake
    )


def _compute_part_statistics(results: GradingResults, part: Part) -> PartStatistics:
    students = (student for student in results.students if not student.is_excused)
    grades = [student.answers[part.name].grade for student in students]
    points = [grade.points for grade in grades if grade.points is not None]
    status_counts = Counter(grade.status for grade in grades)
    has_mean = points and Status.NEEDS_MANUAL_GRADE not in status_counts
    mean = fmean(points) if has_mean else None
    return PartStatistics(part, isinstance(part, Written), mean, status_counts.most_common())
