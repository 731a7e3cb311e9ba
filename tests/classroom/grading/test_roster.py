"""Rosters as platforms and spreadsheets save them."""

import pytest

from lsq_helpers.classroom.grading.class_list import ClassList
from lsq_helpers.classroom.grading.roster import read_roster
from tests.classroom.course import save_workbook


def read_names(path, *typed_ids, encoding="utf-8"):
    rows = ClassList(read_roster(path, encoding), typed_ids).rows
    return {student_id: row.name for student_id, row in rows.items()}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ID,Name\n007,Zoë\ns002,B\n", "utf-8"),
        ("Student ID;Name\r\n007;Zoë\r\n;\r\ns002;B\r\n", "cp1252"),
        ("sep=;\nPhysics 101;\n\nname;student_id\nZoë; 007 \nB;s002", "utf-8-sig"),
        ('ID\tName\r="007"\tZoë\rs002\tB\r', "utf-16"),
        ("First name,Last name,ID number,Email address\nZoë,,007,a@x\n,B,s002,b@x", "utf-8"),
        ("Student,ID,SIS User ID\n  Points Possible,,\nZoë,51,007\nB,52,s002", "utf-8"),
        ('Student,SIS User ID\nZoë,007\nB,s002\n"Student, Test",9f3a', "utf-8"),
        ("OrgDefinedId,First Name,Email\n#007,Zoë,a@x\n#s002,B,b@x", "utf-8"),
        *(
            (f"Name,{header},Email\nZoë,007,a@x\nB,s002,b@x", "utf-8")
            for header in ("NetID", "SID", "UID", "ID #", "Matrikelnummer", "Badge")
        ),
        ("Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen\nZoë,,007,a@x,\n,B,s002,b@x,", "utf-8"),
        ("Name,Email address\nZoë,007@x.edu\nB,s002@x.edu", "utf-8"),
        ("Name,Kennung\nZoë,007\nB,s002", "utf-8"),
        ("Zoë,007\nB,s002", "utf-8"),
        ("Name,ID\nZoë,007.0,\nB,s002,", "utf-8"),
    ],
)
def test_roster_dialects_give_same_students(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_names(tmp_path / "roster.csv", "s002") == {"007": "Zoë", "s002": "B"}


@pytest.mark.parametrize(
    "text",
    [
        "Name,ID\nLee, Ann,s001\nBo,s002",
        "Name,ID,Email\nLee, Ann,s001,\nBo,s002,",
        "ID,Name\ns001,Lee, Ann\ns002,Bo",
    ],
)
def test_unquoted_comma_stays_in_name(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    assert read_names(tmp_path / "roster.csv", "s002") == {"s001": "Lee, Ann", "s002": "Bo"}


@pytest.mark.parametrize("file_encoding", ["cp1251", "utf-8", "utf-8-sig", "utf-16"])
def test_encoding_is_used_unless_file_is_unicode(tmp_path, file_encoding):
    (tmp_path / "roster.csv").write_bytes("ID,Name\ns001,Анна".encode(file_encoding))
    assert read_names(tmp_path / "roster.csv", encoding="cp1251") == {"s001": "Анна"}


def test_roster_may_be_list_without_header(tmp_path):
    (tmp_path / "roster.txt").write_text("s001\ns002\n", encoding="utf-8")
    assert read_names(tmp_path / "roster.txt") == {"s001": "", "s002": ""}


def test_every_sheet_is_read_or_reported(tmp_path):
    path = tmp_path / "roster.xlsx"
    first_rows = [["Class"], [], ["ID", "Name"], [12345, "Al"]]
    save_workbook(path, A=first_rows, B=[["Name", "ID"], ["Bo", "s002"]], C=[["s003"]])
    assert read_names(path) == {"12345": "Al", "s002": "Bo"}
    assert [notice.subject for notice in read_roster(path).notices] == ["roster.xlsx, sheet C"]


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("", "roster.csv.*no students"),
        ("Code,Name\n1,A", 'roster.csv.*"ID"'),
        ("ID,Name\n1.23457E+11,A", r"line 2.*1\.23457E\+11"),
        ("ID,Name\ns1,A\nS1,B", "line 2.*line 3.*'S1'"),
        ("ID,Name\ns1,A\n,B", "line 3.*'B'"),
    ],
)
def test_invalid_roster_error_names_line_and_value(tmp_path, text, pattern):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=pattern):
        read_names(tmp_path / "roster.csv")


def test_uncalculated_formula_is_not_an_id(tmp_path):
    save_workbook(tmp_path / "roster.xlsx", A=[["ID", "Name"], ["=LOWER(B2)", "A"]])
    with pytest.raises(ValueError, match="line 2.*formula"):
        read_names(tmp_path / "roster.xlsx")
