"""The site's backup and submission plugins, in a local JupyterLab."""

import json
import zipfile

import nbformat

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.publishing.archives import write_zip
from lsq_helpers.publishing.site_notebooks import prepare_lesson


def test_backup_from_site_replaces_only_unedited_files(lab, tmp_path):
    lesson_path = list_lessons()[2]
    lesson = prepare_lesson(lesson_path)
    lesson["cells"][0]["source"] = "Written on the site"
    (lab.directory / "readings.csv").write_bytes(b"1,2")
    files = {
        lesson_path.name: json.dumps(lesson).encode(),
        "readings.csv": b"3,4",
        "lab/größen.csv": "5 °C".encode(),
    }
    page = lab.open_code("pass").page
    page.set_input_files("#lsq-backup-input", write_zip(files, tmp_path / "backup.zip"))
    page.locator(".jp-Dialog").get_by_role("button", name="Ok").click()

    page.get_by_role("menuitem", name="My work").click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download all my work").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert b"Written on the site" in archive.read(lesson_path.name)
        assert archive.read("readings.csv") == b"1,2"
        assert archive.read("readings (from backup).csv") == b"3,4"
        assert archive.read("lab/größen.csv").decode() == "5 °C"


def test_submit_button_runs_and_downloads_handout(lab, tmp_path):
    create_assignment("1", tmp_path)
    page = lab.open_copy(tmp_path / "handout.ipynb").page
    with page.expect_download() as download:
        page.get_by_role("button", name="Download to submit").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    assert "Still to do" in notebook.cells[-1].outputs[0].data["text/plain"]
    page.get_by_text("Downloaded, but not complete").wait_for()
