"""The first line of data, and the names and units above it."""

from math import nan

import pytest

from tests.tables.helpers import CLEAN_COLUMNS, assert_columns_equal

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("Results\n1.5 2\n3 4\n", {"column 1": [1.5, 3], "column 2": [2, 4]}),
        ("g\n9.8\n9.7\n", {"g": [9.8, 9.7]}),
        ("t (s) x (m)\n1 2\n3 4\n", {"t (s)": [1, 3], "x (m)": [2, 4]}),
        ("lap time   top speed\n1 2\n3 4\n", {"lap time": [1, 3], "top speed": [2, 4]}),
        ("Trial 1  Trial 2\n1 2\n3 4\n", {"Trial 1": [1, 3], "Trial 2": [2, 4]}),
        ("depth,1,2\n5,6,7\n8,9,10\n", {"depth": [5, 8], "1": [6, 9], "2": [7, 10]}),
        ("x,x,\n1,2,3\n", {"x": [1], "x, column 2": [2], "column 3": [3]}),
        ("#,x\n1,5\n2,6\n", {"#": [1, 2], "x": [5, 6]}),
        ("# of coins,mass\n1,5\n2,6\n", {"# of coins": [1, 2], "mass": [5, 6]}),
        ("a,b,c\n1,,\n2,3,4\n5,6\n", {"a": [1, 2, 5], "b": [nan, 3, 6], "c": [nan, 4, nan]}),
        ("a,b\n1,n/a\n#N/A,2\n3,-\n", {"a": [1, nan, 3], "b": [nan, 2, nan]}),
        ("a b\n1 NaN\n2 3\n", {"a": [1, 2], "b": [nan, 3]}),
        ('a,b\n"1,234.5","2,000"\n7,8\n', {"a": [1234.5, 7], "b": [2000, 8]}),
        ("a;b\n1.234,5;2.000\n7;8\n", {"a": [1234.5, 7], "b": [2000, 8]}),
        ("1/u,1/v\n1,2\n3,4\n", {"1/u": [1, 3], "1/v": [2, 4]}),
        ("| a | b |\n|---|---|\n| 1 | 2 |\n", {"a": [1], "b": [2]}),
        ("a,b\n1,2\n3,4,\n5,6\n", {"a": [1, 3, 5], "b": [2, 4, 6]}),
        ("a;b\n1\xa0234,5;1,234\n7;8\n", {"a": [1234.5, 7], "b": [1.234, 8]}),
        ("a\tb\n1.234\t2.345\n", {"a": [1.234], "b": [2.345]}),
        ("a,b\n0.000000000000000001234,1\n", {"a": [1.234e-18], "b": [1]}),
    ],
)
def test_names_missing_values_and_thousands_are_parsed(read_content, text, columns):
    assert_columns_equal(read_content(text), columns)


@pytest.mark.parametrize("first", ["1 12", "1.0e+00;1.2e+01", "-0l38"])
def test_mistyped_first_row_is_not_dropped_as_a_title(read_content, first):
    with pytest.warns(UserWarning, match="line 1 "):
        read_content(f"{first}\n2.5,14\n3.5,16\n")


@pytest.mark.parametrize(
    ("units", "labels"),
    [("(cm),", ["L (cm)", "T"]), ("cm,s", ["L (cm)", "T (s)"]), ("[ft],-", ["L (ft)", "T"])],
)
def test_units_row_is_added_to_the_labels(read_content, units, labels):
    table = read_content(f"Pendulum\nL,T\n{units}\n20,0.9\n40,1.3\n")
    assert_columns_equal(table, {"L": [20, 40], "T": [0.9, 1.3]})
    assert list(table.attrs["units"].values()) == labels


def test_name_may_span_two_lines(read_content):
    assert list(read_content('"Trial 1\n(s)","Trial 2\n(s)"\n1,2\n3,4')) == [
        "Trial 1 (s)",
        "Trial 2 (s)",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "t,x,r,s\n0.5,10.25,#DIV/0!,#NUM!\n1.5,-3,1,2\n2.5,0.004,3,4\n",
        "t,x,,,\n0.5,10.25,,Name:,Ann\n1.5,-3,,Partner:,Bob\n2.5,0.004,,,\n",
        "run,t,x\nBlank,0.5,10.25\nStd A,1.5,-3\nStd B,2.5,0.004\n",
        "t,x,unit\n0.5,10.25,min\n1.5,-3,min\n2.5,0.004,min\n",
        "t ,x\n0.5 ,10.25\n1.5 ,-3\n2.5 ,0.004\n",
        "t,x\nseconds,Celsius\n0.5,10.25\n1.5,-3\n2.5,0.004\n",
    ],
)
def test_text_beside_the_data_drops_no_row_or_name(read_content, text):
    assert_columns_equal(read_content(text)[["t", "x"]], CLEAN_COLUMNS)


