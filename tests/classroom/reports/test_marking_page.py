"""The marking pages in a real browser, opened from files, through to the next grading run."""

import nbformat
import pytest
from playwright.sync_api import expect

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout, run_notebook, write_attempt
from lsq_helpers.cli import main
from tests.accessibility import find_accessibility_violations
from tests.classroom.course import read_gradebook
from tests.classroom.solving import find_cell

ROSTER = "ID,Name,Section\ns001,Ann Lee,A\ns002,Bo Chan,B\ns003,Cy Diaz,A\ns004,Di Eze,B\n"
MARKUP = '<img src=x onerror="alert(1)"></script><script>alert(2)</script>'
COPIED_PROOF = (
    "Imagine a seesaw with one child for each distance $d_n$. Its wobble about the balance point "
    "can never be negative, and writing that wobble out in full gives the square of the right "
    "side minus the square of the left side, which settles the matter."
)
PROOFS = {"s001": COPIED_PROOF, "s002": MARKUP, "s003": COPIED_PROOF, "so04": "By Cauchy."}


class MarkedClass:
    def __init__(self, directory, page):
        self.directory = directory
        self.output_directory = directory / "marks"
        self.page = page

    def run_grading(self):
        arguments = [self.directory / "set", self.directory / "in", "--out", self.output_directory]
        arguments += ["--roster", self.directory / "roster.csv"]
        assert main(["grade", *map(str, arguments)]) == 0
        return read_gradebook(self.output_directory)

    def open_page(self, name):
        self.page.goto((self.output_directory / name).as_uri())

    def get_entry(self, student_id):
        return self.page.locator(f'fieldset[data-student="{student_id}"]')

    def save_marks(self, marker):
        self.page.get_by_label("Marker").fill(marker)
        with self.page.expect_download() as download:
            self.page.keyboard.press("Control+s")
        # Saves within one second have the same name, and a browser numbers the repeats.
        file_count = len(list(self.output_directory.glob("by-hand*")))
        name = download.value.suggested_filename.replace(".csv", f" ({file_count}).csv")
        download.value.save_as(self.output_directory / name)


@pytest.fixture(scope="module")
def notebook_texts():
    return {}


@pytest.fixture
def marked_class(browser, tmp_path, shell, notebook_texts):
    assignment, _ = create_assignment("1", tmp_path / "set")
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    (tmp_path / "in").mkdir()
    answers = {problem.name: write_attempt(problem) for problem in assignment.problems}
    for student_id, proof in PROOFS.items():
        if student_id not in notebook_texts:
            handout = build_handout(assignment)
            notebook = fill_handout(
                handout, assignment, student_id, answers | {"inequality": proof}
            )
            run_notebook(notebook, shell)
            if student_id == "s002":
                find_cell(notebook, 'record("spread"').source += "\nmean = 0"
            notebook_texts[student_id] = nbformat.writes(notebook)
        (tmp_path / "in" / f"{student_id}.ipynb").write_text(notebook_texts[student_id], "utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
        marked_class = MarkedClass(tmp_path, page)
        marked_class.run_grading()
        marked_class.open_page("written/inequality.html")
        yield marked_class
        assert errors == []


def test_keyboard_entries_survive_a_reload_and_reach_the_gradebook(marked_class):
    page, comment = marked_class.page, '=1+1, "gut"; Grüße'
    marked_class.get_entry("s001").get_by_role("textbox", name="Mark").focus()
    page.keyboard.type("ac\n2,5")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{comment}\n4")
    page.keyboard.press("Shift+Enter")
    expect(marked_class.get_entry("s002").get_by_role("textbox", name="Mark")).to_be_focused()
    page.reload()
    expect(marked_class.get_entry("s001").get_by_role("checkbox").last).to_be_checked()
    expect(page.locator("#comments option")).to_have_attribute("value", comment)
    marked_class.save_marks("Ann")
    rows = marked_class.run_grading()
    assert [rows[key]["inequality"] for key in PROOFS] == ["3", "2.5", "4", "to mark"]

    marked_class.open_page("feedback/s002.html")
    assert comment in page.locator("section").last.inner_text().splitlines()
    marked_class.open_page("feedback/s001.html")
    expect(page.locator("section").last).to_contain_text("No credit for: Shows that equality")


def test_later_save_replaces_and_withdraws_entries_but_another_marker_is_reported(marked_class):
    for student_id in ("s001", "s002", "s003"):
        marked_class.get_entry(student_id).get_by_role("textbox", name="Mark").fill("1")
    marked_class.save_marks("Ann")
    marked_class.get_entry("s001").get_by_role("textbox", name="Mark").fill("2")
    marked_class.get_entry("s002").get_by_role("textbox", name="Mark").fill("")
    marked_class.save_marks("Ann")
    marked_class.page.evaluate("localStorage.clear()")
    marked_class.page.reload()
    marked_class.get_entry("s003").get_by_role("textbox", name="Mark").fill("3")
    marked_class.save_marks("Bo")
    rows = marked_class.run_grading()
    marks = [rows[student_id]["inequality"] for student_id in ("s001", "s002", "s003")]
    assert marks == ["2", "to mark", "markers disagree"]


def test_invalid_mark_blocks_saving(marked_class):
    page, mark_box = (
        marked_class.page,
        marked_class.get_entry("s003").get_by_role("textbox", name="Mark"),
    )
    mark_box.fill("5")
    page.get_by_label("Marker").fill("Ann")
    page.get_by_role("button", name="Save marks").click()
    expect(mark_box).to_be_focused()
    expect(mark_box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("status")).to_contain_text("Not yet saved to a file: 1")


def test_filters_and_hidden_names(marked_class):
    page = marked_class.page
    page.get_by_label("Section").select_option("A")
    expect(page.locator("section:visible h2")).to_contain_text(["Ann Lee", "Cy Diaz"])
    marked_class.get_entry("s001").get_by_role("textbox", name="Mark").press("Enter")
    expect(marked_class.get_entry("s003").get_by_role("textbox", name="Mark")).to_be_focused()
    page.keyboard.type("1")
    page.get_by_label("Unmarked only").check()
    expect(page.locator("section:visible")).to_have_count(1)
    page.get_by_label("Hide names").check()
    page.reload()
    text = page.locator("main").inner_text()
    assert "seesaw" in text and "Ann Lee" not in text and "s001" not in text


def test_held_answer_and_unknown_id_are_settled(marked_class):
    marked_class.open_page("held.html")
    marked_class.page.get_by_label("Owner's ID").fill("s004")
    marked_class.get_entry("s002").get_by_role("textbox", name="Mark").fill("1")
    marked_class.save_marks("Ann")
    rows = marked_class.run_grading()
    assert (rows["s002"]["spread"], rows["s004"]["so far"]) == ("1", "13")
    assert not (marked_class.output_directory / "held.html").exists()


def test_student_markup_stays_text_and_the_policy_blocks_other_scripts(marked_class):
    page = marked_class.page
    expect(page.locator("section").nth(1)).to_contain_text(MARKUP)
    page.evaluate("""() => {
        const script = document.createElement("script");
        script.textContent = "window.wasRun = true";
        document.body.append(script);
    }""")
    assert page.evaluate("window.wasRun") is None


def test_pages_are_accessible_and_fit_a_phone(marked_class):
    page = marked_class.page
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ("written/inequality.html", "held.html", "similarity.html"):
        for color_scheme in ("light", "dark"):
            page.emulate_media(color_scheme=color_scheme)
            marked_class.open_page(name)
            assert find_accessibility_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("h2")).to_have_text(["s001 and s003"])
