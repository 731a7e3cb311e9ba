"""Separators, decimal separators and comments."""

import pytest

import lsq_helpers as lsq
from tests.tables.helpers import CLEAN_COLUMNS, assert_columns_equal

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


@pytest.mark.parametrize(
    ("text", "expected_for_point", "expected_for_comma"),
    [
        ("x\ty\n1\t7\n2\t1,234\n", 1234, 1.234),
        ('x,y\n1,0.5\n2,"1,234"\n', 1234, 1.234),
        ("x;y\n1;7\n2;1.234\n", 1.234, 1234),
        ("x;y\n1;0,5\n2;1.234\n", 1.234, 1234),
    ],
)
def test_ambiguous_cell_requires_the_decimal_option(
    read_content, text, expected_for_point, expected_for_comma
):
    table = read_content(text)
    assert table["x"].tolist() == [1, 2]
    with pytest.raises(ValueError, match="'1.234' on line 3 is ambiguous. Pass decimal="):
        lsq.mean(table["y"])
    assert read_content(text, decimal=".")["y"][1] == expected_for_point
    assert read_content(text, decimal=",")["y"][1] == expected_for_comma


def test_ambiguity_message_quotes_both_separators(read_content):
    invalid_cell = read_content("t;x\n1;2,125\n2;3.250\n3;4,375\n").attrs["invalid_cells"]["x"]
    assert "'2,125' on line 2 is ambiguous, and line 3 has '3.250'" in invalid_cell


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "labels", [("#1a", "#1b", "#2a"), ("# 1", "# 2", "# 3"), ("blank", "# 1", "#2b")]
)
def test_row_labels_may_start_with_a_hash(read_content, labels, separator):
    text = "run,t,x\n{},0.5,10.25\n{},1.5,-3\n{},2.5,0.004\n".format(*labels)
    table = read_content(text.replace(",", separator))
    assert table["run"].tolist() == list(labels)
    assert_columns_equal(table[["t", "x"]], CLEAN_COLUMNS)


@pytest.mark.parametrize("row_count", [1, 200, 30000])
@pytest.mark.parametrize("prefix", ["7\t", "7 ", ""])
def test_points_that_may_group_thousands_are_ambiguous(read_content, prefix, row_count):
    cells = ["950"] * row_count + ["1.200", "2.450"]
    text = prefix.replace("7", "x") + "y\n" + "".join(f"{prefix}{cell}\n" for cell in cells)
    with pytest.warns(UserWarning, match=f"'1.200' on line {row_count + 2} .*decimal="):
        read_content(text)
    assert read_content(text, decimal=",")["y"].tolist()[-3:] == [950, 1200, 2450]


@pytest.mark.parametrize("cells", [("1", "1.414", "2"), ("0", "1.200", "2.450"), ("950", "0.5")])
def test_points_that_cannot_plausibly_group_thousands_are_decimal(read_content, cells):
    table = read_content("x\ty\n" + "".join(f"7\t{cell}\n" for cell in cells))
    assert table["y"].tolist() == list(map(float, cells))


def test_line_numbers_count_blank_comment_and_continuation_lines(read_content):
    table = read_content('note,x\n"two\nlines",1\n\n# aside\nb,2\nc,3o\n')
    with pytest.raises(ValueError, match="line 7 "):
        lsq.mean(table["x"])
