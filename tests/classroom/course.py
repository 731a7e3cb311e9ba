"""A small class for grading tests, with the assignment that is stored in format version 1.

Its parts are worth 1, 2, 4, 8, 16 and 32 points, so a total identifies the parts that were earned.
"""

import copy
import csv
import io
import zipfile

import nbformat
import openpyxl
from bs4 import BeautifulSoup

from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout, run_notebook
from lsq_helpers.classroom.grade import grade_class
from lsq_helpers.classroom.grading.pipeline import GradingOptions
from tests.classroom.solving import ASSIGNMENT, CORRECT_ANSWERS, STORED_DIRECTORY

_correct_notebooks = {}  # by student ID; most tests submit the same few


def read_gradebook(output_directory):
    with (output_directory / "gradebook.csv").open(encoding="utf-8-sig", newline="") as stream:
        return {row["student"]: row for row in csv.DictReader(stream)}


def find_last_cell(notebook, text):
    """Return the last cell that contains `text`; the set-up cell contains every name too."""
    return [cell for cell in notebook.cells if text in cell.source][-1]


def build_zip(contents):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return stream.getvalue()


def save_workbook(path, **rows_by_sheet):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for title, rows in rows_by_sheet.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(path)


class Course:
    def __init__(self, directory, shell):
        self.directory = directory
        self.shell = shell
        self.submissions_directory = directory / "submissions"
        self.output_directory = directory / "marks"
        self.submissions_directory.mkdir()

    def fill_notebook(self, student_id, **answers):
        handout = build_handout(ASSIGNMENT)
        return fill_handout(handout, ASSIGNMENT, student_id, CORRECT_ANSWERS | answers)

    def solve_notebook(self, student_id, **answers):
        """Return an executed handout, with the correct answer to each part not in `answers`."""
        if answers:
            return self.run_notebook(self.fill_notebook(student_id, **answers))
        if student_id not in _correct_notebooks:
            _correct_notebooks[student_id] = self.run_notebook(self.fill_notebook(student_id))
        return copy.deepcopy(_correct_notebooks[student_id])

    def run_notebook(self, notebook):
        return run_notebook(notebook, self.shell)

    def submit_notebook(self, name, notebook):
        self.submit_file(name, nbformat.v4.writes(notebook).encode())

    def submit_solution(self, name, student_id, **answers):
        self.submit_notebook(name, self.solve_notebook(student_id, **answers))

    def submit_file(self, name, content):
        path = self.submissions_directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def write_manual_grades(self, *rows, file_name="by-hand.csv"):
        self.output_directory.mkdir(exist_ok=True)
        text = "\n".join(["student,part,mark,comment,submission", *rows])
        (self.output_directory / file_name).write_text(text, encoding="utf-8")

    def run_grading(self, *roster_rows, roster_header="ID", source=None, **options):
        """Grade, set `results`, `notices` and `causes`, and return the gradebook."""
        if roster_rows:
            options["roster_path"] = self.directory / "roster.csv"
            text = "\n".join([roster_header, *roster_rows])
            options["roster_path"].write_text(text, encoding="utf-8")
        self.results = grade_class(
            STORED_DIRECTORY,
            source or self.submissions_directory,
            self.output_directory,
            GradingOptions(**options),
        )
        self.notices = self.results.notices
        self.causes = {notice.subject: notice.cause for notice in self.notices}
        return read_gradebook(self.output_directory)

    def read_output(self, name):
        return (self.output_directory / name).read_text(encoding="utf-8")

    def parse_page(self, name):
        return BeautifulSoup(self.read_output(name), "html.parser")
