"""Writes every report from `GradingResults`."""

from pathlib import Path

from ..grading.manual_grades import MANUAL_GRADES_FILE_NAME
from ..grading.results import GRADEBOOK_FILE_NAME, GradingResults
from .feedback import write_feedback_pages
from .gradebook import write_gradebook, write_manual_grades_template
from .review_pages import write_review_pages
from .similarity_page import write_similarity_page
from .summary import write_summary
from .upload import write_upload


def write_reports(results: GradingResults, output_directory: Path) -> None:
    write_gradebook(results, output_directory / GRADEBOOK_FILE_NAME)
    write_manual_grades_template(results, output_directory / MANUAL_GRADES_FILE_NAME)
    write_feedback_pages(results, output_directory)
    write_upload(results, output_directory)
    write_review_pages(results, output_directory)
    similar_pair_count = write_similarity_page(results, output_directory)
    write_summary(results, output_directory / "summary.html", similar_pair_count)
