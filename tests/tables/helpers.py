"""Inputs and assertions that the tests of the table reader share."""

import io
import zipfile

import numpy as np
import openpyxl

CLEAN_COLUMNS = {"t": [0.5, 1.5, 2.5], "x": [10.25, -3, 0.004]}


def make_workbook(**sheets):
    """Return the bytes of a workbook that has a sheet for each list of rows."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def rewrite_workbook(content, transform):
    """Return the workbook with `transform` applied to the name and the text of each part."""
    source, stream = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name in source.namelist():
            archive.writestr(transform(name), transform(source.read(name).decode()))
    return stream.getvalue()


def format_labview_file(*segments):
    """Return a LabVIEW file with a header above each list of (x, voltage) rows."""
    text = "LabVIEW Measurement\t\nWriter_Version\t2\nMulti_Headings\tYes\n***End_of_Header***\t\n"
    for rows in segments:
        text += (
            f"\t\nChannels\t1\t\nSamples\t{len(rows)}\t\nDate\t2026/03/04\t\nDelta_X\t1.000000\t\n"
            "***End_of_Header***\t\t\nX_Value\tVoltage\tComment\n"
        )
        text += "".join(f"{x:f}\t{voltage:f}\n" for x, voltage in rows)
    return text


def assert_columns_equal(table, expected):
    assert list(table) == list(expected)
    for name, values in expected.items():
        assert table[name].dtype == float
        np.testing.assert_array_equal(table[name], values)
    assert list(table.index) == list(range(len(table)))
