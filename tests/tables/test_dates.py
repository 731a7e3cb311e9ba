"""Columns of dates."""

from datetime import datetime

import pytest

import lsq_helpers as lsq
from tests.tables.helpers import make_workbook

pytestmark = pytest.mark.filterwarnings("error")


def format_table(cells):
    return "when;y\n" + "".join(f"{cell};2,5\n" for cell in cells)


@pytest.mark.parametrize(
    ("date_format", "cells", "expected", "origin"),
    [
        ("d/m/y", ["01/02/2024", "01/03/2024"], [0, 29], "2024-02-01 (day)"),
        ("m/d/y", ["01/02/2024", "01/03/2024"], [0, 1], "2024-01-02 (day)"),
        ("d/m/y", ["1.1.00", "31.12.99"], [1, 0], "1999-12-31 (day)"),
        ("d/m/y", ["30-Jan-24", "2-Feb-24"], [0, 3], "2024-01-30 (day)"),
        ("m/d/y", ["January 5, 2024", "March 1, 2024"], [0, 56], "2024-01-05 (day)"),
        ("d/m/y", ["2024-01-02", "2024-01-03"], [0, 1], "2024-01-02 (day)"),
        ("m/d/y", ["1/5/24 11:59 PM", "1/6/24 12:01 AM"], [0, 120], "2024-01-05 23:59:00 (s)"),
        ("d/m/y", ["5.1.24 23:00", "5.1.24 24:00"], [0, 3600], "2024-01-05 23:00:00 (s)"),
        (
            "y/m/d",
            ["2024-03-31T01:59:00+01:00", "2024-03-31T03:00:00.25+02:00"],
            [0, 60.25],
            "2024-03-31 00:59:00 (s)",
        ),
    ],
)
def test_dates_need_a_format_and_become_elapsed_time(
    read_content, date_format, cells, expected, origin
):
    with pytest.raises(ValueError, match="line 2 .*date_format="):
        lsq.mean(read_content(format_table(cells))["when"])
    table = read_content(format_table(cells), date_format=date_format)
    assert table["when"].tolist() == expected
    assert table.attrs["units"]["when"] == f"when since {origin}"


@pytest.mark.parametrize("cell", ["01/13/2024", "30/02/2024", "2024-01-03", "3/1/24 9:00Z", "soon"])
def test_date_in_another_form_is_invalid(read_content, cell):
    with pytest.warns(UserWarning, match=f"'{cell}' on line 4"):
        read_content(format_table(["01/01/2024", "02/01/2024", cell]), date_format="d/m/y")


def test_date_columns_of_a_workbook_share_an_origin_and_a_unit(read_content):
    rows = [[datetime(2024, 1, day), datetime(2024, 1, 2 * day, 6), 1.5] for day in (1, 2, 5)]
    table = read_content(make_workbook(data=[["start", "end", "y"], *rows]), date_format="d/m/y")
    assert ((table["end"] - table["start"]) / 86400).tolist() == [1.25, 2.25, 5.25]
