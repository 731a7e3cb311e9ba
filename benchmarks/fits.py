"""The fits, against NumPy, SciPy and statsmodels, on seeded noisy data."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from scipy.optimize import linprog
from scipy.stats import linregress

import lsq_helpers as lsq
from benchmarks.comparison import Comparison, measure_best_times, print_comparisons
from lsq_helpers.numerics.validation import Array

LINE_COEFFICIENTS = [2.0, 1.0]
QUINTIC_COEFFICIENTS = [0.001, -0.02, 0.1, 0.5, -2, 3]


def generate_points(point_count: int, coefficients: list[float]) -> tuple[Array, Array]:
    """Return points on the polynomial `coefficients`, with standard normal noise in y."""
    random_state = np.random.RandomState(point_count)
    x = random_state.uniform(0, 10, point_count)
    return x, np.polyval(coefficients, x) + random_state.normal(0, 1, point_count)


def compare_with_fastest(
    task: str, function: Callable[[], object], alternatives: dict[str, Callable[[], object]]
) -> Comparison:
    course_time, *alternative_times = measure_best_times(function, *alternatives.values())
    fastest_time, fastest_name = min(zip(alternative_times, alternatives, strict=True))
    return Comparison(task, fastest_name, course_time, fastest_time)


def compare_line_fits(point_count: int) -> Comparison:
    x, y = generate_points(point_count, LINE_COEFFICIENTS)
    return compare_with_fastest(
        f"`fit_line` with standard errors, {point_count:,} points",
        lambda: lsq.fit_line(x, y).standard_errors,
        {
            "`polyfit(cov=True)`": partial(np.polyfit, x, y, 1, cov=True),
            "`linregress`": partial(linregress, x, y),
            "statsmodels": lambda: sm.OLS(y, sm.add_constant(x)).fit().bse,
        },
    )


def compare_polynomial_fits(point_count: int, degree: int, has_noise: bool = True) -> Comparison:
    coefficients = QUINTIC_COEFFICIENTS[-degree - 1 :]
    x, y = generate_points(point_count, coefficients)
    if not has_noise:
        # With a zero coefficient as well, this case needs the most iterative refinement.
        y[:] = np.polyval([*coefficients[:-1], 0], x)
    description = "points" if has_noise else "noise-free points"
    return compare_with_fastest(
        f"`fit_polynomial`, degree {degree}, {point_count:,} {description}",
        lambda: lsq.fit_polynomial(x, y, degree).standard_errors,
        {"`polyfit(cov=True)`": partial(np.polyfit, x, y, degree, cov=True)},
    )


def compare_basis_fits(point_count: int) -> Comparison:
    x, y = generate_points(point_count, LINE_COEFFICIENTS)
    functions: list[Callable[[Array], Array]] = [np.sin, np.cos, np.ones_like]

    def fit_with_statsmodels() -> object:
        design_matrix = np.column_stack([function(x) for function in functions])
        return sm.OLS(y, design_matrix).fit().bse

    return compare_with_fastest(
        f"`fit_basis`, 3 functions, {point_count:,} points",
        lambda: lsq.fit_basis(x, y, functions).standard_errors,
        {"statsmodels": fit_with_statsmodels},
    )


def compare_absolute_fits(point_count: int) -> Comparison:
    x, y = generate_points(point_count, LINE_COEFFICIENTS)
    design_matrix = sm.add_constant(x)
    return compare_with_fastest(
        f"`fit_line_absolute`, {point_count:,} points",
        partial(lsq.fit_line_absolute, x, y),
        {
            "`QuantReg`": lambda: sm.QuantReg(y, design_matrix).fit(q=0.5),
            # The dual linear program has only two constraints, and is faster than the primal.
            "HiGHS": partial(
                linprog, -y, A_eq=design_matrix.T, b_eq=[0, 0], bounds=(-1, 1), method="highs-ipm"
            ),
        },
    )


def compare_repeated_fits(experiment_count: int) -> Comparison:
    x, _ = lsq.spring()
    experiments = lsq.simulate(x, 5, 0, 4, experiment_count)
    return compare_with_fastest(
        f"`fit_lines`, {experiment_count:,} experiments",
        partial(lsq.fit_lines, x, experiments),
        {"`polyfit` on a 2-D y": partial(np.polyfit, x, experiments.T, 1)},
    )


def run_benchmark() -> Iterator[Comparison]:
    for point_count in (100, 10**4, 10**5, 10**6):
        yield compare_line_fits(point_count)
    for degree in (2, 5):
        for point_count in (10**4, 10**6):
            yield compare_polynomial_fits(point_count, degree)
    yield compare_polynomial_fits(10**6, 5, has_noise=False)
    for point_count in (100, 10**4, 10**6):
        yield compare_basis_fits(point_count)
    for point_count in (100, 1000, 10**4, 10**5):
        yield compare_absolute_fits(point_count)
    yield compare_repeated_fits(10_000)


if __name__ == "__main__":
    print_comparisons(run_benchmark())
