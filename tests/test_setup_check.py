"""Lesson 00's check of the browser, where widgets work and where they do not."""

from lsq_helpers import setup_check

CHECK = "from lsq_helpers.setup_check import report\nreport()"

# A browser that lacks anywidget is asked for a module that it cannot find. So is this one.
WITHOUT_WIDGETS = """
import anywidget, traitlets

class Unknown(anywidget.AnyWidget):
    _model_module = traitlets.Unicode("not-installed").tag(sync=True)

working, anywidget.AnyWidget = anywidget.AnyWidget, Unknown
"""


def test_probe_succeeds_only_where_widgets_work(lab):
    notebook = lab.open_code(WITHOUT_WIDGETS, CHECK, "anywidget.AnyWidget = working", CHECK)
    notebook.run_all()
    notebook.get_cell(3).get_by_text(setup_check.FIGURES_READY).wait_for()
    failed = notebook.get_cell(1).locator(".jp-OutputArea").inner_text()
    assert setup_check.FIGURES_NOT_RESPONDING in failed
    assert setup_check.FIGURES_READY not in failed
