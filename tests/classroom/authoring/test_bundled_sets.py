"""The four bundled sets, each checked against an independent solution."""

import copy
import itertools
import math
import re

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, signal, stats

from lsq_helpers.classroom.authoring.handout import build_handout, build_key
from lsq_helpers.classroom.authoring.sets import locate_set, read_set
from lsq_helpers.classroom.authoring.validation import validate_problem
from lsq_helpers.classroom.example import fill_handout, run_notebook, write_attempt
from lsq_helpers.classroom.grading.scoring import judge_outcomes
from lsq_helpers.classroom.grading.statuses import Status
from lsq_helpers.classroom.problems import Text, Written
from lsq_helpers.exercises import Counterexample, Formula, Number
from lsq_helpers.exercises.snippets import dedent_source, run_snippet
from tests.classroom.solving import grade_notebook

SETS = {set_name: read_set(locate_set(set_name)) for set_name in "1234"}
PROBLEMS = {p.name: (assignment, p) for assignment in SETS.values() for p in assignment.problems}
STUDENT_IDS = [f"s{number:03}" for number in range(1, 301)]


def run_solution(name, student_id="s001"):
    assignment, problem = PROBLEMS[name]
    return problem.exercise.run_solution(
        problem.exercise.build_scope(assignment.generate_data(student_id))
    )


def is_correct(name, answer, student_id="s001"):
    assignment, problem = PROBLEMS[name]
    data = assignment.generate_data(student_id)
    outcomes = problem.exercise.observe_answer(answer, problem.exercise.build_scope(data))
    return judge_outcomes(problem, outcomes, data).status == "right"


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.slow
def test_problem_has_distinct_mistakes_and_few_passing_copies_for_300_ids(name):
    assignment, problem = PROBLEMS[name]
    samples = [assignment.generate_data(student_id) for student_id in STUDENT_IDS]
    assert validate_problem(problem, samples).warnings == []
    if isinstance(problem.exercise, Counterexample):
        copy_results = [
            is_correct(name, run_solution(name, author_id)["answer"], copier_id)
            for author_id, copier_id in itertools.pairwise(STUDENT_IDS)
        ]
        assert np.mean(copy_results) < 0.05


@pytest.mark.parametrize("set_name", SETS)
def test_each_numerical_problem_states_its_rounding(set_name):
    statement = ""
    for item in SETS[set_name].items:
        if isinstance(item, Text):
            statement = " ".join(item.markdown.split())
        elif isinstance(exercise := getattr(item, "exercise", None), Number):
            assert exercise.rounding and exercise.rounding in statement, exercise.name


@pytest.mark.parametrize("set_name", SETS)
def test_handout_contains_no_private_text(set_name):
    def strip_punctuation(text):
        return "".join(char for char in text.replace("\\n", "") if char.isalnum())

    notebook = build_handout(SETS[set_name])
    public_text = strip_punctuation("".join(cell.source for cell in notebook.cells))
    for part in SETS[set_name].parts:
        if isinstance(part, Written):
            private_texts = part.solution.split("\n\n")
        else:
            exercise = part.exercise
            lines = [
                line
                for line in exercise.solution.splitlines()
                if not re.search("def |import ", line)
            ]
            private_texts = [*lines, exercise.explanation, *exercise.mistakes.values()]
            if isinstance(exercise, Counterexample):
                private_texts += exercise.conditions
        stripped_texts = [strip_punctuation(text) for text in private_texts]
        assert [text for text in stripped_texts if len(text) > 12 and text in public_text] == []


