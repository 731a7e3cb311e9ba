"""The form's controls, without a browser."""

import html

import pytest

from lsq_helpers import lab_report
from lsq_helpers.lab_report import Form
from tests.tables.helpers import make_workbook

pytestmark = pytest.mark.slow  # each change of a control draws a figure

PENDULUM = (
    "L (m);T (s);dT\n0,2;0,91;0,01\n0,4;1,26;0,01\n0,6;1,56;0,02\n0,8;1,79;0,02\n1;2,01;0,02\n"
)


def test_upload_replaces_the_example(upload_file):
    form = Form()
    assert "simulated_spring.csv: 13 points; 1 incomplete row" in form.text
    form.selection.set_excluded_rows([2])
    upload_file("who,t (s),h (m),bad\nA,0,1,1\nB,1,3,2o\nC,2,5.3,3\nD,3,,4\n", "drop.csv", form)
    assert "drop.csv: 3 points; 1 incomplete row" in form.text
    assert form.report.fit.a == pytest.approx(2.15) and form.report.fit.sigma is None
    form.y.value = "bad"
    assert form.text.count("'2o' on line 3") == 1 and form.report is None
    assert form.save_buttons["png"].disabled
    form.y.value = "h (m)"
    form.x.label.value = "time (min)"
    assert "m/min" in form.text


def test_upload_with_the_same_columns_resets_only_the_selection(upload_file):
    form = upload_file(PENDULUM)
    form.y.value = "T^2"
    form.selection.set_excluded_rows([2])
    assert len(upload_file(PENDULUM, form=form).report.fit.x) == 5
    assert form.report.labels[1] == "T² (s²)"


def test_invalid_file_clears_the_result(upload_file):
    form = upload_file("", "empty.csv")
    form.model.value = "quadratic"
    assert form.report is None and "empty.csv" in form.text
    assert form.copy_buttons.contents == {}
    form.file.path.value = "absent.csv"
    assert form.report is None and "absent.csv" in form.text
    form.file.path.value = ""
    assert form.report.source == "simulated_spring.csv"


@pytest.mark.parametrize(
    ("content", "option", "caption", "expected_slope"),
    [
        ("x\ty\n1\t1,100\n2\t2,100\n3\t3,100\n", "decimal", "point: 1,234.5", 1000),
        ("x:y\n1:2.5\n2:4.5\n3:6.5\n", "separator", "colon", 2),
        ("t,y\n0:30,1\n1:00,4\n1:30,7\n", "time_format", "minutes:seconds", 0.1),
        ("t,y\n1/2/24,1\n1/3/24,3\n1/5/24,7\n", "date_format", "month/day/year", 2),
        ("t,y\n1 s,2 cm\n2 s,5 cm\n3 s,8 cm\n", "cell_units", "read them, as in 2.5 cm", 3),
        ("1,2,3\n5,7,9\n", "orientation", "quantities in rows", 2),
        ("9,9\n10,20\n1,2\n2,5\n", "header", "line 2: 10,20", 3),
        (make_workbook(a=[[1, 1], [2, 2]], b=[[1, 4], [2, 8]]), "sheet", "“b”", 4),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_choice_changes_how_the_file_is_read(upload_file, content, option, caption, expected_slope):
    form = upload_file(content)
    assert form.report is None or form.report.fit.a != pytest.approx(expected_slope)
    form.file.options[option].label = caption
    assert form.report.fit.a == pytest.approx(expected_slope)


def test_unread_dates_are_not_a_default_axis_if_other_columns_can_be_fitted(upload_file):
    form = upload_file("day,p,q\n2024-01-05,1,2\n2024-01-06,2,5\n2024-01-09,3,8\n")
    assert form.report.fit.a == pytest.approx(3)
    form.x.value = "day"
    assert "date_format=" in form.text and form.file.section.selected_index == 0


def test_dropdowns_show_their_first_choice_after_a_reset(upload_file):
    form = Form(decimal=".")
    form.error_bars["force"].choice.index = 0
    assert form.error_bars["force"].choice.label == "none" and form.report.fit.sigma is None
    assert upload_file(PENDULUM, form=form).file.options["decimal"].label == "automatic"


def test_encoding_changes_the_names_and_the_preview(upload_file):
    form = upload_file("时间,电压\n1,2\n2,3\n3,5\n".encode("gb18030"))
    form.file.options["encoding"].label = "Simplified Chinese"
    assert form.report.labels == ("时间", "电压")
    assert "1 │ 时间,电压" in form.file.raw_preview.value


def test_unreadable_file_opens_the_preview(upload_file):
    form = upload_file("<b>x</b>,y\n1,2\n2,3,5\n3,4\n")
    assert form.report is None and form.file.section.selected_index == 0
    assert html.escape("<b>x</b>,y") in form.file.raw_preview.value


@pytest.mark.parametrize(
    "arguments",
    [
        {"x": "T (s)", "y": "L (m)", "model": "proportional", "sigma": 0.3},
        {"y": "T^2", "sigma": "dT", "sigma_x": "0.5%", "derived": {"g (m/s²)": "4*pi^2/a"}},
        {"model": "power law", "sigma_x": 0.01, "readings": [1.5]},
        {"y": "T/L", "sigma": {"T (s)": "dT/2"}, "x_range": (None, 0.9), "exclude": [1]},
        {"model": "k*x^n", "start": {"n": 0.5}, "readings": [1.5], "labels": ("<a> (m)", "it's")},
    ],
)
def test_controls_and_printed_code_reproduce_the_report(tmp_path, arguments):
    path = tmp_path / "it's mine.csv"
    path.write_text(PENDULUM, encoding="utf-8")
    form = Form(path, decimal=",", **arguments)
    expected = lab_report.Report(form.table, **{"x": "L (m)", "y": "T (s)"} | arguments)
    assert form.text == repr(expected)
    namespace = {"lab_report": lab_report}
    exec(form.code, namespace)
    assert namespace["form"].text == form.text and namespace["form"].code == form.code


@pytest.mark.parametrize("text", ["abc", "1,200", "inf"])
def test_invalid_number_in_a_box_is_named(text):
    form = Form()
    form.selection.high.value = text
    assert form.report is None and text in form.text and "x to" in form.text


@pytest.mark.parametrize("gap", ["", ",9\n"])
def test_long_integers_are_measured_from_their_minimum(upload_file, gap):
    rows = "".join(f"{17 * 10**17 + 1000 * index},{index}\n" for index in range(6))
    form = upload_file(f"t,y\n{rows}{gap}")
    assert form.report.fit.a == pytest.approx(0.001, rel=1e-12)
    assert "x is measured from 1700000000000000000" in form.text
