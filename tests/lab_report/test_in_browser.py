"""Analyses from a file to a quoted result, as a student does them in JupyterLab."""

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import optimize

from lsq_helpers.jupyter.save_hook import WIDGET_VIEW
from lsq_helpers.jupyter.working_copies import NOTEBOOKS_DIRECTORY
from lsq_helpers.lab_report import Report
from lsq_helpers.tables.reader import read_table
from tests.browser.figure import Figure
from tests.browser.harness import TIMEOUT_SECONDS
from tests.tables.helpers import format_labview_file

FORM_SOURCE = "from lsq_helpers import lab_report\nform = lab_report.Form()\nform"


class FormPage:
    """The form in the first cell of a notebook."""

    def __init__(self, lab, source=FORM_SOURCE):
        permissions = ["clipboard-read", "clipboard-write"]
        self.notebook = lab.open_code(source, size=(1280, 1700), permissions=permissions)
        self.notebook.run_all()
        self.page, self.cell = self.notebook.page, self.notebook.get_cell(0)

    def upload(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.cell.get_by_role("button", name="Upload").click()
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        self.wait_for_text(name)

    def choose(self, label, option):
        self.cell.get_by_label(label, exact=True).select_option(label=option)

    def fill(self, label, text):
        box = self.cell.get_by_label(label, exact=True).filter(visible=True).first
        box.fill(text)
        box.press("Enter")

    def click(self, text):
        self.cell.get_by_text(text, exact=True).click()

    def wait_for_text(self, text):
        expect(self.cell).to_contain_text(text, timeout=TIMEOUT_SECONDS * 1000)

    def copy(self, caption):
        self.notebook.wait_until_idle()
        self.click(caption)
        return self.page.evaluate("navigator.clipboard.readText()")


def format_csv(header, *columns):
    rows = (",".join(f"{value:g}" for value in row) for row in zip(*columns, strict=True))
    return "\n".join([header, *rows]).encode()


def test_g_from_a_pendulum_with_errors_in_length_and_period(lab):
    length = np.array([0.101, 0.204, 0.349, 0.503, 0.646, 0.802, 0.953, 1.096])
    period = np.array([0.64, 0.90, 1.20, 1.41, 1.62, 1.79, 1.95, 2.11])
    form = FormPage(lab)
    form.upload("pendulum.csv", format_csv("L (m),T (s)", length, period))
    form.wait_for_text("The residuals follow a curve")
    form.choose("y", "a formula…")
    form.fill("y formula", "T²")
    form.wait_for_text("y = T² (s²)")
    form.choose("Error bars of T (s)", "a percentage")
    form.fill("σ (%)", "0.6")
    form.choose("Error bars of L (m)", "the same for every point")
    form.fill("σ", "0.003")
    form.click("Derive a quantity, or read a calibration")
    form.fill("Quantity", "g")
    form.fill("Unit", "m/s²")
    form.fill("Formula", "4*pi^2/a")

    def compute_residuals(coefficients):
        slope, intercept = coefficients
        sigma = np.hypot(0.012 * period**2, 0.003 * slope)
        return (period**2 - slope * length - intercept) / sigma

    solution = optimize.least_squares(compute_residuals, [4, 0])
    slope, slope_error = solution.x[0], np.linalg.inv(solution.jac.T @ solution.jac)[0, 0] ** 0.5
    g = 4 * np.pi**2 / slope
    result = f"g = ({g:.3f} ± {g * slope_error / slope:.3f}) m/s²"
    form.wait_for_text(result)
    assert result in form.copy("Copy result")
    assert "sigma='0.6%'" in form.copy("Copy code")

    form.notebook.save()
    controls, text, figure = nbformat.read(form.notebook.path, 4).cells[0].outputs
    assert WIDGET_VIEW not in controls.data and WIDGET_VIEW not in figure.data
    assert result in text.data["text/plain"]
    assert "T² (s²)" in figure.metadata["image/png"]["alt"]
    assert not form.notebook.errors


def test_half_life_over_a_background_with_a_point_excluded_by_a_click(lab):
    time = np.arange(0, 901, 30)
    counts = np.random.RandomState(1).poisson(800 * 2 ** (-time / 153) + 60)
    counts[12] = 600  # in row 13
    content = format_csv("time (s),counts", time, counts)
    form = FormPage(lab)
    form.upload("decay.csv", content)
    form.choose("Model", "a formula…")
    form.fill("Model formula", "N*exp(-time/tau) + B")
    form.choose("Error bars of counts", "a formula…")
    form.fill("σ formula", "sqrt(counts)")
    form.click("Derive a quantity, or read a calibration")
    form.fill("Quantity", "half-life")
    form.fill("Unit", "s")
    form.fill("Formula", "tau*ln(2)")
    form.wait_for_text("half-life = ")
    form.notebook.wait_until_idle()

    (lab.directory / "decay.csv").write_bytes(content)
    table = read_table(lab.directory / "decay.csv")
    report = Report(table, "time (s)", "counts", "N*exp(-x/tau) + B", "sqrt(counts)")
    figure = report.picture().figure
    figure.draw_without_rendering()
    left, bottom = figure.axes[0].transData.transform((360, 600)) / figure.bbox.size
    image = form.cell.locator("img")
    box = image.bounding_box()
    position = {"x": left * box["width"], "y": (1 - bottom) * box["height"]}
    image.click(position=position)
    form.wait_for_text("1 point excluded: row 13 at (360, 600)")
    form.click("Leave out points, by a range of x or by a click")
    form.fill("x to", "850")
    form.wait_for_text("x ≤ 850, which leaves out 2 points")

    is_fitted = (time != 360) & (time <= 850)
    (_, half_life, _), covariance = optimize.curve_fit(
        lambda t, count, half_life, background: count * 2 ** (-t / half_life) + background,
        time[is_fitted],
        counts[is_fitted],
        [800, 150, 60],
        np.sqrt(counts[is_fitted]),
        absolute_sigma=True,
    )
    form.wait_for_text(f"half-life = ({half_life:.1f} ± {covariance[1, 1] ** 0.5:.1f}) s")
    assert half_life == pytest.approx(153, abs=2 * covariance[1, 1] ** 0.5)
    form.notebook.wait_until_idle()
    image.click(position=position)
    form.wait_for_text("decay.csv: 29 points")
    assert not form.notebook.errors


def test_concentration_from_a_calibration_with_labels_that_python_has_no_font_for(lab):
    # As in JupyterLite, the kernel has no system font, so the browser must draw the labels.
    hide_fonts = "import matplotlib.font_manager as fonts\nfonts.findSystemFonts = list\n"
    form = FormPage(lab, hide_fonts + FORM_SOURCE)
    text = "浓度 (mg/L);0;2;4;6;8;10\n吸光度;0,02;0,21;0,43;0,59;0,82;1,01\n"
    form.upload("standards.csv", text.encode("gb18030"))
    form.choose("Encoding", "Simplified Chinese")
    form.choose("Orientation", "quantities in rows")
    form.wait_for_text("y = 吸光度 and x = 浓度 (mg/L)")
    form.click("Derive a quantity, or read a calibration")
    form.fill("Find x for y =", "0,55")

    x, y = np.arange(0, 11, 2), np.array([0.02, 0.21, 0.43, 0.59, 0.82, 1.01])
    slope, intercept = np.polyfit(x, y, 1)
    concentration = (0.55 - intercept) / slope
    noise = np.sqrt(np.sum((y - slope * x - intercept) ** 2) / 4)
    error = noise / slope * np.sqrt(1 + 1 / 6 + (concentration - 5) ** 2 / 70)
    form.wait_for_text(f"x = ({concentration:.2f} ± {error:.2f}) mg/L")
    assert rf"({concentration:.2f} \pm {error:.2f})" in form.copy("Copy LaTeX")

    for kind in ("png", "pdf"):
        form.click(f"Save {kind.upper()}")
        form.wait_for_text(f"standards-fit-1.{kind}")
        with form.page.expect_download() as download:
            form.click("Download")
        saved = (lab.directory / f"standards-fit-1.{kind}").read_bytes()
        assert download.value.path().read_bytes() == saved
    assert saved.count(b"/Subtype /Image") >= 2  # the two labels
    assert not form.notebook.errors


def test_choices_read_dates_units_and_segments(lab):
    form = FormPage(lab)
    text = "day;height\n30.01.2024;8 mm\n01.02.2024;1,4 cm\n04.02.2024;2,1 cm\n09.02.2024;3,7 cm\n"
    form.upload("plant.csv", text.encode())
    form.wait_for_text("cell_units=True")
    form.choose("Cell units", "read them, as in 2.5 cm")
    form.wait_for_text("date_format=")
    form.choose("Date format", "day/month/year")
    form.wait_for_text("Line 2 has 'height' in mm, which was converted to cm")
    slope = np.polyfit([0, 2, 5, 10], [0.8, 1.4, 2.1, 3.7], 1)[0]
    form.wait_for_text(f"a = ({slope:.3f} ± ")
    form.choose("Error bars of day", "the same for every point")
    form.fill("σ", "0.25")
    form.wait_for_text("none on y, which is taken as exact")

    form.upload("sweeps.lvm", format_labview_file([(0, 1), (1, 3)], [(2, 6), (3, 7)]).encode())
    form.wait_for_text("The file has 2 segments")
    expect(form.cell.get_by_label("Date format")).to_have_value("automatic")
    form.choose("Segment", "all, joined")
    form.wait_for_text("sweeps.lvm: 4 points")
    assert "segment='all'" in form.copy("Copy code")
    assert not form.notebook.errors


def test_upload_may_exceed_the_default_message_limit_of_jupyter(lab):
    form = FormPage(lab)
    text = "x,y,note\n" + "".join(f"{n},{n % 7},{'a' * 1000}\n" for n in range(12_000))
    form.upload("long.csv", text.encode())
    form.wait_for_text("long.csv: 12000 points")


def test_column_names_stay_text(lab):
    names = ["$t_1$ (µs)", r"<b>h</b> \(n\) (m)"]
    content = f"{';'.join(names)}\n1;3,1\n2;4,9\n4;9,2\n".encode("cp1252")
    (lab.directory / "names.csv").write_bytes(content)
    source = "import lsq_helpers as lsq\ndisplay(lsq.read_table('names.csv').head())\n"
    form = FormPage(lab, source + FORM_SOURCE)
    form.upload("names.csv", content)
    form.click("How the file was read")
    form.notebook.wait_until_idle()
    form.wait_for_text(f"y = {names[1]} and x = {names[0]}")
    form.wait_for_text("Error bars of ＄t_1＄ (µs)")
    expect(form.cell.locator("thead th")).to_have_text(["", *names] * 2)


def test_lesson_shows_the_example_and_its_error_bars_can_be_dragged(lab):
    lesson_path = NOTEBOOKS_DIRECTORY / "13_your_own_data.ipynb"
    sources = [cell.source for cell in nbformat.read(lesson_path, 4).cells]
    notebook = lab.open_copy(lesson_path, size=(1280, 1000))
    notebook.run_all()

    def find_cell(text):
        return notebook.get_cell(next(i for i, source in enumerate(sources) if text in source))

    expect(find_cell("lab_report.Form()")).to_contain_text("a = (24.77 ± 0.34) N/m")
    figure = Figure(find_cell("figures.error_bars("))
    figure.drag(figure.get_page_position(6, 5.1), figure.get_page_position(6, 6.9))
    x, y = [1, 2, 3, 4, 5, 6], [2.3, 2.6, 4.4, 4.7, 6.2, 4.9]
    slope = np.polyfit(x, y, 1, w=[2.5] * 5 + [0.5])[0]
    assert figure.read_numbers("weighted slope #") == pytest.approx([slope], abs=0.011)
    previous_chi_squared = figure.read_numbers("χ² = #")
    figure.press_keys("Error bar", *["ArrowDown"] * 5)
    assert figure.read_numbers("χ² = #") > previous_chi_squared
    assert not notebook.errors
