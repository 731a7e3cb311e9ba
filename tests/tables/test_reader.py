"""read_table as a whole: layouts, refusals and properties."""

import csv
import io
import random
import re
import warnings
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_helpers as lsq
from tests.tables.helpers import (
    CLEAN_COLUMNS,
    assert_columns_equal,
    make_workbook,
)

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


EQUIVALENT_LAYOUTS = {
    "commas": "t,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n",
    "old Mac line ends": "t,x\r0.5,10.25\r1.5,-3\r2.5,0.004",
    "old Mac line ends and a blank line": "# a\r\rt,x\r,\r0.5,10.25\r1.5,-3\r2.5,0.004\r",
    "semicolons and one stray point": "\ufefft;x\n0.500;1,025E+01\n1,5;-3\n2,5;4,00E-03\n",
    "title and tabs": "ball_B\r\nt\tx\r\n0.5\t10.25\r\n1.5\t-3\r\n2.5\t0.004\r\n",
    "names in a comment": '# A "note, 1990\n#\n# t    x\n  0.5  10.25\n  1.5  -3\n  2.5  .004\n',
    "a comment that runs on": "# A fair copy\n# of the log\n# t x\n0.5 10.25\n1.5 -3\n2.5 0.004\n",
    "commented names over tabs": "# t x\n0.5\t10.25\n1.5\t-3\n2.5\t0.004\n",
    "long preamble": "# 1, 2, 3\n" * 2000 + "t,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n",
    "comments among the data": 't,x\n# go, now\n0.5,10.25\n# 1,2,"3\n1.5,-3\n2.5,0.004\n# run,2\n',
    "spaces and decimal commas": "Run 3\nt x\n0,5 10,25\n1,5 -3\n2,5 0,004\n",
    "quoted decimal commas": 't,x\n"0,5","10,25"\n"1,5",-3\n"2,5","0,004"\n',
    "settings above": "Rate,100\nGain,2\nDate,2024-01-05\n\nt,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n",
    "title saved by a spreadsheet": "Trolley 2,\n,\nt,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n,\n,\n",
    "blank rows": "\n\nt,x\n\n0.5,10.25\n  \n1.5,-3\n,\n2.5,0.004\n\n",
    "padding": " t , x \n0.5 , 10.25\n 1.5,\t-3\n2.5 ,0.004 \n",
    "separator at each end": ",t,x,\n,0.5,10.25,\n,1.5,-3,\n,2.5,0.004,\n",
    "separator after the data only": "t,x\n0.5,10.25,\n1.5,-3,\n2.5,0.004,\n",
    "Excel's hint": "sep=;\nt;x\n0.5;10.25\n1.5;-3\n2.5;0.004\n",
    "underlined names": "t     x\n----  -----\n0.5   10.25\n1.5   -3\n2.5   0.004\n",
    "typographic minus": "t,x\n0.5,10.25\n1.5,−3\n2.5,4e−3\n",
    "dash for minus": "t,x\n0.5,10.25\n1.5,–3\n2.5,0.004\n",
    "lined up with tabs": "t\t\tx\r\n0.5\t10.25\r\n1.5\t\t-3\r\n2.5\t\t\t0.004\r\n",
    "a CSV in one column of a workbook": make_workbook(
        a=[["t,x"], ["0.5,10.25"], ["1.5,-3"], ["2.5,.004"]]
    ),
    "workbook": make_workbook(a=[["t", "x"], [0.5, 10.25], [1.5, -3], [2.5, 0.004]]),
    "workbook with notes, a margin and numbers as text": make_workbook(
        notes=[["Lab", 3]],
        data=[["Run 1"], [], [None, "t", "x"], [None, 0.5, "10,25"], [None, "1.5", -3]]
        + [[None, 2.5, 0.004]],
    ),
}


@pytest.mark.parametrize("name", EQUIVALENT_LAYOUTS)
@pytest.mark.filterwarnings("error")
def test_layouts_equal_the_clean_table(read_content, name):
    assert_columns_equal(read_content(EQUIVALENT_LAYOUTS[name]), CLEAN_COLUMNS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Before,After\nt,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n", "Is line 2 the header"),
        ("```csv\nt,x\n0.5,10.25\n1.5,-3\n2.5,0.004\n```\n", "Line 6 looks like a summary"),
    ],
    ids=["group names", "code fence"],
)
def test_uncertain_layouts_equal_the_clean_table_with_a_warning(read_content, text, message):
    with pytest.warns(UserWarning, match=message):
        assert_columns_equal(read_content(text), CLEAN_COLUMNS)


