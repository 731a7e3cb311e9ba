"""The instructor's page of unusually similar answers, side by side."""

from functools import partial
from pathlib import Path

from ..grading.results import GradingResults
from ..grading.similarity import SimilarPair, extract_text, find_similar_pairs
from .rendering import write_page
from .review_pages import copy_image

SIMILARITY_PAGE_NAME = "similarity.html"


def write_similarity_page(results: GradingResults, output_directory: Path) -> int:
    """Return the number of similar pairs. Write the page only if there are any."""
    students = {student.student_id: student for student in results.submitting_students}
    pairs: list[SimilarPair] = []
    for part in results.assignment.parts:
        texts = {
            student_id: extract_text(part, student.answers[part.name].work)
            for student_id, student in students.items()
        }
        pairs += find_similar_pairs(results.assignment, part, texts)
    if pairs:
        pairs_by_students: dict[tuple[str, str], list[SimilarPair]] = {}
        for pair in pairs:
            pairs_by_students.setdefault(pair.student_ids, []).append(pair)
        write_page(
            output_directory / SIMILARITY_PAGE_NAME,
            "similarity.html",
            title=f"{results.assignment.title}: similar answers",
            groups=sorted(pairs_by_students.values(), key=_sum_shared_bits, reverse=True),
            students=students,
            locate_image=partial(copy_image, output_directory, ""),
        )
    return len(pairs)


def _sum_shared_bits(pairs: list[SimilarPair]) -> float:
    return sum(pair.shared_bits for pair in pairs)
