"""Every mutant of a solution that differs from it must fail, in lessons and problem sets.

Whether a mutant differs is decided here, on inputs and with arithmetic that the checker never sees.
"""

import copy
import itertools
import math
import random
import statistics
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import sympy as sp

from lsq_helpers.classroom.authoring.sets import read_set
from lsq_helpers.exercises import Choice, Counterexample, Formula, Function
from lsq_helpers.exercises.snippets import run_snippet
from lsq_helpers.exercises.tolerance import Tolerance
from lsq_helpers.exercises.values import is_undefined
from lsq_helpers.lessons.registry import list_exercise_names, load_exercises
from tests.lessons.mutation import generate_mutants

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]
COARSE_TOLERANCE = Tolerance(relative=0.01, absolute=0.01)


def collect_cases():
    for lesson in list_exercise_names():
        for exercise in load_exercises(lesson):
            yield pytest.param(exercise, {}, id=f"{lesson}-{exercise.name}")
    for path in sorted((Path(__file__).parents[2] / "notebooks/problem_sets").glob("*.ipynb")):
        assignment = read_set(path)
        for problem in assignment.problems:
            data = assignment.generate_data("s001")
            yield pytest.param(problem.exercise, data, id=f"set{path.name[0]}-{problem.name}")


def draw_values(rng, size):
    values = rng.uniform(-6, 6, size)
    values[-1] = values[rng.choice([0, -1])]  # a tie, half of the time
    return values


def draw_points(rng, min_size=6):
    size = rng.randint(min_size, min_size + 5)
    return [draw_values(rng, size), draw_values(rng, size)]


def draw_group(rng):
    return [rng.randint(1, 20), rng.uniform(-9, 9), rng.uniform(0, 9)]


def draw_kinked_data(rng):
    x, y = draw_points(rng, 9)
    return [x, y, np.median(x)]


# Each function's domain, as its statement gives it. The default is x and y.
ARGUMENT_GENERATORS = {
    "variance": lambda rng: draw_points(rng)[:1],
    "smoothing": lambda rng: draw_points(rng)[:1],
    "squared_error": lambda rng: [*rng.uniform(-5, 5, 2), *draw_points(rng)],
    "kinked_slopes": draw_kinked_data,
    "power_matrix": lambda rng: [draw_values(rng, 7), rng.randint(0, 5)],
    "leave_one_out_error": lambda rng: [*draw_points(rng), rng.randint(0, 3)],
    "mend_weighted_line": lambda rng: [*rng.uniform(-5, 5, (2, 6)), abs(draw_values(rng, 6))],
    "power_step": lambda rng: [
        abs(draw_values(rng, 6)),
        draw_values(rng, 6),
        *rng.uniform(-2, 2, 2),
    ],
    "pooling": lambda rng: [*draw_group(rng), *draw_group(rng)],
    "two_runs": lambda rng: [*draw_points(rng, 3), *draw_points(rng, 3)],
}

# The symbols whose meaning restricts them. All others take either sign.
SYMBOL_RANGES = {
    "valley_length": {"C": (0, 9), "var": (0, 9)},
    "covariance_of_estimates": {"sigma": (0, 9), "sigma_x": (0, 9)},
    "photocopied_data": {"k": (1, 9)},
    "nearest_multiple": {"P": (3, 9), "Q": (-3, 3), "R": (3, 9)},
    "parabola_miss": {"var": (0, 9)},
    "running_sum_of_squares": {"S": (0, 9), "n": (1, 9)},
    "left_out_miss": {"h": (0, 1)},
    "weighted_proportion": {"w": (0, 9)},
    "enzyme_columns": {"K": (0, 9), "x": (0, 9)},
    "most_likely_shift": {"sigma": (0, 9), "tau": (0, 9)},
    "sliding": {"E": (0, 9)},
    "taxed": {"k": (0, 9)},
    "two_places": {"m": (1, 3)},
    "lazy_slope": {"sigma": (0, 9)},
    "symmetric": {"S2": (0, 9), "S4": (0, 9)},
}


def compute_absolute_error(line, x, y):
    return sum(abs(v - line[0] * u - line[1]) for u, v in zip(x, y, strict=True))


def find_absolute_line(x, y):
    pairs = itertools.combinations(zip(x, y, strict=True), 2)
    slopes = [((v - q) / (u - p), p, q) for (p, q), (u, v) in pairs if u != p]
    lines = np.array([(slope, q - slope * p) for slope, p, q in slopes])
    return lines[np.abs(np.array(y) - lines @ [x, np.ones(len(x))]).sum(axis=1).argmin()]


