"""`lsq quiz`."""

import pytest
from bs4 import BeautifulSoup

from lsq_helpers.cli import main
from lsq_helpers.publishing.quiz import draw_versions
from lsq_helpers.study.practice import select_templates


def run_quiz(directory, *options):
    return main(["quiz", "--out", str(directory), *options])


def read_page(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_quiz_has_the_statements_and_only_the_key_has_answers(tmp_path):
    assert run_quiz(tmp_path, "--lessons", "2-5", "--versions", "3", "--seed", "41999") == 0
    quiz, key = read_page(tmp_path / "quiz.html"), read_page(tmp_path / "key.html")
    assert [len(section.select("article")) for section in quiz.select("section")] == [6, 6, 6]
    assert key.text.count("Answer:") == 18 and "--seed 41999" in key.text
    assert "Answer:" not in quiz.text and "41999" not in quiz.text
    for question, solved in zip(quiz.select("article"), key.select("article"), strict=True):
        assert question.p == solved.p


def test_versions_share_templates_spread_over_lessons_and_differ_in_answers():
    versions = draw_versions("2-5", version_count=5, problem_count=4, seed=3)
    lessons_by_name = {template.name: lesson for lesson, template in select_templates(None)}
    assert [lessons_by_name[problem.name] for problem in versions[0]] == [2, 3, 4, 5]
    for previous, following in zip(versions, versions[1:], strict=False):
        for first, second in zip(previous, following, strict=True):
            assert first.name == second.name and str(first.answer) != str(second.answer)


def test_every_template_renders_with_no_raw_latex_or_external_resource(tmp_path):
    run_quiz(tmp_path, "--problems", str(len(select_templates(None))), "--title", "<b>&")
    key = read_page(tmp_path / "key.html")
    assert key.h1.text == "<b>&: key"
    assert "\\" not in key.main.text and "$" not in key.main.text
    assert not key.select("script, link, article code")
    assert {image["src"][:5] for image in key.select("img")} == {"data:"}


def test_seed_repeats_a_quiz(tmp_path):
    for name, seed in [("first", "1"), ("same", "1"), ("other", "2")]:
        run_quiz(tmp_path / name, "--seed", seed)
    pages = {path.name: (path / "quiz.html").read_bytes() for path in tmp_path.iterdir()}
    assert pages["first"] == pages["same"] != pages["other"]


@pytest.mark.parametrize("name", ["quiz.html", "key.html"])
def test_existing_file_is_not_overwritten(name, tmp_path, capsys):
    (tmp_path / name).write_text("mine")
    assert run_quiz(tmp_path) == 1
    assert name in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("option", "value"), [("lessons", "40"), ("versions", "0"), ("problems", "999")]
)
def test_invalid_option_is_named_and_nothing_is_written(option, value, tmp_path, capsys):
    assert run_quiz(tmp_path / "quiz", f"--{option}", value) == 1
    message = capsys.readouterr().err
    assert option in message and value in message
    assert list(tmp_path.iterdir()) == []


def test_each_printed_version_starts_on_its_own_page(browser, tmp_path):
    run_quiz(tmp_path, "--lessons", "2", "--versions", "3", "--problems", "1")
    page = browser.new_page()
    page.goto((tmp_path / "quiz.html").as_uri())
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 3
    page.close()
