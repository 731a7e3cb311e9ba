"""The feedback, review and summary pages."""

import base64
import io

import nbformat
import pytest
from PIL import Image

from tests.classroom.course import CORRECT_ANSWERS, find_last_cell


def test_written_page_and_feedback_show_added_cells_and_images(course):
    stream = io.BytesIO()
    Image.new("RGB", (3, 2)).save(stream, "JPEG")
    encoded = base64.b64encode(stream.getvalue()).decode()
    notebook = course.solve_notebook("s001", why="See ![photo](attachment:a.jpg) and ![](b.jpg)")
    cell = find_last_cell(notebook, "attachment:")
    cell["attachments"] = {"a.jpg": {"image/jpeg": encoded}, "c.svg": {"image/svg+xml": "<svg/>"}}
    added_cell = nbformat.v4.new_markdown_cell(f"Page two ![](data:image/jpeg;base64,{encoded})")
    notebook.cells.insert(notebook.cells.index(cell) + 1, added_cell)
    course.submit_notebook("a.ipynb", notebook)
    course.run_grading()

    page = course.parse_page("written/why.html")
    for expected in ("Page two", "b.jpg", "image/svg+xml"):
        assert expected in page.text
    assert "finish()" not in page.text
    paths = [course.output_directory / "written" / image["src"] for image in page.find_all("img")]
    assert [path.read_bytes() for path in paths] == [stream.getvalue()] * 2
    assert course.read_output("feedback/s001.html").count(encoded) == 2


def test_feedback_has_only_own_work_and_summary_counts_mistakes(course):
    for index in range(4):
        average = "average = data.sum()" if index else "average = 1234.5"
        course.submit_solution(f"{index}.ipynb", f"s{index}", average=average, why=f"proof{index}")
    course.run_grading()
    for index in range(4):
        page = course.read_output(f"feedback/s{index}.html")
        assert [other for other in range(4) if f"proof{other}" in page] == [index]
        assert ("That is the sum." in page) == (index > 0)
        assert "average: 0 of 1" in page
        assert "data.sum() / 3" not in page
        assert "Model answer" not in page
    assert "Your answer: 1234.5" in course.parse_page("feedback/s0.html").text
    summary = course.parse_page("summary.html")
    first_row = [cell.text.strip() for cell in summary.select("#mistakes td")[:3]]
    assert first_row == ["3", "average", "That is the sum."]
    assert "Mean 30.0" in summary.figcaption.text
    assert "4 at 30" in summary.select_one(".histogram")["aria-label"]


def test_ids_file_names_and_code_are_escaped_on_every_page(course):
    notebook = course.solve_notebook("<q>", why="<q>", average="average = 0  # <q>")
    find_last_cell(notebook, "pair =").outputs = []
    course.submit_notebook("a&amp;b.ipynb", notebook)
    course.run_grading("s001")
    names = [
        path.relative_to(course.output_directory)
        for path in course.output_directory.rglob("*.html")
    ]
    assert len(names) == 4
    for name in names:
        page = course.parse_page(name)
        assert "<q>" in page.text
        assert page.q is None
    assert "a&amp;b.ipynb" in course.parse_page("summary.html").text


@pytest.mark.parametrize(("index", "answer"), [(5, ""), (99, ""), (99, "It begins here.")])
def test_written_page_shows_answer_in_wrong_position(course, index, answer):
    notebook = course.solve_notebook("s001", why=answer)
    notebook.cells.insert(index, nbformat.v4.new_markdown_cell("A misplaced proof."))
    course.submit_notebook("a.ipynb", notebook)
    assert course.run_grading()["s001"]["why"] == "to mark"
    paragraphs = course.parse_page("written/why.html").section.find_all("p")
    expected = [answer, "A misplaced proof."] if answer else ["A misplaced proof."]
    assert [paragraph.text for paragraph in paragraphs] == expected


@pytest.mark.parametrize(
    ("index", "source", "expected"),
    [
        (3, "# A square is never negative.", "to mark"),
        (-3, "A square is never negative.", "to mark"),
        (-1, "# As in the last homework. A square is never negative.", "to mark"),
        (3, "working = 2  # for another part", "0"),
    ],
)
def test_proof_in_code_cell_is_not_graded_as_blank(course, index, source, expected):
    notebook = course.solve_notebook("s001", why="")
    notebook.cells.insert(index, nbformat.v4.new_code_cell(source))
    course.submit_notebook("work.ipynb", notebook)
    assert course.run_grading()["s001"]["why"] == expected


def test_feedback_explains_partly_blank_answer(course):
    course.submit_solution("work.ipynb", "s001", pair="pair = (2, ...)")
    assert course.run_grading()["s001"]["pair"] == "0"
    assert "<code>...</code>" in course.read_output("feedback/s001.html")


def test_held_page_shows_recorded_value_expected_value_and_changed_cell(course):
    notebook = course.fill_notebook("s001", average="average = total / 3")
    index = notebook.cells.index(find_last_cell(notebook, "total / 3"))
    notebook.cells.insert(index, nbformat.v4.new_code_cell("total = 3703.5"))
    course.run_notebook(notebook).cells[index].source = "total = 130.1"
    course.submit_notebook("a.ipynb", notebook)
    assert course.run_grading()["s001"]["average"] == "stale"
    text = course.parse_page("held.html").section.text
    for expected in ("1234.5", "43.3", "total = 130.1", "total = 3703.5"):
        assert expected in text
    assert "43.3" not in course.read_output("feedback/s001.html")
    assert course.parse_page("summary.html").find("a", href="held.html")


def test_summary_links_students_and_drops_settled_notices(course):
    notebook = course.solve_notebook("s001")
    course.submit_notebook("s001.ipynb", notebook)
    course.submit_notebook("s001 copy.ipynb", notebook)
    course.submit_file("s002.ipynb", b"{")
    roster = ("s001", "s002", "s003")
    course.run_grading(*roster)
    causes = [
        row.select("td")[1].text
        for row in course.parse_page("summary.html").select(".notices tr")[1:]
    ]
    assert causes == ["damaged", "missing", "missing", "repeated ID"]

    zeros = [f"s003,{part_name},0" for part_name in CORRECT_ANSWERS]
    course.write_manual_grades("s001,,,,s001.ipynb", "s001,why,1", "s002,,excused", *zeros)
    course.run_grading(*roster)
    summary = course.parse_page("summary.html")
    assert summary.find(id="attention") is None
    rows = [" ".join(row.text.split()) for row in summary.select(".students tr")[1:]]
    assert rows == ["s001 32 complete", "s002 excused", "s003 0 complete"]
    assert [link["href"] for link in summary.select(".students a")] == ["feedback/s001.html"]
