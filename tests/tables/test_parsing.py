"""Files that are long enough for the fast path."""

import pytest

import lsq_helpers as lsq
from lsq_helpers.tables import reader

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line",
    ["", ";;", "b;7;", "b;7.5;1.234", "b;7;2O", "b;7;inf", "b;1;2;3", "b;1;2;;3", "b;72", "# b;7;8"]
    + ["Sum;7;8", "b;7\r\nb;1;2;3", "b;7;8\0", '"two\nlines";7;2O', '";1;2\r\n";3;4'],
)
def test_fast_path_agrees_with_row_by_row_parsing(read_content, monkeypatch, encoding, line):
    def read_outcome():
        row = "a;1,5;2,125\r\n"
        content = "Title\r\nrun;T (°C);U\r\n" + row * 400 + line + "\r\n" + row
        try:
            table = read_content(content.encode(encoding))
        except ValueError as error:
            return str(error)
        return table.to_csv(), table.dtypes.tolist(), table.attrs

    expected = read_outcome()
    monkeypatch.setattr(reader, "HEAD_BYTES", 1000)
    assert read_outcome() == expected


@pytest.mark.parametrize(
    ("preamble", "row"),
    [
        ("x;y\n", "1;2\n"),
        ("x y\n", "  0.000000000000000001234   2\n"),
        ("x,y\n", '"1,5",2\n'),
        ("x,y\r\n", "a,2\r\n"),
        ("x,y,z\n", "1,2,\n"),
        ("x,y\n", "1,2,\n"),
        ("# Title\nx,y\n", "1,run #2\n"),
    ],
)
def test_regular_file_uses_the_fast_path(read_content, monkeypatch, preamble, row):
    short = read_content(preamble + row)
    monkeypatch.delattr(reader, "parse_text")
    table = read_content(preamble + row * 30000 + "\n")
    assert len(table) == 30000
    assert table.drop_duplicates().equals(short)


@pytest.mark.parametrize("preamble", ['"x\n(m)",y\n', '# a,"b\nx,y\n'])
def test_quote_in_the_preamble_drops_no_row(read_content, preamble):
    assert len(read_content(preamble + "1,2\n" * 30000)) == 30000


@pytest.mark.parametrize("padding", range(6))
def test_head_may_end_inside_quotes(read_content, padding):
    row = ",".join(['"1,5"'] * 200) + "\n"
    table = read_content(" " * padding + ",".join(f"x{k}" for k in range(200)) + "\n" + row * 120)
    assert table.shape == (120, 200) and (table == 1.5).all(axis=None)


@pytest.mark.parametrize("ending", ["\r", "\r\n", "\r\r\n"])
def test_line_numbers_follow_any_line_ending(read_content, ending):
    table = read_content(ending.join(["Title", "", "x,y", ",2", *["1,2"] * 30000, "l,2"]))
    assert table.count().tolist() == [30001, 30002]
    assert (
        f"'l' on line {60009 if len(ending) == 3 else 30005} " in table.attrs["invalid_cells"]["x"]
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("padding", range(4))
def test_head_may_end_inside_a_multibyte_character(read_content, encoding, padding):
    table = read_content((" " * padding + "Länge,note\n" + "1,€€€€€€€€\n" * 12000).encode(encoding))
    assert table.drop_duplicates().to_dict("list") == {"Länge": [1], "note": ["€" * 8]}


def test_cp1252_character_after_the_head_is_decoded(read_content):
    table = read_content(("x,note\n" + "1,a\n" * 30000 + "2,ä\n" + "1,a\n" * 30).encode("cp1252"))
    assert table.loc[30000].tolist() == [2, "ä"]


def test_invalid_cell_after_the_head_is_reported(read_content):
    table = read_content("x;y\n" + "1,5;2,5\n" * 20000 + "3.5;4,,5\n")
    assert table["x"].tolist() == [1.5] * 20000 + [3.5]
    with pytest.raises(ValueError, match="line 20002 "):
        lsq.mean(table["y"])