def is_absolute_tie(scope, x, y, first, second):
    errors = [compute_absolute_error(line, x, y) for line in (first, second)]
    least = compute_absolute_error(find_absolute_line(x, y), x, y)
    return len(set(x)) == len(x) and first != second and np.allclose(errors, least)


def is_straight_but_rejected(scope, x, y, sigma):
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return (
        sigma > 0 and np.corrcoef(x, y)[0, 1] ** 2 > 0.999 and sum((residuals / sigma) ** 2) > 100
    )


def is_disguised_outlier(scope, new_x, new_y):
    x, y = [0, 1, 2, 3, new_x], [0, 1, 2, 3, new_y]
    line = np.polyfit(x, y, 1)
    return line[0] < 0 and abs(y - np.polyval(line, x)).argmin() == 4


def has_negative_r_squared(scope, x, y):
    return np.linalg.lstsq(np.c_[x], y)[1][0] > len(y) * statistics.pvariance(y) > 0


def is_orthogonal_design(scope, *rows):
    gram = np.transpose(rows) @ rows
    is_diagonal = np.array_equal(gram, np.diag(np.diag(gram)))
    return is_diagonal and np.diag(gram).all() and all(row[0] == 1 for row in rows)


def is_lucky_origin_line(scope, x, y):
    slope, intercept = statistics.linear_regression(x, y)
    return min(x) > 0 and abs(intercept) < 1e-9 and not np.allclose(np.multiply(slope, x), y)


def is_singular_schedule(scope, *times):
    angles = 2 * np.pi * np.array(times) / scope["period"]
    rank = np.linalg.matrix_rank([np.ones(4), np.cos(angles), np.sin(angles)], tol=1e-6)
    return rank == 2 and all(abs(s - t) > 0.9999 for s, t in itertools.combinations(times, 2))


def compute_mean_distance(values):
    return statistics.fmean(abs(value - statistics.fmean(values)) for value in values)


# What each Counterexample's statement asks for, apart from its declared conditions.
EXAMPLE_PREDICATES = {
    "miss_every_point": lambda _, a, b: all(
        0 < abs(y - a * x - b) < 2 for x, y in [(0, 0), (1, 3), (2, 2)]
    ),
    "measures_disagree": lambda _, first, second: (
        compute_mean_distance(first) > compute_mean_distance(second)
        and statistics.pvariance(first) < statistics.pvariance(second)
    ),
    "equally_bad_line": lambda _, a, b: (
        (a, b) != (2, -1) and sum((y - a * x - b) ** 2 for x, y in enumerate([2, 5, 4, 7], 1)) == 6
    ),
    "largest_determinant": lambda _, *x: sorted(x) == [0, 0, 0, 10, 10, 10],
    "hidden_saddle": lambda _, p, q, r, u, v: min(p, r) > 0 > p * u * u + 2 * q * u * v + r * v * v,
    "absolute_tie": is_absolute_tie,
    "fool_absolute_line": lambda scope, x, y: (
        0 <= x <= 3000
        and 0 <= y <= 130
        and find_absolute_line([*scope["x"], x], [*scope["y"], y])[0] < 0
    ),
    "one_function_at_a_time": is_orthogonal_design,
    "invisible_parabola": lambda _, a, b, c: a != 0 and (b, c) == (-5 * a, 4 * a),
    "quadratic_but_not_cubic": lambda _, *x: np.linalg.matrix_rank(np.vander(x, 4)) == 3,
    "unlucky_sample": lambda _, *x: (
        len(set(x)) > 2 and np.linalg.matrix_rank([x, np.power(x, 3)]) == 1
    ),
    "lucky_origin_line": is_lucky_origin_line,
    "negative_r_squared": has_negative_r_squared,
    "disguised_outlier": is_disguised_outlier,
    "straight_but_rejected": is_straight_but_rejected,
    "far_out": lambda scope, *x: (
        math.isclose(statistics.fmean(x), scope["centre"], abs_tol=0.01)
        and math.isclose(statistics.pstdev(x), scope["width"], abs_tol=0.01)
        and max(x) - statistics.fmean(x) >= 1.9 * statistics.pstdev(x)
    ),
    "design": lambda scope, *x: (
        len(set(x)) == 4
        and math.isclose(statistics.fmean(x), scope["centre"], abs_tol=0.01)
        and abs(np.linalg.det(np.vander(x, 2).T @ np.vander(x, 2)) - scope["target"]) <= 0.5
    ),
    "nights": is_singular_schedule,
}


def flatten_numbers(value):
    if isinstance(value, list | tuple | np.ndarray | sp.MatrixBase):
        return [number for item in value for number in flatten_numbers(item)]
    return [complex(value)]


def evaluate_function(exercise, function, seed):
    arguments = ARGUMENT_GENERATORS.get(exercise.name, draw_points)(np.random.RandomState(seed))
    return flatten_numbers(function(*arguments))


