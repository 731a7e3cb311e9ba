"""Users' text stays text in a CSV file."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsq_helpers.classroom.spreadsheets import escape_cell, unescape_cell

cell_texts = st.text("a1=+@-;,'\" \t\n", max_size=8)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("s001", "s001"),
        ("12345", "12345"),
        ("00123", '="00123"'),
        ("123456789012", '="123456789012"'),
        ("12e3", '="12e3"'),
        ("21-04", '="21-04"'),
        ("mar12", '="mar12"'),
        ("=1+1", "'=1+1"),
        ("a;=1+1;", "a;'=1+1;"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ('1"&A1&"', '1"&A1&"'),
    ],
)
def test_escape_cell_prevents_evaluation_and_conversion(text, expected):
    assert escape_cell(text) == expected


@given(cell_texts)
def test_unescape_cell_inverts_escape_cell(text):
    assert unescape_cell(escape_cell(text)) == " ".join(text.split())


@given(cell_texts, st.sampled_from(",;\t"))
def test_escaped_cell_starts_no_formula_at_any_delimiter(text, delimiter):
    stream = io.StringIO()
    csv.writer(stream).writerow(["first", escape_cell(f"a{text}"), "last"])
    (cells,) = csv.reader([stream.getvalue().strip()], delimiter=delimiter)
    assert [cell for cell in cells if cell.strip().startswith(tuple("=+@-"))] == []
