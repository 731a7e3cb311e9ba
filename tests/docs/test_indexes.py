"""The glossary and the paper's index point to where the lessons treat each entry."""

import re
from pathlib import Path

import nbformat
import pytest

from tests.lessons.test_notebooks import PAPER_EQUATIONS

DOCS_DIRECTORY = Path(__file__).parents[2] / "docs"


def read_rows(file_name):
    lines = (DOCS_DIRECTORY / file_name).read_text(encoding="utf-8").splitlines()
    return [line.strip("| ").split(" | ") for line in lines if "](../notebooks/" in line]


def read_prose(link):
    path = DOCS_DIRECTORY / re.search(r"\((.+)\)", link)[1]
    assert link.startswith(f"[{int(path.name[:2])}]")
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_each_equation_is_tagged_in_its_listed_section():
    rows = [row for row in read_rows("paper-index.md") if row[0].startswith("(")]
    assert [row[0].strip("()") for row in rows] == PAPER_EQUATIONS
    for number, _, link, section in rows:
        text_before, tag, _ = read_prose(link).partition(rf"\tag{{{number.strip('()')}}}")
        assert tag, number
        assert ["the opening", *re.findall(r"(?m)^## (.*)", text_before)][-1] == section


def test_each_exercise_lists_the_exercises_of_its_section():
    rows = [row for row in read_rows("paper-index.md") if row[0][0].isdigit()]
    assert [row[0] for row in rows] == ["3.2", "3.3", "3.4", "3.5", "3.6"]
    for number, _, link, labels in rows:
        section = read_prose(link).split(f"## The paper's Exercise {number}")[1].split("\n## ")[0]
        assert ", ".join(re.findall(r"### Exercise (\w+)", section)) == labels


@pytest.mark.parametrize("row", read_rows("glossary.md"), ids=lambda row: row[0])
def test_glossary_term_occurs_in_its_lesson(row):
    term, _, link = row
    prose = read_prose(link).lower().replace("$", "").replace("^2", "²")
    assert all(word in prose for word in term.lower().split())


def test_glossary_is_in_alphabetical_order():
    terms = [row[0].lower().replace("²", "") for row in read_rows("glossary.md")]
    assert terms == sorted(terms)
