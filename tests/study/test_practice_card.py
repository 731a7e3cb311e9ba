"""The practice card in JupyterLab."""

import json

from playwright.sync_api import expect

from lsq_helpers.jupyter.save_hook import WIDGET_VIEW
from lsq_helpers.lessons.registry import find_template
from lsq_helpers.study.practice_log import read_log
from tests.accessibility import find_accessibility_violations

TIMEOUT_MILLISECONDS = 120_000
# Replaces the card's first problem with a known one.
SETUP_SOURCE = """\
import lsq_helpers as lsq
from lsq_helpers.lessons.registry import find_template
card = lsq.start_practice({lesson})
card.session.problem = find_template("{name}").draw_problem(0)
card.session.shown_names.append("{name}")
card.handle_event(dict(action="hint", problem_number=2))
card"""


def open_card(lab, lesson, name):
    notebook = lab.open_code(SETUP_SOURCE.format(lesson=lesson, name=name))
    notebook.run_all()
    card = notebook.page.locator(".lsq-practice")
    card.wait_for(timeout=TIMEOUT_MILLISECONDS)
    return notebook, card


def wait_for_text(card, text):
    expect(card).to_contain_text(text, timeout=TIMEOUT_MILLISECONDS)


def test_card_is_answered_by_keyboard_and_saved_as_text(lab):
    notebook, card = open_card(lab, 4, "line_from_points")
    a, b = find_template("line_from_points").draw_problem(0).answer
    keyboard = notebook.page.keyboard
    card.get_by_role("textbox").first.click()
    keyboard.type(f"{a:g}")
    keyboard.press("Tab")
    keyboard.type(f"{b + 100:g}")
    keyboard.press("Enter")
    wait_for_text(card, "Not yet")
    card.get_by_role("button", name="Hint").click()
    wait_for_text(card, "Hint 2")
    card.get_by_role("textbox").last.fill(f"{2 * b:g}/2,0")
    keyboard.press("Enter")
    wait_for_text(card, "Worked solution")
    assert find_accessibility_violations(notebook.page, ".lsq-practice") == []
    assert [entry.outcome for entry in read_log(lab.directory)][-2:] == ["missed", "corrected"]

    keyboard.press("Enter")  # the focus has moved to Next
    expect(card).to_have_attribute("data-problem-number", "3", timeout=TIMEOUT_MILLISECONDS)
    expect(card.get_by_role("textbox").first).to_have_value("")
    notebook.save()
    (output,) = json.loads(notebook.path.read_bytes())["cells"][0]["outputs"]
    assert WIDGET_VIEW not in output["data"] and "text/markdown" in output["data"]


def test_picture_question_is_answered_and_a_restart_is_reported(lab):
    notebook, card = open_card(lab, 12, "which_residual_plot")
    assert card.get_by_role("img").evaluate("image => image.decode().then(() => image.width)") > 300
    answer = find_template("which_residual_plot").draw_problem(0).answer
    card.get_by_role("radio", name=str(answer), exact=True).check()
    card.get_by_role("button", name="Check").click()
    wait_for_text(card, "Correct")
    expect(card.locator(".lsq-practice-notice")).to_be_empty()

    notebook.restart_kernel()
    card.get_by_role("button", name="Next").click()
    wait_for_text(card, "Run All Above")
