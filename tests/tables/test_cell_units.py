"""Cells that hold a number and a unit."""

import warnings

import pytest

import lsq_helpers as lsq
from tests.tables.helpers import CLEAN_COLUMNS, assert_columns_equal, make_workbook

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("content", "unit"),
    [
        ("t,x\n0.5 s,10.25 cm\n1.5 s,-3 cm\n2.5 s,4e-3 cm\n", "cm"),
        ("Run 2\nt;x\n0,5s;10,25°C\n1,5s;-3°C\n2,5s;0,004°C\n", "°C"),
        ("t\tx\r\n0.5 s\t10.25 m/s^2\r\n1.5 s\t-3 m/s^2\r\n2.5 s\t0.004 m/s^2", "m/s^2"),
        ("t,x\n0.5 s,10.25 m/s2\n1.5 s,-3 m/s2\n2.5 s,4e-3 m/s2\n", "m/s2"),
        (make_workbook(a=[["t", "x"], [0.5, "10.25%"], [1.5, "-3%"], [2.5, "0.004%"]]), "%"),
    ],
    ids=["commas", "semicolons", "tabs", "plain exponent", "workbook"],
)
def test_unit_moves_to_the_label(read_content, content, unit):
    with (
        warnings.catch_warnings(action="ignore"),
        pytest.raises(ValueError, match="cell_units=True"),
    ):
        lsq.mean(read_content(content)["x"])
    table = read_content(content, cell_units=True)
    assert_columns_equal(table, CLEAN_COLUMNS)
    assert table.attrs["units"]["x"] == f"x ({unit})"


@pytest.mark.parametrize(
    ("header", "cells", "expected", "label", "warning"),
    [
        ("U", ["950 mV", "1.2 V", "2 V"], [0.95, 1.2, 2], "U (V)", "Line 2 .* mV.* to V"),
        ("t", ["30 s", "45 s", "2 min"], [30, 45, 120], "t (s)", "Line 4 .* min.* to s"),
        ("L (m)", ["7 cm", "0.5", "9 cm"], [0.07, 0.5, 0.09], "L (m)", "cm.* to m .*: 2"),
        ("L (m)", ["7 in", "8 in", "9 in"], [7, 8, 9], "L (in)", "cells are in in"),
        ("L", ["0", "8 cm", "9"], [0, 8, 9], "L (cm)", "Line 4 has no unit"),
        ("L", ["7 cm", "8 cm", "3 in"], [7, 8, "3 in"], "L (cm)", "'3 in' on line 4"),
        ("S", ["7 cm²", "8 cm²", "3 mm²"], [7, 8, "3 mm²"], "S (cm²)", "'3 mm²' on line 4"),
    ],
)
def test_mixed_units_give_a_warning(read_content, header, cells, expected, label, warning):
    text = f"n,{header}\n" + "".join(f"1.5,{cell}\n" for cell in cells)
    with pytest.warns(UserWarning, match=warning):
        table = read_content(text, cell_units=True)
    assert table[header].tolist() == expected
    assert table.attrs["units"][header] == label


@pytest.mark.parametrize("separator", [",", " "])
def test_mixed_units_in_the_next_column_give_a_warning(read_content, separator):
    text = "t,U,unit\n1,950.5,mV\n2,1.2,V\n3,2,V\n".replace(",", separator)
    with pytest.warns(UserWarning, match="cell_units=True"):
        read_content(text)
    with pytest.warns(UserWarning, match="converted to V"):
        table = read_content(text, cell_units=True)
    assert table["U"].tolist() == [0.9505, 1.2, 2]
    assert table["unit"].tolist() == ["V"] * 3


def test_names_that_start_with_a_digit_are_kept(read_content):
    table = read_content("sample,2θ,d\n1a,20.5,3 nm\n1b,30.5,2 nm\n2a,41,1 nm\n", cell_units=True)
    assert table["sample"].tolist() == ["1a", "1b", "2a"]
    assert table["2θ"].tolist() == [20.5, 30.5, 41]


def test_long_file_is_read_to_its_end(read_content):
    with pytest.warns(UserWarning, match="Line 2002 "):
        table = read_content("L,note\n" + f"2 cm,{'a' * 60}\n" * 2000 + "5 mm,b", cell_units=True)
    assert table["L"].iloc[-1] == 0.5
