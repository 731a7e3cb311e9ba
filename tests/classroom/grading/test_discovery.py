"""Every submitted file is graded or reported with its cause; none becomes a silent zero."""

import copy
import json
import random

import nbformat

from lsq_helpers.classroom.grading import discovery
from tests.classroom.course import ASSIGNMENT, CORRECT_ANSWERS, build_zip


def test_invalid_files_are_reported_with_their_cause(course, monkeypatch):
    monkeypatch.setattr(discovery, "MAX_FILE_BYTES", 100_000)
    text = nbformat.writes(course.solve_notebook("s001"))
    other_assignment_text = text.replace(ASSIGNMENT.identifier, "0" * 12)
    later_format_text = text.replace('"version": 2\n', '"version": 99\n')
    files = {
        "truncated.ipynb": (text[:900].encode(), "damaged"),
        "empty.ipynb": (b"", "damaged"),
        "nested.ipynb": (b"[" * 50_000, "damaged"),
        "invalid.ipynb": (b'{"cells": [1]}', "damaged"),
        "corrupt.zip": (b"PK\3\4", "damaged"),
        "work.pdf": (b"%PDF-1.7\xff", "not a notebook"),
        "empty.zip": (build_zip({}), "not a notebook"),
        "large.ipynb": (b" " * 100_001, "too large"),
        "large.zip": (build_zip({"a.ipynb": b" " * 100_001}), "too large"),
        "lesson.ipynb": (b'{"cells": []}', "another assignment"),
        "last week.ipynb": (other_assignment_text.encode(), "another assignment"),
        "future.ipynb": (later_format_text.encode(), "later format"),
        ".DS_Store": (b"\0", "ignored"),
    }
    for name, (content, _) in files.items():
        course.submit_file(name, content)
    course.submit_file("valid.ipynb.txt", text.replace("\n", "\r\n").encode("utf-8-sig"))
    rows = course.run_grading("s001", "s002")

    expected_causes = {name: cause for name, (_, cause) in files.items()}
    assert course.causes == expected_causes | {"s002": "missing"}
    assert all(name in course.read_output("summary.html") for name in files)
    assert rows["s001"]["so far"] == "31"
    assert [rows["s002"][column] for column in ("total", "so far", "status")] == ["", "", "missing"]


def test_zip_members_are_read_in_any_layout(course):
    def serialize_solution(student_id):
        return nbformat.writes(course.solve_notebook(student_id))

    student_archive = {
        "handout.ipynb": serialize_solution("s003"),
        ".ipynb_checkpoints/handout-checkpoint.ipynb": serialize_solution("s003"),
    }
    members = {
        "s001_LATE_4711_815_handout-1.ipynb": serialize_solution("s001"),
        "Zoë É_2211_assignsubmission_file/": "",
        "Zoë É_2211_assignsubmission_file/handout (2).ipynb": serialize_solution("s002"),
        "__MACOSX/Zoë É_2211_assignsubmission_file/._handout (2).ipynb": b"\0\5\26\7",
        "s003_file/Archive.zip": build_zip(student_archive),
        "..\\..\\escape.ipynb": serialize_solution("s004"),
    }
    (course.directory / "export.zip").write_bytes(build_zip(members))
    rows = course.run_grading(source=course.directory / "export.zip")
    assert [row["so far"] for row in rows.values()] == ["31"] * 4
    assert list(course.causes.values()) == ["ignored"] * 2
    assert not list(course.directory.parent.rglob("escape.ipynb"))


def test_macos_zip_names_are_decoded_as_utf8(course):
    content = nbformat.writes(course.solve_notebook("s001"))
    # Replacing an ASCII name of the same length leaves the UTF-8 flag unset, as macOS does.
    archive = build_zip({"Zoe__.ipynb": content}).replace(b"Zoe__", "Zoe\u0308".encode())
    (course.directory / "export.zip").write_bytes(archive)
    assert course.run_grading(source=course.directory / "export.zip")["s001"]["file"] == "Zoë.ipynb"


def test_output_directory_inside_submissions_is_excluded(course):
    course.submit_solution("a.ipynb", "s001")
    course.output_directory = course.submissions_directory / "marks"
    assert course.run_grading() == course.run_grading()
    assert course.causes == {}


def test_unexecuted_notebook_is_held_and_keeps_written_answer(course):
    course.submit_notebook("a.ipynb", course.fill_notebook("s001"))
    row = course.run_grading()["s001"]
    assert [row[name] for name in CORRECT_ANSWERS] == ["not run"] * 5 + ["to mark"]
    assert (row["total"], course.causes) == ("", {"a.ipynb": "never run"})
    assert CORRECT_ANSWERS["why"] in course.read_output("written/why.html")


def iterate_entries(container):
    """Yield each (container, key) pair of a JSON value."""
    for key in container if isinstance(container, dict) else range(len(container)):
        yield container, key
        if isinstance(container[key], dict | list):
            yield from iterate_entries(container[key])


def test_every_corrupted_notebook_is_graded_or_reported(course):
    original = json.loads(json.dumps(course.solve_notebook("s001")))
    replacements = [None, 1, -1e308, 10**400, "", "\ud800<b>", [], [[[]]], {}, {"fault": []}, True]
    generator = random.Random(0)
    names = {f"{index}.ipynb" for index in range(150)}
    for index, name in enumerate(sorted(names)):
        notebook = copy.deepcopy(original)
        container, key = generator.choice(list(iterate_entries(notebook)))
        container[key] = generator.choice(replacements)
        course.submit_file(name, json.dumps(notebook).replace("s001", f"s{index}").encode())
    rows = course.run_grading()
    assert {row["file"] for row in rows.values()} | set(course.causes) == names
