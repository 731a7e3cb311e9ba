"""Encodings, workbooks and size limits."""

import io
import re
import zipfile

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import lsq_helpers as lsq
from lsq_helpers.tables import loading, reader
from tests.tables.helpers import (
    CLEAN_COLUMNS,
    assert_columns_equal,
    make_workbook,
    rewrite_workbook,
)

pytestmark = pytest.mark.filterwarnings("ignore:Column .* on line|Line|Is line")


def test_workbook_part_may_have_another_name(read_content):
    content = make_workbook(data=[["t", "x"], [0.5, 10.25], [1.5, -3], [2.5, 0.004]])
    renamed = rewrite_workbook(content, lambda text: text.replace("workbook.xml", "workbook2.xml"))
    assert_columns_equal(read_content(renamed), CLEAN_COLUMNS)


def test_uncalculated_formula_is_an_invalid_cell(read_content):
    table = read_content(make_workbook(a=[["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]))
    assert table["x"].tolist() == [1, 2]
    with pytest.raises(ValueError, match="'=A2.2' on line 2 .* Open and save the workbook"):
        lsq.mean(table["y"])


@pytest.mark.parametrize(("stored", "column"), [("2", [2, 2]), ("0", ["=A2*2", "=A3*2"])])
def test_cached_formula_values_are_used_unless_placeholders(read_content, stored, column):
    content = make_workbook(a=[["x", "y"], [1, "=A2*2"], [1, "=A3*2"]])
    saved = rewrite_workbook(
        content, lambda text: re.sub("<v ?/>|<v></v>", f"<v>{stored}</v>", text)
    )
    assert read_content(saved)["y"].tolist() == column


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings_are_decoded(read_content, encoding):
    table = read_content("Länge (µm)\tT (°C)\ta (m/s²)\n1\t2\t3\n".encode(encoding))
    assert list(table) == ["Länge (µm)", "T (°C)", "a (m/s²)"]


def test_wrong_encoding_changes_only_the_names(read_content):
    content = "Время;Длина\n1,5;2\n".encode("cp1251")
    assert read_content(content).to_numpy().tolist() == [[1.5, 2]]
    assert list(read_content(content, encoding="cp1251")) == ["Время", "Длина"]


def test_numeric_workbook_cell_is_never_ambiguous(read_content):
    assert (
        read_content(make_workbook(a=[["x", "y"], [1.234, "0,5"], [2.345, "1,5"]]))["x"][0] == 1.234
    )


def test_superscript_is_not_concatenated_with_its_base(read_content):
    def make_superscript(base, power):
        return CellRichText(base, TextBlock(InlineFont(vertAlign="superscript"), power))

    table = read_content(
        make_workbook(
            a=[
                ["t", make_superscript("cm", "3")],
                [1, 10],
                [2, 100],
                [3, make_superscript("10", "3")],
            ]
        )
    )
    assert "'10^3' on line 4 " in table.attrs["invalid_cells"]["cm3"]


def test_sheet_option_selects_among_data_sheets(read_content):
    content = make_workbook(first=[["x", "y"], [1, 2], [3, 4]], second=[["x", "y"], [5, 6], [7, 8]])
    with pytest.warns(UserWarning, match="Read 'first'.*second"):
        assert read_content(content)["x"].tolist() == [1, 3]
    assert read_content(content, sheet="second")["x"].tolist() == [5, 7]
    with pytest.raises(ValueError, match="no sheet 'third'"):
        read_content(content, sheet="third")


def test_size_limits_are_enforced(read_content, monkeypatch):
    monkeypatch.setattr(reader, "MAX_BYTES", 50_000)
    monkeypatch.setattr(loading, "MAX_CELLS", 50_000)
    with zipfile.ZipFile(compressed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "0" * 50_001)
    wide = "1," * 999 + "\n" + "1,2\n" * 100
    sparse = make_workbook(a=[{16000: 1}] * 4)
    for content in ("1,2\n" * 12_501, compressed.getvalue(), wide, sparse):
        with pytest.raises(ValueError, match="over the limit"):
            read_content(content)
