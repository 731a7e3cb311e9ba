"""Invalid cells, labels and long numbers."""

from math import nan

import pytest

import lsq_helpers as lsq
from tests.tables.helpers import assert_columns_equal

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


def test_text_columns_stay_text(read_content):
    table = read_content("when,sample,x\n5 Jan 2024 10:00,#1,1.5\n6 Jan 2024 10:30,blank,2.5\n")
    assert table["sample"].tolist() == ["#1", "blank"]
    assert table["x"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    "invalid_cell", ["O.5", "1..2", "2.5 cm", "#DIV/0!", "inf", "3-", "10²", "1 5"]
)
@pytest.mark.parametrize("line", [3, 4, 6])
def test_invalid_cell_blocks_only_its_column(read_content, invalid_cell, line):
    lines = ["Title", "a,x,y", "1,1,3", "2,2,5", "3,3,7", "4,4,9"]
    lines[line - 1] = invalid_cell + lines[line - 1][1:]
    table = read_content("\n".join(lines))
    assert lsq.fit_line(table["x"], table["y"]).coefficients == pytest.approx([2, 1])
    with pytest.raises(ValueError, match=f"Column 'a' .* line {line} ") as error:
        lsq.fit_line(table["a"], table["y"])
    assert invalid_cell in str(error.value)


def test_invalid_cell_warns_and_can_be_dropped(read_content):
    with pytest.warns(UserWarning, match="Column 'a' of lab.csv: 'l.5' on line 2"):
        table = read_content("a,b\nl.5,1\n2,2\n3,3\n")
    assert table["a"].tolist() == ["l.5", 2, 3]
    assert lsq.mean(table.drop(0)["a"]) == 2.5


def test_repeated_word_among_numbers_is_invalid(read_content):
    assert (
        "'ovf' on line 3 " in read_content("t,x\n1,2.5\n2,ovf\n3,ovf\n").attrs["invalid_cells"]["x"]
    )


def test_two_invalid_cells_do_not_make_a_label_column(read_content):
    table = read_content("t,e\n1,0.1\n2,0.1\n3,O.1\n4,0.1\n5,o.1\n")
    assert "'O.1' on line 4 " in table.attrs["invalid_cells"]["e"]


@pytest.mark.parametrize("cell", ["45%", "2.5 ± 0.1", "3 cm", "1.2x10^3"])
def test_cells_with_suffixes_are_invalid(read_content, cell):
    assert (
        f"{cell!r} on line 2"
        in read_content(f"x,y\n1,{cell}\n2,{cell}\n").attrs["invalid_cells"]["y"]
    )


@pytest.mark.parametrize("row_count", [6, 6000])
@pytest.mark.parametrize("gap", ["", ",7\n"])
@pytest.mark.parametrize("origin", [17 * 10**17, -17 * 10**17, 10**19, 10**25])
def test_long_integers_keep_every_digit(read_content, origin, gap, row_count):
    rows = "".join(f"{origin + 1000 * index},{index}\n" for index in range(row_count))
    table = read_content("t,y\n" + gap + rows).dropna()
    assert table["t"].tolist() == [origin + 1000 * index for index in range(row_count)]
    assert lsq.fit_line(table["t"] - origin, table["y"]).a == pytest.approx(0.001, rel=1e-12)


@pytest.mark.parametrize("decimal", ".,")
def test_long_decimals_keep_every_digit(read_content, decimal):
    table = read_content(
        "t;y\n" + "".join(f"1700000000{decimal}00000{i}000;{i}\n" for i in range(6))
    )
    assert lsq.fit_line(table["t"] - table["t"][0], table["y"]).a == pytest.approx(1e6, rel=1e-12)


def test_large_values_that_floats_separate_are_floats(read_content):
    table = read_content("t,n\n1700000000.1,6.02e23\n1700000009.2,6.02e23\n")
    assert_columns_equal(table, {"t": [1700000000.1, 1700000009.2], "n": [6.02e23, 6.02e23]})


@pytest.mark.parametrize("error_value", ["#NV", "#N/D", "#Н/Д"])
def test_localized_not_available_is_missing(read_content, error_value):
    table = read_content(f"t;x\n{error_value};1\n2;{error_value}\n3;4\n")
    assert_columns_equal(table, {"t": [nan, 2, 3], "x": [1, nan, 4]})


@pytest.mark.parametrize("error_value", ["#WERT!", "#¡VALOR!", "#ДЕЛ/0!", "#####"])
def test_localized_error_value_is_an_invalid_cell(read_content, error_value):
    with pytest.warns(UserWarning, match=f"{error_value}' on line 3"):
        assert read_content(f"t;x\n1;2\n{error_value};3\n3;4\n")["x"].tolist() == [2, 3, 4]
