"""Each formula of the sheet, parsed from its LaTeX, against statsmodels and SciPy."""

import functools
import re
import statistics
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from tests.docs.latex import evaluate_latex

SHEET = (Path(__file__).parents[2] / "docs" / "formula-sheet.md").read_text(encoding="utf-8")
ROWS = [line.strip("| ").split(" | ") for line in SHEET.splitlines() if line.startswith("| ")]
FORMULAS = [(row[0], latex) for row in ROWS for latex in re.findall(r"\$(.+?)\$", row[1])]
NEW_X = 2.7


def compute_errors_in_x_reference(line, sigma, a, b):
    x, y, sigma_x = line.model.exog[:, 0], line.model.endog, sigma[::-1]
    principal_axis = np.linalg.eigh(np.cov(x, y))[1][:, -1]
    # In units of its error bars, each point is at an ordinary distance from the line.
    normals = np.column_stack([-a * sigma_x, sigma])
    distances = (y - np.polyval([a, b], x)) / np.linalg.norm(normals, axis=1)
    prediction = line.get_prediction([NEW_X, 1])
    return {
        r"a_\perp": principal_axis[1] / principal_axis[0],
        r"\tau_n": sigma_x,
        r"E_{\text{York}}(a, b)": distances @ distances,
        "y_0": prediction.predicted_mean[0],
        "x_0": NEW_X,
        r"\operatorname{SE}(x_0)": prediction.se_obs[0] / abs(line.params[0]),
    }


@functools.cache
def compute_reference(seed):
    """Return the value of each symbol, and of each interval, with no use of the sheet."""
    random = np.random.RandomState(seed)
    count = 5 + 3 * seed
    x, sigma = random.normal(3, 2, count), random.uniform(0.5, 2, count)
    y = random.normal() * x + random.normal(1, 2, count)
    a, b = random.normal(size=2)
    design = np.vander(x, 2)
    line = sm.OLS(y, design).fit()
    parabola = sm.OLS(y, np.vander(x, 3)).fit()
    weighted = sm.WLS(y, design, sigma**-2).fit(cov_type="fixed scale")
    other_residuals = y - np.polyval([a, b], x)
    symbols = {
        "N": count, "x_n": x, "y_n": y, "a": a, "b": b, "x": NEW_X,
        r"\bar x": statistics.mean(x), r"\bar y": statistics.mean(y),
        r"\sigma_x": statistics.pstdev(x), r"\sigma_y": statistics.pstdev(y),
        r"\sigma_{xy}": np.cov(x, y, ddof=0)[0, 1],
        "E(a, b)": np.linalg.norm(other_residuals) ** 2,
        r"E_{\text{abs}}(a, b)": np.linalg.norm(other_residuals, 1),
        "a^*": line.params[0], "b^*": line.params[1], "r_n": line.resid, "E^*": line.ssr,
        r"\det M": np.linalg.det(design.T @ design),
        r"a_{\text{origin}}": sm.OLS(y, x).fit().params[0],
        "s": np.sqrt(line.scale), "t": stats.t.ppf(0.975, line.df_resid),
        r"\operatorname{SE}(a^*)": line.bse[0], r"\operatorname{SE}(b^*)": line.bse[1],
        "A": np.vander(x, 3), "K": 3, "s_K": np.sqrt(parabola.scale), "C": parabola.cov_params(),
        r"\mathbf{a}": parabola.params[:, None], r"\mathbf{y}": y[:, None],
        r"\mathbf{r}": parabola.resid[:, None],
        r"\rho": stats.pearsonr(x, y).statistic, "R^2": line.rsquared,
        "h_n": line.get_influence().hat_matrix_diag, "r_{(n)}": line.get_influence().resid_press,
        r"\sigma_n": sigma, "w_n": weighted.model.weights,
        r"\bar x_w": np.average(x, weights=sigma**-2),
        r"\bar y_w": np.average(y, weights=sigma**-2),
        "D": 1 / weighted.cov_params()[0, 0], "a_w": weighted.params[0], "b_w": weighted.params[1],
        r"\operatorname{SE}(a_w)": weighted.bse[0], r"\operatorname{SE}(b_w)": weighted.bse[1],
        r"\chi^2": weighted.ssr,
    }  # fmt: skip
    symbols |= compute_errors_in_x_reference(line, sigma, a, b)
    prediction = line.get_prediction([NEW_X, 1])
    intervals = {
        "confidence interval": line.conf_int()[0],
        "confidence band, for the line": prediction.conf_int()[0],
        "prediction band, for a new point": prediction.conf_int(obs=True)[0],
    }
    return symbols, intervals


def is_formula_true(name, latex, seed):
    symbols, intervals = compute_reference(seed)
    if r"\pm" in latex:
        ends = [evaluate_latex(latex.replace(r"\pm", sign), symbols) for sign in "-+"]
        return np.allclose(ends, intervals[name], rtol=1e-9, atol=1e-9)
    first, *others = (evaluate_latex(side, symbols) for side in latex.split(" = "))
    assert others
    return all(np.allclose(first, other, rtol=1e-9, atol=1e-9) for other in others)


@pytest.mark.parametrize(("name", "latex"), FORMULAS, ids=[name for name, _ in FORMULAS])
def test_formula_matches_reference(name, latex):
    assert all(is_formula_true(name, latex, seed) for seed in range(3))


def test_changed_sign_is_detected():
    assert len(FORMULAS) >= 40
    for name, latex in FORMULAS:
        for sign in re.finditer(" - ", latex):
            changed = f"{latex[: sign.start()]} + {latex[sign.end() :]}"
            # Deviations sum to zero, so a product of two needs only one of them centered.
            if name not in ("covariance", "weighted line"):
                assert not is_formula_true(name, changed, seed=0), changed


def test_critical_values_match_scipy():
    table = {row[0]: row[1:] for row in ROWS}
    counts = np.array([float(count.replace("∞", "inf")) for count in table["points"]])
    for label, level in (("95%", 0.95), ("99%", 0.99)):
        assert table[label] == [f"{t:.2f}" for t in stats.t.ppf((1 + level) / 2, counts - 2)]
