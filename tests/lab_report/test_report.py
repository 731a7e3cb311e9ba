"""The numbers and the text of a report."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import lsq_helpers as lsq
from lsq_helpers import lab_report
from lsq_helpers.lab_report import Report

X = np.linspace(1, 3, 9)
SIGMA = np.linspace(0.05, 0.2, 9)
Y = 2 + X**2 + np.random.RandomState(0).normal(0, SIGMA)
TABLE = pd.DataFrame({"t (s)": X, "v (m/s)": Y, "dv": SIGMA})
PENDULUM = pd.DataFrame({"L (cm)": [20.0, 40, 60, 80], "T (s)": [0.90, 1.27, 1.55, 1.80]})

# Each model as SciPy fits it, and the units of its coefficients.
CURVES = {
    "line": (lambda x, a, b: a * x + b, ["(m/s)/s", "m/s"]),
    "proportional": (lambda x, a: a * x, ["(m/s)/s"]),
    "quadratic": (lambda x, a, b, c: a * x**2 + b * x + c, ["(m/s)/s²", "(m/s)/s", "m/s"]),
    "cubic": (
        lambda x, a, b, c, d: a * x**3 + b * x**2 + c * x + d,
        ["(m/s)/s³", "(m/s)/s²", "(m/s)/s", "m/s"],
    ),
    "square root": (lambda x, a: a * np.sqrt(x), ["(m/s)/√s"]),
    "reciprocal": (lambda x, a, b: a / x + b, ["(m/s)·s", "m/s"]),
    "exponential": (lambda x, c, a: c * np.exp(a * x), ["m/s", "per s"]),
    "decay with background": (lambda x, c, t, b: c * np.exp(x / -t) + b, ["m/s", "s", "m/s"]),
    "power law": (lambda x, c, a: c * x**a, ["", ""]),
    "y = k*t^2 + v0": (lambda x, k, v0: k * x**2 + v0, ["(m/s)/s²", "m/s"]),
}


@pytest.mark.parametrize("model", [*lab_report.MODELS, "y = k*t^2 + v0"])
def test_report_agrees_with_scipy(model):
    curve, expected_units = CURVES[model]
    start = [4, -2, -3] if model == "decay with background" else None
    expected, covariance = optimize.curve_fit(curve, X, Y, start, SIGMA, absolute_sigma=True)
    expected_errors = np.sqrt(np.diag(covariance))
    text = repr(Report(TABLE, "t (s)", "v (m/s)", model, "dv"))
    values, errors, units = zip(*re.findall(r" = \(?(\S+) ± ([\d.]+)\)? ?(.*)", text), strict=True)
    assert np.all(np.abs(np.array(values, float) - expected) < expected_errors / 19)
    assert np.array(errors, float) == pytest.approx(expected_errors, rel=0.05)
    assert list(units) == expected_units
    chi_squared = np.sum(((Y - curve(X, *expected)) / SIGMA) ** 2)
    assert f"χ² = {chi_squared:.1f} for {9 - len(expected)} degrees" in text
    p_value = float(re.search(r"p [=<] ([\d.]+)", text)[1])
    assert p_value == pytest.approx(stats.chi2.sf(chi_squared, 9 - len(expected)), abs=0.005)


@pytest.mark.slow
def test_exponential_standard_error_covers_68_percent():
    t, generator = np.linspace(0, 14, 30), np.random.RandomState(0)
    covered_count, negative_count = 0, 0
    for _ in range(300):
        table = pd.DataFrame({"t": t, "U": generator.normal(5 * np.exp(-t / 2.2), 0.02)})
        rate = Report(table, "t", "U", "exponential").quantities[1]
        covered_count += abs(rate.value + 1 / 2.2) < rate.standard_error
        negative_count += table["U"].min() < 0
    assert covered_count / 300 == pytest.approx(0.675, abs=0.065)
    assert negative_count > 100


@pytest.mark.parametrize(
    ("model", "x", "curve", "expected"),
    [
        ("exponential", np.arange(1990.0, 2021), lambda x: 3 * np.exp(0.02 * (x - 1990)), 0.02),
        ("exponential", np.arange(10) * 1e-6, lambda x: -5e-9 * np.exp(-3e5 * x), -3e5),
        ("power law", np.arange(0.0, 9), lambda x: 2 * x**1.5, 1.5),
        ("power law", np.geomspace(1e-2, 1e4, 12), lambda x: 7 * x**-0.75, -0.75),
    ],
)
def test_nonlinear_models_need_no_start(model, x, curve, expected):
    report = Report(pd.DataFrame({"x": x, "y": curve(x)}), "x", "y", model)
    assert report.quantities[1].value == pytest.approx(expected, rel=1e-7)


def test_logarithm_as_a_formula_gives_the_line_through_ln_y():
    report = Report(TABLE.rename(columns={"v (m/s)": "V"}), "t (s)", "ln(V)", sigma="dv")
    assert report.fit.coefficients == pytest.approx(np.polyfit(X, np.log(Y), 1, w=Y / SIGMA))
    assert [quantity.unit for quantity in report.quantities] == ["per s", ""]


@pytest.mark.parametrize(
    ("sigma", "expected"),
    [(0.001, "too large"), (0.15, "agrees"), (10, "very small"), (None, r"scatter .* s = .* m/s")],
)
def test_goodness_of_fit_follows_sigma(sigma, expected):
    assert re.search(expected, repr(Report(TABLE, "t (s)", "v (m/s)", "quadratic", sigma)))


def test_rounding_is_not_quoted_as_an_uncertainty():
    table = pd.DataFrame({"V": [1, 2, 3, 4], "I": [0.1, 0.2, 0.3, 0.4]})
    text = repr(Report(table, "V", "I", derived={"R": "1/a"}))
    assert "a = 0.1 ± 0\n" in text and "R = 10 ± 0," in text and "exactly" in text


def test_two_points_give_undefined_errors():
    assert "± undefined" in repr(Report(TABLE[:2], "t (s)", "v (m/s)"))


def test_missing_values_drop_rows_only_in_selected_columns():
    table = TABLE.copy()
    table.iloc[0, 0] = table.iloc[1, 1] = table.iloc[2, 2] = np.nan
    assert "7 points; 2 incomplete rows" in repr(Report(table, "t (s)", "v (m/s)"))
    assert Report(table, "t (s)", "v (m/s)", sigma="dv").left_out == 3


@pytest.mark.parametrize(
    ("y", "sigma", "expected_label", "expected_sigma"),
    [
        ("v^2", "dv", "v² ((m/s)²)", 2 * Y * SIGMA),
        ("1/v (m/s)", 0.1, "1/v (per (m/s))", 0.1 / Y**2),
        ("v (m/s)", "2,5 %", "v (m/s)", 0.025 * Y),
        ("v (m/s)", "error (%)", "v (m/s)", 0.04 * Y),
        ("v (m/s)", "sqrt(v)", "v (m/s)", np.sqrt(Y)),
        ("v*1000", 0.1, "v*1000", 100),
        ("0.01 v", 0.1, "0.01 v", 0.001),
        ("ln(v)", "5%", "ln(v)", 0.05),
        ("v*t", {"v": "3%", "t (s)": "4%"}, "v*t ((m/s)·s)", 0.05 * X * Y),
    ],
)
def test_error_bars_are_propagated_through_formulas(y, sigma, expected_label, expected_sigma):
    report = Report(TABLE.assign(**{"error (%)": 4}), "t (s)", y, sigma=sigma)
    assert report.labels[1] == expected_label
    assert report.fit.sigma == pytest.approx(expected_sigma)


def test_errors_in_x_give_yorks_published_line():
    table = pd.DataFrame(
        {
            "x": [0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4],
            "y": [5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5],
            "wx": [1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1],
            "wy": [1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500],
        }
    )
    text = repr(Report(table, "x", "y", sigma="1/sqrt(wy)", sigma_x="1/sqrt(wx)"))
    assert "a = -0.481 ± 0.058" in text and "χ² = 11.9 " in text


def test_range_and_excluded_rows_are_applied_and_stated():
    report = Report(TABLE, "t (s)", "v (m/s)", x_range=(1.25, None), exclude=[9, 1])
    assert report.fit.coefficients == pytest.approx(np.polyfit(X[1:8], Y[1:8], 1))
    assert "1.25 ≤ x, which leaves out 1 point." in repr(report)
    assert f"1 point excluded: row 9 at (3, {Y[8]:.5g})" in repr(report)


def test_derived_quantity_uses_the_covariance():
    report = Report(TABLE, "t (s)", "v (m/s)", derived={"v at 2 s (m/s)": "2*a + b"})
    name, value, error, unit, _ = report.quantities[-1]
    assert (name, unit) == ("v at 2 s", "m/s")
    assert (value, error) == pytest.approx((Y.mean(), report.fit.noise / 3))


def test_calibration_agrees_with_the_textbook_formula():
    report = Report(TABLE, "t (s)", "v (m/s)", readings=[8.0, 30])
    slope, intercept = np.polyfit(X, Y, 1)
    noise = np.sqrt(np.sum((Y - slope * X - intercept) ** 2) / 7)
    x = (8 - intercept) / slope
    error = noise / slope * np.sqrt(1 + 1 / 9 + (x - 2) ** 2 / np.sum((X - 2) ** 2))
    inside, outside = report.quantities[2:]
    assert inside[1:4] == (pytest.approx(x), pytest.approx(error), "s")
    assert "outside" in outside.remark and "outside" not in inside.remark


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": "time"}, "no column 'time'"),
        ({"x": "__import__('os')"}, "no column"),
        ({"x": "ln(x)"}, "row 1"),
        ({"model": "sine"}, "'sine'"),
        ({"model": "power law"}, "x from -1 to 2"),
        ({"model": "square root"}, "x from -1 to 2"),
        ({"model": "reciprocal"}, "x from -1 to 2"),
        ({"sigma": "dy (mm)"}, "in mm"),
        ({"sigma": "empty"}, "'empty'"),
        ({"sigma": 0}, "sigma .* 0 in row 1"),
        ({"sigma": -1}, "sigma .* -1 in row 1"),
        ({"sigma_x": 0}, "sigma_x is 0"),
        ({"y": "x*y", "sigma": 1}, "sigma=1 is ambiguous"),
        ({"y": "x*y", "sigma": {"x": 1}, "sigma_x": 1}, "both x and y"),
        ({"x_range": (2, 1)}, r"x_range is \(2, 1\)"),
        ({"x_range": (5, 6)}, "No point"),
        ({"exclude": [0]}, "exclude has 0"),
        ({"derived": {"g": "1/k"}}, "k"),
    ],
)
def test_invalid_arguments_are_rejected(arguments, message):
    table = pd.DataFrame({"x": [-1, 1, 2], "y (m)": [1, 2, 4], "dy (mm)": 1, "empty": np.nan})
    with pytest.raises(ValueError, match=message):
        Report(table, **({"x": "x", "y": "y (m)"} | arguments))


def test_changed_unit_is_questioned_unless_a_formula_converts_it():
    text = repr(Report(PENDULUM, "L (cm)", "T^2", labels=("length (m)", "T² (s²)")))
    assert text.count("Check the units") == 1 and "x in cm" in text
    text = repr(Report(PENDULUM, "L/100", "T^2", labels=("length (m)", "T² (s²)")))
    assert "Check the units" not in text and ") s²/m\n" in text


def test_typeset_forms_keep_users_text_as_text():
    table = pd.DataFrame({r"<b>$\x$</b> (%)": X, "y (Ω)": Y * 1e-9})
    report = Report(table, *table)
    assert "<b>" not in report._repr_html_() and "× 10<sup>−9</sup>" in report._repr_html_()
    assert r"$<$b$>$\$\textbackslash{}x\$$<$/b$>$ (\%)" in report.to_latex()
    assert re.search(r"\$a\$ \$= \(3\.\d+ \\pm 0\.\d+\) \\times 10\^\{-9\}\$", report.to_latex())


def test_save_never_overwrites(tmp_path):
    (tmp_path / "table-fit-1.png").write_bytes(b"mine")
    report = Report(TABLE, "t (s)", "v (m/s)")
    assert report.save("png", tmp_path).name == "table-fit-2.png"
    assert (tmp_path / "table-fit-1.png").read_bytes() == b"mine"
    assert (tmp_path / "table-fit-2.png").read_bytes().startswith(b"\x89PNG")
    assert report.save("pdf", tmp_path).read_bytes().startswith(b"%PDF")


def test_example_equals_its_stated_simulation():
    table = lsq.read_table(lab_report.EXAMPLE)
    forces = np.random.RandomState(3).normal(25 * table["extension"], table["uncertainty"])
    assert (table["force"] - forces).abs().max() <= 0.005


def test_error_bar_column_keeps_its_unit_under_its_short_name():
    table = PENDULUM.assign(**{"dT (ms)": 5.0, "spread (%)": 2.0})
    with pytest.raises(ValueError, match="in ms"):
        Report(table, "L", "T", sigma="dT")
    report = Report(table, "L", "T", sigma={"T": "spread"})
    assert report.fit.sigma == pytest.approx(0.02 * table["T (s)"].to_numpy())


@pytest.mark.parametrize("model", ["exponential", "decay with background"])
@pytest.mark.parametrize("origin", [36_000, 1_700_000_000.25, -5e6])
def test_exponential_of_timestamps_equals_that_of_elapsed_times(model, origin):
    elapsed = np.arange(0, 600, 20.0)
    voltage = 9 * np.exp(-elapsed / 153) + np.random.RandomState(0).normal(0.4, 0.05, 30)
    expected, actual = (
        Report(pd.DataFrame({"t (s)": t, "U (V)": voltage}), "t", "U", model, readings=[5])
        for t in (elapsed, elapsed + origin)
    )
    assert actual.fit.coefficients == pytest.approx(expected.fit.coefficients, rel=1e-7)
    assert [q.unit for q in actual.quantities] == [q.unit for q in expected.quantities]
    assert actual.quantities[-1].value - origin == pytest.approx(expected.quantities[-1].value)
    assert f" {abs(origin):.15g})" in repr(actual)


@pytest.mark.parametrize(
    ("x", "model", "converted_x", "converted_model"),
    [
        ("sin(angle)", "line", "sin(angle*pi/180)", "line"),
        ("sin(angle/2)", "line", "sin(angle/2/57.3)", "line"),
        ("angle", "A*cos(x - p)", "angle", "A*cos((x - p)*pi/180)"),
        ("angle", "A*sin(angle)", "angle", "A*sin(w*angle)"),
    ],
)
def test_degrees_are_not_taken_for_radians(x, model, converted_x, converted_model):
    degrees = np.arange(10, 90, 10.0)
    table = pd.DataFrame({"angle (°)": degrees, "y": np.sin(np.radians(degrees)).round(2)})
    with pytest.raises(ValueError, match="pi/180"):
        Report(table, x, "y", model)
    assert "degrees?" not in repr(Report(table, converted_x, "y", converted_model))
    table.columns = ["angle", "y"]
    assert "degrees?" in repr(Report(table, x, "y", model))
    assert "degrees?" not in repr(Report(table.assign(angle=np.radians(degrees)), x, "y", model))