@pytest.mark.parametrize("set_name", SETS)
@pytest.mark.slow
def test_handout_records_solutions_and_mistakes_and_key_runs(set_name, shell):
    assignment = SETS[set_name]
    for mistake_index in (None, 0):
        answers = {
            problem.name: write_attempt(problem, mistake_index) for problem in assignment.problems
        }
        notebook = run_notebook(
            fill_handout(build_handout(assignment), assignment, "s7", answers), shell
        )
        grades = grade_notebook(notebook, assignment)
        for problem in assignment.problems:
            messages = list(problem.exercise.mistakes.values()) if mistake_index == 0 else []
            grade = grades[problem.name]
            assert grade.mistake == (dedent_source(messages[0]) if messages else "")
            assert (grade.points < problem.points) == bool(messages)
    for cell in build_key(assignment).cells:
        assert cell.cell_type == "markdown" or shell.run_cell(cell.source).success


@pytest.mark.parametrize("set_name", SETS)
@pytest.mark.slow
def test_second_run_and_comments_hold_no_answer(set_name, shell):
    assignment = SETS[set_name]
    answers = {problem.name: write_attempt(problem) for problem in assignment.problems}
    notebook = fill_handout(build_handout(assignment), assignment, "s7", answers)
    cell_count = len(notebook.cells)
    notebook.cells += copy.deepcopy(notebook.cells)
    notebook.cells = run_notebook(notebook, shell).cells[cell_count:]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source += "\n# checked"
    statuses = {grade.status for grade in grade_notebook(notebook, assignment).values()}
    assert statuses == {Status.CORRECT}


# Each solution, against the problem solved another way.


def solve_least_squares(model, initial_values):
    return optimize.least_squares(model, initial_values, xtol=1e-15, ftol=1e-15, gtol=1e-15).x


def test_set_1_solutions_match_independent_methods():
    scope = run_solution("spread")
    assert is_correct(
        "spread", (scope["timings"].mean(), scope["timings"].std(), scope["answer"][2])
    )
    scope = run_solution("correction")
    others = scope["count"] - 1
    mean = (scope["count"] * scope["old_mean"] - scope["entered"]) / others
    squares = scope["count"] * scope["old_variance"] - (scope["entered"] - scope["old_mean"]) ** 2
    spread = math.sqrt(squares / others - (mean - scope["old_mean"]) ** 2)
    rest = mean + spread * stats.zscore(np.arange(others))
    assert np.var([*rest, scope["entered"]]) == pytest.approx(scope["old_variance"])
    assert is_correct(
        "correction", (np.mean([*rest, scope["shown"]]), np.var([*rest, scope["shown"]]))
    )
    scope = run_solution("pooling")
    lists = scope["first_class"], scope["second_class"]
    summaries = [value for x in lists for value in (len(x), x.mean(), x.var())]
    assert scope["answer"](*summaries) == pytest.approx(np.concatenate(lists).var())
    r = np.array([1, 4, -2, 5])
    values = {"E": r @ r, "N": 4, "rbar": 2, "c": 3}
    raised, lowest = (formula.subs(values) for formula in run_solution("sliding")["answer"])
    assert (raised, lowest) == (((r - 3) ** 2).sum(), int(4 * r.var()))


def test_set_2_solutions_match_independent_methods():
    scope = run_solution("gauge")
    a, b = np.polyfit(scope["pressure"], scope["output"], 1)
    assert is_correct("gauge", (25 * scope["pressure"].var(), a, b, np.roots([a, b - 30])[0]))
    scope = run_solution("erratum")
    before, after = ([3, 1, 4, 1, 5, last] for last in (9, 9 + scope["shortfall"]))
    change = np.polyfit(scope["positions"], after, 1) - np.polyfit(scope["positions"], before, 1)
    assert is_correct("erratum", change)
    scope = run_solution("taxed")
    a, b, n = sp.Symbol("a"), sp.Symbol("b"), scope["n"]
    E = sp.Sum((scope["y"][n] - a * scope["x"][n] - b) ** 2, (n, 1, 2)).doit() + scope["k"] * a**2
    best = sp.solve([E.diff(a), E.diff(b)], [a, b])[a]
    assert sp.cancel(best - scope["answer"].subs(scope["N"], 2).doit()) == 0

    def fit_with_indicator_columns(x1, y1, x2, y2):
        A = [[x, 1, 0] for x in x1] + [[x, 0, 1] for x in x2]
        return np.linalg.lstsq(A, [*y1, *y2])[0]

    assert is_correct("two_runs", fit_with_indicator_columns)
    determinant = run_solution("two_places")["answer"].subs({"N": 5, "m": 2, "p": 1, "q": 8})
    assert float(determinant) == pytest.approx(25 * np.var([1, 1, 8, 8, 8]))


