"""LabVIEW files with a header for each segment."""

import pytest

from tests.tables.helpers import format_labview_file

pytestmark = pytest.mark.filterwarnings("error")

SEGMENTS = [[(0, 1.5)], [(1, 2.5), (2, 3.5), (3, 5)], [(4, 6), (5, 8)]]
TEXT = format_labview_file(*SEGMENTS)


def get_rows(table):
    return list(zip(table["X_Value"], table["Voltage"], strict=True))


def test_first_segment_is_read_with_a_warning(read_content):
    with pytest.warns(UserWarning, match="3 segments.*segment="):
        assert get_rows(read_content(TEXT)) == SEGMENTS[0]


@pytest.mark.parametrize(
    "text",
    [TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace(".", ","), TEXT.replace("\t", ",")],
    ids=["plain", "CRLF", "decimal commas", "commas"],
)
@pytest.mark.parametrize(
    ("options", "indices"),
    [({"segment": 2}, [1]), ({"segment": 3}, [2]), ({"segment": "all"}, [0, 1, 2])]
    + [({"header": 19}, [1])],
)
def test_option_selects_segments(read_content, text, options, indices):
    expected = [row for index in indices for row in SEGMENTS[index]]
    assert get_rows(read_content(text, **options)) == expected


def test_segment_beyond_the_head_of_the_file_is_found(read_content):
    text = format_labview_file([(0, 0)] * 110_000, SEGMENTS[1])
    assert get_rows(read_content(text, segment=2)) == SEGMENTS[1]


def test_invalid_cell_keeps_its_line_number(read_content):
    with pytest.warns(UserWarning, match="'3.5O0000' on line 21"):
        read_content(TEXT.replace("3.50", "3.5O"), segment="all")


def test_joining_warns_if_x_starts_again(read_content):
    with pytest.warns(UserWarning, match="X_Value starts again"):
        read_content(format_labview_file(SEGMENTS[1], SEGMENTS[1]), segment="all")


@pytest.mark.parametrize(
    ("text", "segment", "message"),
    [
        (TEXT.replace("Voltage", "Current", 1), "all", "line 19 has other columns"),
        (TEXT, 4, "no segment 4"),
        ("x,y\n1,2\n", 2, "one segment"),
    ],
    ids=["different columns", "out of range", "not segmented"],
)
def test_invalid_segment_is_rejected(read_content, text, segment, message):
    with pytest.raises(ValueError, match=message):
        read_content(text, segment=segment)
