"""The symbolic replay, checked against Python's own execution of the same cells."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers.classroom.dataflow import (
    Execution,
    ExecutionStatus,
    ReplayLimitError,
    find_divergence,
    select_dependencies,
)

SETUP = "import random\nrandom.seed(0)\na, b, k = [3, 1], [2], 1\ndef f(x):\n    return x"
ANSWER = "answer = repr((f(k), a))"
CELLS = [
    "a = [5, 4]",
    "a = b",
    "b = a",
    "b = c = [0]\nc.append(k)",
    "b = [a]",
    "b[0][0] = 7",
    "b.sort()",
    "b += [k]",
    "k += 1",
    "k = len(b)",
    "k = 2\nraise ValueError\nk = 3",
    "if len(b) > 1:\n    k = 4",
    "for k in b[1:]:\n    pass",
    "for row in [b]:\n    row.append(1)",
    "[row.append(2) for row in [b]]",
    "try:\n    k = b[1]\nexcept IndexError:\n    pass",
    "f = lambda x: x * len(b)",
    "def g(x):\n    x.append(0)",
    "def g(x):\n    global k\n    k = 9",
    "def g(x):\n    y = x\n    y[0] = 8",
    "g(b)",
    "items = iter(range(9))",
    "k = sum(items)",
    "k = random.randrange(99)",
    "del k",
    "exec('k = 6')",
]
cell_lists = st.lists(st.sampled_from(CELLS), max_size=5)


def execute_cells(sources):
    namespace, executions = {}, []
    for source in sources:
        status = ExecutionStatus.ERROR
        with suppress(Exception):
            exec(source, namespace)
            status = ExecutionStatus.OK
        executions.append(Execution(source, status))
    return namespace.get("answer"), executions


@settings(max_examples=500, derandomize=True, deadline=None)
@given(cell_lists, cell_lists, cell_lists)
def test_histories_without_divergence_compute_the_same_answer(common, executed, saved):
    actual, executions = execute_cells([SETUP, *common, *executed, ANSWER])
    saved_sources = [SETUP, *common, *saved, ANSWER]
    if find_divergence(select_dependencies(executions), saved_sources) is None:
        assert actual == execute_cells(saved_sources)[0]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(cell_lists)
def test_dependencies_match_the_history_that_they_came_from(cells):
    sources = [SETUP, *cells, ANSWER]
    _, executions = execute_cells(sources)
    commented_sources = [f"# checked\n{source}" for source in sources]
    assert find_divergence(select_dependencies(executions), commented_sources) is None


def test_interrupted_execution_never_matches():
    executions = [Execution("k = 1", ExecutionStatus.INTERRUPTED), Execution("answer = k")]
    assert find_divergence(executions, ["k = 1", "answer = k"]).saved_indices == [0, 1]


@pytest.mark.parametrize("template", ["[{} for item in a]", "(lambda: (b := {}))"])
def test_deeply_nested_expression_is_analyzed(template):
    expression = "a"
    for _ in range(40):
        expression = template.format(expression)
    executions = [Execution("a = [1]"), Execution(f"answer = {expression}")]
    assert select_dependencies(executions) == executions


def test_replay_refuses_quadratic_input():
    sources = [f"a{index + 1} = [a{index}]" for index in range(2000)]
    with pytest.raises(ReplayLimitError):
        find_divergence([Execution("answer = 1")], sources)