def evaluate_formula(exercise, formula, seed):
    if isinstance(formula, list | tuple | sp.MatrixBase):
        return [value for part in formula for value in evaluate_formula(exercise, part, seed)]
    formula = sp.sympify(formula)
    formula = formula.xreplace({s: 4 + seed % 2 for s in formula.free_symbols if str(s) == "N"})
    formula = sp.sympify(formula).replace(sp.Sum, expand_sum)
    values = {}
    for symbol in formula.atoms(sp.Indexed):
        values[symbol] = draw_symbol_value(exercise, symbol, seed)
    formula = sp.sympify(formula.xreplace(values))
    values = {s: draw_symbol_value(exercise, s, seed) for s in formula.free_symbols}
    return [complex(formula.xreplace(values))]


def expand_sum(term, limits):
    index, low, high = limits
    indices = [symbol for symbol in term.free_symbols if str(symbol) == str(index)]
    steps = (dict.fromkeys(indices, sp.Integer(n)) for n in range(low, high + 1))
    return sp.Add(*map(term.xreplace, steps))


def draw_symbol_value(exercise, symbol, seed):
    low, high = SYMBOL_RANGES.get(exercise.name, {}).get(str(symbol).split("[")[0], (-9, 9))
    return sp.Float(random.Random(f"{seed} {symbol}").uniform(low, high))


def is_different(exercise, mutant, solution, scope):
    """Return whether `mutant` is a wrong answer."""
    if isinstance(exercise, Counterexample):
        parts = [part.tolist() if hasattr(part, "tolist") else part for part in mutant]
        return not EXAMPLE_PREDICATES[exercise.name](scope, *parts)
    if isinstance(exercise, Function | Formula):
        evaluate = evaluate_function if isinstance(exercise, Function) else evaluate_formula
        for seed in range(20):
            actual, expected = (evaluate(exercise, item, seed) for item in (mutant, solution))
            if len(actual) != len(expected) or not np.allclose(actual, expected, 1e-6, 1e-9):
                return True
        return False
    actual, expected = np.array(flatten_numbers(mutant)), np.array(flatten_numbers(solution))
    tolerance = 1e-6 * abs(expected) + 1e-8
    if exercise.decimals is not None:
        tolerance = 0.5000001 * 10.0**-exercise.decimals
    elif exercise.figures is not None:
        tolerance = 5.000001 * 10.0 ** (np.floor(np.log10(abs(expected))) - exercise.figures)
    return len(actual) != len(expected) or not np.all(abs(actual - expected) <= tolerance)


def list_choices(exercise):
    if not exercise.several:
        return [list(choice) for choice in itertools.product(*exercise.label_lists)]
    (labels,) = exercise.label_lists
    sizes = range(len(labels) + 1)
    return [list(choice) for size in sizes for choice in itertools.combinations(labels, size)]


def is_accepted(exercise, answer, scope, expected):
    if isinstance(exercise, Function | Formula):  # the first trial alone rejects most mutants
        changes = {"edge_cases": {}} if isinstance(exercise, Function) else {}
        shortened = replace(exercise, trials=exercise.trials[:1], trial_version=1, **changes)
        (first,) = shortened.observe_reference(answer, scope)
        if not is_undefined([first, expected[0]]) and not COARSE_TOLERANCE.is_match(
            first, expected[0]
        ):
            return False
    outcomes = exercise.observe_reference(answer, scope)
    if isinstance(exercise, Counterexample):
        return exercise.judge_outcomes(outcomes, scope).status == "right"
    return not exercise.find_failed_trials(outcomes, expected)


@pytest.mark.parametrize(("exercise", "data"), list(collect_cases()))
def test_mutants_that_differ_are_rejected(exercise, data):
    scope = exercise.build_scope(copy.deepcopy(data))
    solution = exercise.run_solution(scope)["answer"]
    expected = exercise.observe_reference(solution, scope)
    if isinstance(exercise, Choice):
        assert sum(is_accepted(exercise, c, scope, expected) for c in list_choices(exercise)) == 1
        return
    assert not is_different(exercise, solution, solution, scope)

    survivors, rejected_count = [], 0
    for source in generate_mutants(exercise.solution):
        mutant_scope = dict(scope)
        try:
            mutant = run_snippet(source, mutant_scope)
            mutant = run_snippet(exercise.answer, mutant_scope) if exercise.answer else mutant
        except Exception:  # the student's cell would stop before the check
            continue
        if not is_accepted(exercise, mutant, scope, expected):
            rejected_count += 1
        elif is_different(exercise, mutant, solution, scope):
            survivors.append(source)
    assert survivors == []
    assert rejected_count > 0
