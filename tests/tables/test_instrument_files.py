"""Files in the layouts that instruments and analysis programs write."""

import warnings
from pathlib import Path

import pytest

import lsq_helpers as lsq
from lsq_helpers.tables import parsing, reader
from tests.tables.helpers import (
    CLEAN_COLUMNS,
    assert_columns_equal,
    make_workbook,
    rewrite_workbook,
)

pytestmark = pytest.mark.filterwarnings("error")

DIRECTORY = Path(__file__).with_name("instrument_files")
X = [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]
Y = [2.62, 4.41, 6.58, 8.47, 10.53, 12.39, 14.61, 16.44]
CASES = [
    ("labview_no_x.lvm", "Load", "Stretch", []),
    ("labview_empty_comment.lvm", "X_Value", "Stretch", []),
    ("settings_above.csv", "bias V", "current nA", []),
    ("r_row_names_comma.csv", "load", "stretch", []),
    ("r_row_names_tab.txt", "load", "stretch", []),
    ("aligned_names_with_spaces.txt", "column 2", "column 3", []),
    ("scope_settings_beside.csv", "column 4", "column 5", []),
    ("notes_below.xlsx", "Dauer", "Drehung", ["Line 14 "]),
    ("serial_short_heading.log", "column 1", "column 2", ["Temp(C)", "KEY DOWN"]),
]


@pytest.mark.parametrize(("file_name", "x", "y", "expected_warnings"), CASES)
def test_instrument_file_is_read(file_name, x, y, expected_warnings):
    with warnings.catch_warnings(record=True, action="always") as caught:
        table = lsq.read_table(DIRECTORY / file_name)
    assert_columns_equal(table[[x, y]], {x: X, y: Y})
    assert len(caught) == len(expected_warnings)
    for warning, expected in zip(caught, expected_warnings, strict=True):
        assert expected in str(warning.message)


@pytest.mark.parametrize(("file_name", "x", "y"), [c[:3] for c in CASES[:3] + CASES[6:7]])
def test_long_instrument_file_uses_the_fast_path(read_content, monkeypatch, file_name, x, y):
    lines = (DIRECTORY / file_name).read_text(encoding="utf-8").splitlines(keepends=True)
    monkeypatch.delattr(reader, parsing.parse_text.__name__)
    table = read_content("".join(lines + lines[-1:] * 8000))
    assert_columns_equal(table[[x, y]], {x: X + X[-1:] * 8000, y: Y + Y[-1:] * 8000})


def test_labview_comment_may_be_on_some_rows(read_content):
    table = read_content("t\tx\tComment\n0.5\t10.25\tstart\n1.5\t-3\n2.5\t0.004\n")
    assert_columns_equal(table[["t", "x"]], CLEAN_COLUMNS)


def test_row_names_may_be_separated_by_spaces(read_content):
    table = read_content('"t" "x"\n"a 1" 0.5 10.25\n"b" 1.5 -3\n"c" 2.5 0.004\n')
    assert_columns_equal(table[["t", "x"]], CLEAN_COLUMNS)


def test_decimal_commas_are_not_an_unnamed_column(read_content):
    with pytest.raises(ValueError, match="line 2 "):
        read_content("x,y\n1,2,5\n2,3,5\n3,4,5\n")


def test_aligned_labels_may_have_a_header(read_content):
    text = "sample name   t    x\nSteel rod    0.5  10.25\nOak          1.5  -3\nA b c   2.5  0.004"
    table = read_content(text)
    assert table["sample name"].tolist() == ["Steel rod", "Oak", "A b c"]
    assert_columns_equal(table[["t", "x"]], CLEAN_COLUMNS)


def test_fortran_exponents_are_parsed(read_content):
    text = "t x\n 5.0D-01 1.025D+01\n 1.5d+00 -3.0D+00\n 0.25D+01 4D-3\n"
    assert_columns_equal(read_content(text), CLEAN_COLUMNS)


def test_strict_open_xml_workbook_is_read(read_content):
    def make_strict(text):
        for schema in ("spreadsheetml", "officeDocument"):
            transitional = f"schemas.openxmlformats.org/{schema}/2006/"
            text = text.replace(transitional, f"purl.oclc.org/ooxml/{schema}/")
        return text.replace("<workbook ", '<workbook conformance="strict" ')

    content = make_workbook(data=[["t", "x"], [0.5, 10.25], [1.5, -3], [2.5, 0.004]])
    assert_columns_equal(read_content(rewrite_workbook(content, make_strict)), CLEAN_COLUMNS)


@pytest.mark.parametrize("text", ["n\n1\n2\n3\n", "name,n\na,1\nb,2\nc,3\n"])
def test_three_rows_do_not_end_in_a_sum(read_content, text):
    assert read_content(text)["n"].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "content",
    [
        "t,0.5,1.5,2.5\nx,10.25,-3,0.004\n",
        "Results\nt;0,5;1,5;2,5\nx;10,25;-3;0,004\n",
        make_workbook(data=[[], [None, "t", 0.5, 1.5, 2.5], [None, "x", 10.25, -3, 0.004]]),
    ],
    ids=["commas", "title and semicolons", "workbook"],
)
def test_table_in_rows_is_transposed(read_content, content):
    with pytest.warns(UserWarning, match="orientation="):
        assert_columns_equal(read_content(content), CLEAN_COLUMNS)
    assert_columns_equal(read_content(content, orientation="rows"), CLEAN_COLUMNS)


def test_orientation_option_overrides_detection(read_content):
    table = read_content("A,0.5,1.5,2.5\nB,4.5,5.5,6.5\n", orientation="columns")
    assert table["column 2"].tolist() == [0.5, 4.5]
    table = read_content("1,2\n3,4\n", orientation="rows")
    assert_columns_equal(table, {"column 1": [1, 2], "column 2": [3, 4]})


@pytest.mark.parametrize(
    ("time_format", "cells", "expected"),
    [
        ("m:s", ["0", "0:30", "1:00.5", "1:02:03"], [0, 30, 60.5, 3723]),
        ("h:m", ["0:30", "1:00"], [1800, 3600]),
        ("h:m:s", ["10:15:20", "25:00:00"], [36920, 90000]),
    ],
)
def test_times_need_a_format_and_become_seconds(read_content, time_format, cells, expected):
    text = "t (min),y\n" + "".join(f"{cell},2.5\n" for cell in cells)
    with pytest.raises(ValueError, match="time_format="):
        lsq.mean(read_content(text)["t (min)"])
    table = read_content(text, time_format=time_format)
    assert table["t (min)"].tolist() == expected
    assert table.attrs["units"]["t (min)"] == "t (s)"


@pytest.mark.parametrize(
    ("cell", "message"), [("1:75", "'1:75' on line 4"), ("0:10", "Line 4 .*midnight")]
)
def test_invalid_time_or_midnight_gives_a_warning(read_content, cell, message):
    with pytest.warns(UserWarning, match=message):
        read_content(f"t,y\n23:30,1\n23:50,2\n{cell},3\n", time_format="h:m")