def test_set_3_solutions_match_independent_methods():
    scope = run_solution("thermometer")
    fit = stats.linregress(scope["temperature"], scope["resistance"])
    s = np.std(scope["resistance"] - fit.slope * scope["temperature"], ddof=2)
    assert is_correct("thermometer", (s, fit.stderr, fit.intercept_stderr))
    scope = run_solution("interval")
    assert is_correct(
        "interval",
        stats.t.interval(0.99, scope["count"] - 2, scope["estimate"], scope["standard_error"]),
    )
    endpoint_variance, ratio = (
        f.subs({"sigma": 2, "h": 3, "N": 5}) for f in run_solution("lazy_slope")["answer"]
    )
    weights = np.polyfit(3 * np.arange(1, 6), np.eye(5), 1)[0]
    assert (endpoint_variance, float(endpoint_variance / ratio)) == (
        sp.Rational(8, 144),
        pytest.approx(4 * weights @ weights),
    )
    # Leaving out each of (0, 0), (1, 0), (2, 3) gives the slopes 3, 3/2 and 0.
    assert run_solution("jackknife")["answer"]([0, 1, 2], [0, 0, 3]) == pytest.approx(math.sqrt(3))
    for student_id in STUDENT_IDS[:30]:
        scope = run_solution("ohm", student_id)
        rows = np.column_stack([scope["current"], np.eye(6), -np.eye(6)])
        best = optimize.linprog([0] + [1] * 12, A_eq=rows, b_eq=scope["voltage"])
        assert is_correct("ohm", (best.x[0], best.fun), student_id)


def test_set_4_solutions_match_independent_methods():
    scope = run_solution("glider")
    a, b = solve_least_squares(
        lambda c: c[0] * scope["speed"] ** 2 + c[1] / scope["speed"] ** 2 - scope["drag"], [1, 1]
    )
    best = optimize.minimize_scalar(lambda v: a * v**2 + b / v**2, bounds=(1, 9)).x
    assert is_correct("glider", (a, b, best))
    scope = run_solution("seam")
    east, north = scope["east"] - 500, scope["north"] - 400
    p, q, depth = solve_least_squares(
        lambda c: c[0] * east + c[1] * north + c[2] - scope["depth"], [0, 0, 0]
    )
    assert is_correct("seam", (depth, math.degrees(math.acos(1 / math.hypot(p, q, 1)))))
    x, y = np.array([-3, -1, 0, 1, 3]), np.array([2, 7, 1, 8, 2])
    sums = {"N": 5, "S2": 20, "S4": 164, "T0": y.sum(), "T1": x @ y, "T2": x**2 @ y}
    coefficients = [float(formula.subs(sums)) for formula in run_solution("symmetric")["answer"]]
    assert coefficients == pytest.approx(np.polyfit(x, y, 2))
    assert is_correct("smoothing", lambda y: signal.savgol_filter(y, 5, 2)[2:-2])
    period = run_solution("nights")["period"]
    assert is_correct("nights", [2, 2 + period / 2, 2 + period, 2 + 3 * period])
    assert not is_correct("nights", period * np.arange(4)) and not is_correct(
        "nights", [0, 1, 2, 3]
    )


def test_formula_trials_differ_between_students():
    assignment, problem = PROBLEMS["taxed"]
    assert isinstance(problem.exercise, Formula)
    scopes = [
        problem.exercise.build_scope(assignment.generate_data(student_id))
        for student_id in STUDENT_IDS[:2]
    ]
    first, second = (problem.exercise.observe_answer(run_snippet("k + x[1]", s), s) for s in scopes)
    assert first != second