@pytest.mark.parametrize(
    ("text", "message", "options"),
    [
        (
            "12,5\n13,1\n",
            'Line 1 .*"," for 12 and 5, or separator=";" for 12,5',
            {"separator": ";"},
        ),
        ("1 250\n2 500\n", 'Line 1 .*separator=";" for 1 250', {"separator": ";"}),
        ("ovf,1\n2.5,3\n4.5,5\n", "Is line 1 the header", {"header": 0}),
        ("t,x\nticks,counts\n1,2\n3,4\n", "Is line 2 the header", {"header": 1}),
        ("Ohms law\nV current\n1.5 2\n3 4\n", "Is line 1 the header", {"header": 2}),
        ("# t x\n# measured Monday\n1 2\n3 4\n", "Is line 2 the header", {"header": 1}),
        (",1,2\nA,0.2,0.3\nB,0.4,0.6\n", "Is line 1 the header", {"header": 0}),
        ("0,25,37\n1,0.2,0.3\n2,0.4,0.6\n", "Is line 1 the header", {"header": 1}),
        ("Gas law\n\nm V\n1.5 2\n3 4\n", "Is line 1 the header", {"header": 3}),
        ("x\nO\n5\n6\n", "Is line 2 the header", {"header": 1}),
    ],
)
def test_option_overrides_a_guess_and_removes_its_warning(read_content, text, message, options):
    with pytest.warns(UserWarning, match=message):
        guessed = read_content(text)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Line|Is line")
        assert not read_content(text, **options).equals(guessed)


def test_options_override_detection(read_content):
    assert_columns_equal(read_content("g\n9,8\n9,7\n", separator=";"), {"g": [9.8, 9.7]})
    assert_columns_equal(read_content("a|b\n1|2\n", separator="|"), {"a": [1], "b": [2]})
    assert_columns_equal(read_content("5,6\n400,500\n1,2\n", header=2), {"400": [1], "500": [2]})
    assert read_content("lost,1\n2,3\n4,5\n", header=0)["column 2"].tolist() == [1, 3, 5]


INVALID_FILES = [
    (b"", "it is empty"),
    (" \n\n", "it is empty"),
    ("x,y\n", "no rows of numbers"),
    (random.Random(0).randbytes(4000), "neither text nor"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "neither text nor"),
    (make_workbook(a=[[1, 2]])[:900], "not a readable workbook"),
    ("x,y\n1,5,2,5\n2,5,3,5\n", "line 2 does not have the table's 2 cells"),
    ("x,y\n1,2\n2,3,5\n3,4\n", "line 3 does not have"),
    ("x,y,\n1,2,\n2,3,5,\n3,4,\n", "line 3 does not have"),
    ("x,y,z\n1,2,3\n4.5,6\n7,8,9\n", "line 3 does not have"),
    ("x,y\n" + "1,2\n" * 1000 + "2,3,5\n", "line 1002 does not have"),
    ("x y z\n1 2 3\n4   6\n", "line 3 does not have"),
    ("x y z\n" + "1 2 3\n" * 20000 + "4  6\n", "line 20002 does not have"),
    ("t x\n1 2 bumped table\n2 3\n3 4\n", "line 2 does not have"),
    ("t,x;;\n1,2.5;;\n", "if split at ';'. Does it need separator="),
    ('x,y\n1,2\n3,"4\n5,6\n', "quote on line 3"),
    ('x,y,note\n1,2,ok\n3,4,"\n5,6,"\n7,8,ok\n', "quote on line 3 hides data"),
    ('a,x\n"one,1\n"two",2\n"three",3\n', "quote on line 2"),
    ('a x y\n"one" 1 2\n"two 3 4\n"three" 5 6\n', "quote on line 3"),
    ('a|x|y\none|1|2\n"two|3|4\nthree|5|6\n', "quote on line 3"),
    ('a,x,y\none,1,2\n"two,3,4\n', "quote on line 3"),
    ('a,x,y\none,1,2\n"two,3,4', "quote on line 3"),
    ("g\n9,8\n9,7\n", 'line 2 is ambiguous. Pass separator="," for 9 and 8, or .*";" for 9,8'),
    ("Run 1; bench B\n9,8\n9,7\n", "line 2 is ambiguous"),
    ("9,8\n9,7\n10\n", "line 1 is ambiguous"),
    ("top speed\n9,8\n9,7\n", "line 2 is ambiguous"),
    ("d,n\n10,1 250\n20,2 500\n", 'separator="," for 10 and 1 250'),
    ("t,count;;\n1,25;;\n2,50;;\n", 'separator="," for 1 and 25'),
]