@pytest.mark.parametrize("names", ["L T", "V I", "t h"])
def test_symbols_under_a_title_are_names_and_not_units(read_content, names):
    assert list(read_content(f"Pendulum lab\n\n{names}\n0.5 1.4\n0.6 1.5\n")) == names.split()


def test_numbered_channels_above_units_are_names(read_content):
    table = read_content("x-axis,1,2\nsecond,Volt,Volt\n0.1,2,3\n0.2,4,5\n")
    assert table.attrs["units"] == {"x-axis": "x-axis (second)", "1": "1 (Volt)", "2": "2 (Volt)"}


@pytest.mark.parametrize("row", [",ovf", "start", "l,"])
def test_single_word_among_the_first_rows_is_not_a_header(read_content, row):
    with pytest.warns(UserWarning, match="[Ll]ine 3 "):
        table = read_content(f"t,x\n0,\n{row}\n1,2\n3,4\n")
    assert list(table) == ["t", "x"] and table["t"][0] == 0


def test_settings_that_end_in_a_marker_are_not_data(read_content):
    table = read_content("YUNITS\tABSORBANCE\nNPOINTS\t2\nXYDATA\n400\t0.5\n405\t0.7\n")
    assert_columns_equal(table, {"column 1": [400, 405], "column 2": [0.5, 0.7]})


def test_short_names_below_a_setting_are_not_units(read_content):
    assert list(read_content("Sample rate,1000\nt,V\n0,1.5\n1,2.5\n")) == ["t", "V"]


def test_headerless_log_keeps_its_first_lines(read_content):
    assert read_content("0,ovf\n100,1.6\n200,1.7\n")["column 1"].tolist() == [0, 100, 200]
    assert read_content(".53\n100,1.6\n200,1.7\n")["column 2"].count() == 2


def test_header_option_accepts_any_units_row(read_content):
    table = read_content("Log\nt,x\nticks,counts\n0.5,10.25\n1.5,-3\n2.5,0.004\n", header=2)
    assert_columns_equal(table, CLEAN_COLUMNS)
    assert table.attrs["units"] == {"t": "t (ticks)", "x": "x (counts)"}


def test_header_option_accepts_a_comment_line(read_content):
    table = read_content("# t,x\nticks,counts\n0.5,10.25\n1.5,-3\n2.5,0.004\n", header=1)
    assert_columns_equal(table, CLEAN_COLUMNS)
    assert table.attrs["units"] == {"t": "t (ticks)", "x": "x (counts)"}


def test_comment_below_the_header_option_is_not_a_units_row(read_content):
    table = read_content("t x\n# measured Monday\n1 2\n3 4\n", header=1)
    assert table.attrs["units"] == {"t": "t", "x": "x"}


@pytest.mark.parametrize("title", ["", "Growth\n"])
@pytest.mark.parametrize(("names", "value"), [("2020,2021", 1.5), ("2020,2021", 7), ("5,10", 1.5)])
def test_integers_after_a_name_are_a_header(read_content, title, names, value):
    table = read_content(f"{title}country,{names}\nPeru,{value},{value}\nChad,{value},{value}\n")
    assert list(table) == ["country", *names.split(",")]
    assert table["country"].tolist() == ["Peru", "Chad"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["V(n001)", "f (10^14 Hz)"])
def test_digits_in_brackets_do_not_make_a_header_doubtful(read_content, name):
    table = read_content(f"t,{name}\n1,2.5\n2,3.5\n")
    assert_columns_equal(table, {"t": [1, 2], name: [2.5, 3.5]})


def test_name_in_merged_header_rows_is_kept(read_content):
    table = read_content("L (m),T (s),,\n,first,second,third\n0.2,0.9,0.8,1\n0.4,1.3,1.2,1.1\n")
    assert list(table) == ["L (m)", "first", "second", "third"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("units", "currents"),
    [("", [nan, 4.4, 6.5]), ("", [2.6, nan, 6.5]), (",V,nA\n", [2.6, 4.4, 6.5])],
)
def test_settings_are_skipped_above_a_short_table_with_gaps_or_units(read_content, units, currents):
    settings = "8,sweeps,40,Width\nSweep 1,ramp,cup,0.5,4.0\ngrid,2,V\nlens,-40,V\nReadings,1\n"
    rows = "".join(f"1,{index},{current}\n" for index, current in enumerate(currents))
    table = read_content(f"{settings}pass,bias,current\n{units}{rows.replace('nan', '')}")
    assert_columns_equal(table, {"pass": [1, 1, 1], "bias": [0, 1, 2], "current": currents})
