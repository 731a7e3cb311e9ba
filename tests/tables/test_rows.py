"""Uneven rows, summaries, comments and second tables."""

import warnings

import numpy as np
import pytest

from tests.tables.helpers import CLEAN_COLUMNS, assert_columns_equal, make_workbook

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("x\ty\n200\t350\n300\t450\n400 550\n", 4),
        ("x,y\n12,3.5\n13,3.6\n14", 4),
        ("Length, cm,Period\n20,0.9\n40,1.3\n", 2),
        ("t,x,v\n0,1.5,\n1,,2.5,\n2,3.5,\n", 3),
        ("x,y,z\n" + "1,2,3\n" * 30000 + "4,5\n" * 3, 30002),
    ],
    ids=["space for a tab", "log cut off", "comma in a name", "doubled comma", "long file"],
)
def test_warning_names_the_first_uneven_row(read_content, text, line):
    with pytest.warns(UserWarning, match=f"Line {line} does not have the table's") as caught:
        read_content(text)
    assert len(caught) == 1


@pytest.mark.parametrize("footer", ["Notes: done in lab B2", "```", "Summe,7.254"])
@pytest.mark.parametrize("separator", ", ")
def test_footer_is_dropped_with_a_warning(read_content, footer, separator):
    text = f"t,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n{footer}\n".replace(",", separator)
    with pytest.warns(UserWarning, match="Line 5 .*summary"):
        assert_columns_equal(read_content(text), CLEAN_COLUMNS)


def test_adjacent_runs_may_have_unequal_lengths(read_content):
    table = read_content(
        '"Time (s) Run #1","Height (m) Run #1","Time (s) Run #2","Height (m) Run #2"\r\n'
        "-0.050,,-0.050,\r\n1.110E-16,0.712,1.110E-16,0.655\r\n0.050,0.731,,\r\n"
    )
    assert table.count().tolist() == [3, 2, 2, 1]
    assert table["Time (s) Run #1"].tolist() == [-0.05, 1.11e-16, 0.05]


@pytest.mark.parametrize("label", ["Total", "mean:", "Std. dev.", "Average (m)"])
def test_summary_row_is_dropped_with_a_warning(read_content, label):
    with pytest.warns(UserWarning, match="Line 5 .*summary"):
        assert_columns_equal(
            read_content(f"t,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n{label},7.254\n"), CLEAN_COLUMNS
        )


def test_summary_label_may_be_the_last_cell(read_content):
    with pytest.warns(UserWarning, match="Line 4 .*summary"):
        assert read_content("x,y,\n1,2,\n3,6,\n2,4,mean\n")["x"].tolist() == [1, 3]


def test_summary_beside_the_data_drops_no_row(read_content):
    table = read_content(
        make_workbook(a=[["t", "x", None, "g", 9.8], [1, 2], [3, 4, None, "Mean", 4], [5, 6]])
    )
    assert table["x"].tolist() == [2, 4, 6]


def test_second_table_is_dropped_and_can_be_selected(read_content):
    text = "t,x\n1,2\n\nRun two\nt,x\n3,4\n5,6\n7,8\n"
    with pytest.warns(UserWarning, match="Line 4 .*header=5"):
        assert_columns_equal(read_content(text), {"t": [1], "x": [2]})
    assert_columns_equal(read_content(text, header=5), {"t": [3, 5, 7], "x": [4, 6, 8]})


@pytest.mark.parametrize("last", [",16", ",4", "10,16", "2.5,4.01"])
def test_unlabelled_total_gives_a_warning(read_content, last):
    with pytest.warns(UserWarning, match="Line 6 holds the sums or means"):
        read_content(f"t,x\n1,2.5\n2,3.5\n3,4.5\n4,5.5\n{last}\n")


DOUBLING_ROWS = "".join(f"{2**k},{3 * 2**k}\n" for k in range(10))  # each is nearly the sum so far


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rows", ["1,2\n2,4\n3,6\n", "1,2\n2,4\n3,6\n,8\n", "1,5\n" * 6, DOUBLING_ROWS]
)
def test_ordinary_last_rows_are_not_totals(read_content, rows):
    assert len(read_content("t,x\n" + rows)) == rows.count("\n")


@pytest.mark.parametrize("row", ["# 9,9", "#9.5,9", "#HIÁNYZIK,9"])
@pytest.mark.parametrize("separator", ", ")
@pytest.mark.parametrize("line_number", [2, 3, 5])
def test_commented_row_is_dropped_with_a_warning(read_content, row, separator, line_number):
    lines = ["t,x", "0.5,10.25", "1.5,-3", "2.5,0.004"]
    lines.insert(line_number - 1, row)
    with pytest.warns(UserWarning, match=f"Line {line_number} .*#"):
        assert_columns_equal(read_content("\n".join(lines).replace(",", separator)), CLEAN_COLUMNS)


@pytest.mark.parametrize("repeats", [1, 5000])
def test_statistics_below_a_blank_line_are_dropped(read_content, repeats):
    data = np.tile([[1, 2.1], [2, 3.9], [3, 6.2], [4, 7.7]], (repeats, 1))
    summary = "{:.2f},{:.2f}\n{:.2f},{:.2f}\n".format(*data.mean(0), *data.std(0, ddof=1))
    with pytest.warns(UserWarning, match=f"Line {len(data) + 3} .*left out"):
        table = read_content("t,x\n" + "".join(f"{t},{x}\n" for t, x in data) + "\n" + summary)
    np.testing.assert_array_equal(table, data)


def test_rows_below_a_blank_line_get_a_warning_unless_they_continue_the_sequence(read_content):
    with pytest.warns(UserWarning, match="Line 6 .*blank line"):
        assert len(read_content("t,x\n1,2\n2,4\n3,7\n\n1,20\n2,41\n")) == 5
    with warnings.catch_warnings(action="error"):
        assert len(read_content("t,x\n1,2\n2,4\n3,7\n\n4,8\n5,11\n")) == 5


@pytest.mark.filterwarnings("error")
def test_remark_that_resembles_a_summary_label_keeps_its_row(read_content):
    table = read_content("f,V,note\n1,0.2,\n2,0.5,\n3,0.9,max\n4,0.6,\n5,0.1,\n")
    assert table["V"].tolist() == [0.2, 0.5, 0.9, 0.6, 0.1]


@pytest.mark.parametrize("label", ["error", "Slope", "intercept (s)"])
def test_row_of_errors_or_results_is_not_data(read_content, label):
    with pytest.warns(UserWarning, match="Line 5 looks like a summary"):
        table = read_content(f"trial,L,T\n1,0.2,0.9\n2,0.4,1.3\n3,0.7,1.7\n{label},0.01,0.02\n")
    assert table["T"].tolist() == [0.9, 1.3, 1.7]