@pytest.mark.parametrize(
    ("content", "message"), INVALID_FILES, ids=[message for _, message in INVALID_FILES]
)
def test_error_names_the_file_and_the_cause(read_content, content, message):
    with pytest.raises(ValueError, match=f"Cannot read lab.csv: .*{message}"):
        read_content(content)


def test_missing_file_or_directory_is_rejected(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(ValueError, match="There is no file at"):
            lsq.read_table(path)


def test_html_escapes_column_names(read_content):
    table = read_content("<b>x</b>,$y_1$\n1,2\n")
    assert isinstance(table, pd.DataFrame)
    html = table.head()._repr_html_()
    assert "&lt;b&gt;x" in html and "mathjax_ignore" in html


@pytest.mark.slow
def test_single_keystroke_never_shifts_cells_silently(read_content):
    """A keystroke may change the cell that it is in, since no reader can tell 15 from 1.5."""
    rng, silent_read_count = random.Random(3), 0
    for separator in ",;\t ":
        text = "t,x,v\n0.5,10.25,7\n1.5,-3,80\n2.5,0.04,900\n".replace(",", separator)
        clean = read_content(text).to_numpy()
        for k in range(len(text) - 1):
            for key in rng.sample(["", *',;. \tO-"'], 3):
                mistyped = text[:k] + key + text[k + rng.randint(0, 1) :]
                with warnings.catch_warnings(action="error"), suppress(ValueError, UserWarning):
                    values, silent_read_count = (
                        read_content(mistyped).to_numpy(),
                        silent_read_count + 1,
                    )
                    assert values.shape == clean.shape and (values != clean).sum() <= 1, mistyped
    assert silent_read_count > 50


@st.composite
def generate_file(draw):
    """Return a table's bytes in an arbitrary dialect, and its expected columns."""
    separator, decimal = draw(st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " .", " ,"]))
    number_format = draw(st.sampled_from([".2f", ".4e", ".17g", ".0f"]))
    column_names = st.sampled_from(["t", "x", "Größe", "U_1", "T(°C)", "$", "a/b"])
    names = draw(st.lists(column_names, min_size=2, max_size=5, unique=True))
    generator = random.Random(draw(st.integers(0, 10**6)))
    cells = [
        [format(generator.gauss(0, 10 ** generator.randint(-2, 4)), number_format) for _ in names]
        for _ in range(draw(st.integers(3, 12)))
    ]
    for row in cells[1:]:
        if separator != " " and generator.random() < 0.3:
            row[generator.randrange(len(names))] = ""
    rows = [names] + [[cell.replace(".", decimal) for cell in row] for row in cells]
    rows.insert(draw(st.integers(0, 3)), [])
    text = io.StringIO()
    text.write(draw(st.sampled_from(["", "Lab 4\n", "# made 2024-03-01; by rig 2, bench 7\n"])))
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)
    encoding = draw(st.sampled_from(["utf-8", "utf-16", "cp1252"]))
    columns = [[float(cell or "nan") for cell in column] for column in zip(*cells, strict=True)]
    return text.getvalue().encode(encoding), dict(zip(names, columns, strict=True))


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(generate_file())
def test_any_dialect_round_trips(read_content, file):
    content, expected = file
    assert_columns_equal(read_content(content), expected)


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(generate_file(), st.data())
def test_corrupted_row_changes_no_other_row_silently(read_content, file, data):
    content, expected = file
    index = data.draw(st.integers(0, len(content) - 1))
    byte = data.draw(st.sampled_from(b',;."#\n\t e-\0\xff'))
    corrupted = content[:index] + bytes([byte]) + content[index + 1 :]
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            table = read_content(corrupted)
    except ValueError as error:
        assert re.match(r"Cannot read lab.csv: (it |line \d|an unclosed quote)", str(error))
        return
    if not caught:
        rows = [set(row) for row in table.to_numpy().tolist()]
        expected_rows = [
            set(filter(np.isfinite, row)) for row in zip(*expected.values(), strict=True)
        ]
        assert sum(not any(values <= row for row in rows) for values in expected_rows) <= 2
