"""A student's editing session in a real kernel, and seeded random editing histories.

Run `python -m tests.classroom.editing 1000` for the full sample.
"""

import copy
import random
import sys
import uuid
from collections import Counter
from contextlib import contextmanager

import nbformat
from jupyter_client.manager import start_new_kernel

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout
from lsq_helpers.classroom.grading.parsing import parse_submission
from lsq_helpers.classroom.problems import Data, Problem, Text
from lsq_helpers.classroom.schema import FORMAT_VERSION
from lsq_helpers.exercises import Function, Number
from lsq_helpers.exercises.faults import Fault

TIMEOUT_SECONDS = 180
ASSIGNMENT = Assignment(
    "editing",
    "Editing",
    [
        Text("Find the mean of `data`."),
        Data("data", "data = np.round(random.normal(50, 20, 4), 1)"),
        Problem(Number("average", solution="average = data.mean()", decimals=2), points=1),
        Text("Write a function that doubles."),
        Problem(
            Function("double", solution="def double(x):\n    return 2 * x", trials=["3", "[1, 2]"]),
            points=2,
        ),
    ],
    FORMAT_VERSION,
)
ANSWERS = {
    "average": [
        "average = total / count",
        "average = mean",
        "average = np.mean(values)",
        "average = scale(data.mean())",
        "average = data.mean()",
        "total /= count\naverage = total",
        "average = ...",
        "average = (",
    ],
    "double": [
        "def double(x):\n    return 2 * scale(x)",
        "double = lambda x: (factor + 1) * x",
        "def double(x):\n    return x * count / 2",
        "def double(x):\n    return 2 * x",
    ],
}
# The first variant of each group is correct.
WORKING = [
    [
        "values = list(data)",
        "values = data",
        "values = data[1:]",
        "values = np.asarray(data)",
        "values = data.copy()",
    ],
    [
        "total = sum(values)",
        "total = 0\nfor value in values:\n    total += value",
        "total = sum(values) + 1",
        "total = 5\n1 / 0\ntotal = 6",
        "%time total = sum(values)",
    ],
    ["count = len(values)", "count = 3", "if total > 200:\n    count = 5", "count = undefined"],
    ["mean = total / count", "mean = total / (count - 1)", "mean = values[0]"],
    ["factor = 1", "factor = 2"],
    ["def scale(x):\n    return factor * x", "scale = lambda x: x / factor"],
]
EXTRA_CELLS = [
    "total += 1",
    "count = count - 1",
    "factor = 3",
    "values[0] = 0",
    "values.sort()",
    "values.append(7)",
    "data -= 1",
    "alias = values\nalias[-1] += 2",
    "def shift(x):\n    x[0] += 1\n\nshift(values)",
    "def bump():\n    global factor\n    factor += 1\n\nbump()",
    "stream = iter([1, 2, 3, 4])",
    "factor = next(stream)",
    "del count",
    "for count in range(2):\n    pass",
    "from math import *",
    "exec('mean = 1')",
    "mean = 0",
]
UNRELATED_CELLS = [
    "print(data)",
    "scratch = np.sort(data).sum()",
    "# a note",
    "data.mean()",
    "typo(",
    "unknown_name",
    "import math",
    "for index in range(3):\n    print(index)",
]


@contextmanager
def start_kernel():
    manager, client = start_new_kernel(extra_arguments=["--HistoryManager.enabled=False"])
    try:
        # Frozen objects are skipped by the garbage collection that each reset triggers.
        code = "import gc, sympy, lsq_helpers.classroom.homework; gc.freeze()"
        client.execute_interactive(code, silent=True, timeout=TIMEOUT_SECONDS)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


class Session:
    """A notebook and its kernel. `restart` clears the namespace and the history."""

    def __init__(self, client, answers=None, working=(), student_id="s001"):
        self.client = client
        answers = {name: variants[0] for name, variants in ANSWERS.items()} | (answers or {})
        self.notebook = fill_handout(build_handout(ASSIGNMENT), ASSIGNMENT, student_id, answers)
        self.answer_cells = {name: self.find_cell(f'record("{name}"') for name in ANSWERS}
        self.working = [self.insert_cell(source) for source in working]
        self.restart()

    @property
    def code_cells(self):
        return [cell for cell in self.notebook.cells if cell.cell_type == "code"]

    def find_cell(self, text):
        return [cell for cell in self.notebook.cells if text in cell.source][-1]

    def insert_cell(self, source, offset=0):
        """Insert a cell `offset` positions after the one above the first answer."""
        cell = nbformat.v4.new_code_cell(source, id=uuid.uuid4().hex[:8])
        index = self.notebook.cells.index(self.answer_cells["average"])
        self.notebook.cells.insert(index + offset, cell)
        return cell

    def restart(self):
        code = "get_ipython().reset()"
        self.client.execute_interactive(code, silent=True, timeout=TIMEOUT_SECONDS)

    def run(self, *cells):
        for cell in cells:
            content = {"code": cell.source, "silent": False, "stop_on_error": False}
            request = self.client.session.msg(
                "execute_request", content, metadata={"cellId": cell.id}
            )
            self.client.shell_channel.send(request)
            cell.outputs = []
            while True:
                message = self.client.get_iopub_msg(timeout=TIMEOUT_SECONDS)
                if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                    continue
                if message["msg_type"] == "display_data":
                    cell.outputs.append(nbformat.v4.output_from_msg(message))
                if message["content"].get("execution_state") == "idle":
                    break
            reply = self.client.get_shell_msg(timeout=TIMEOUT_SECONDS)
            cell.execution_count = reply["content"].get("execution_count")

    def run_all(self):
        self.run(*self.code_cells)

    def read_answers(self):
        content = nbformat.v4.writes(self.notebook).encode()
        return parse_submission(content, "a.ipynb", ASSIGNMENT).answers

    def rerun_copy(self):
        """Return the answers of a copy of the notebook after Restart and Run All."""
        session = copy.copy(self)
        session.notebook = copy.deepcopy(self.notebook)
        session.restart()
        session.run_all()
        return session.read_answers()


def apply_random_edit(session, generator):
    own_cells = [cell for cell in session.code_cells if "homework" not in cell.source]
    own_cells = [cell for cell in own_cells if "STUDENT_ID" not in cell.source]
    action = generator.choice(["edit", "edit", "answer", "insert", "delete", "move", "run", "id"])
    cell = generator.choice(own_cells or session.code_cells[-1:])
    if action == "edit":
        index = generator.randrange(len(WORKING))
        cell = session.working[index]
        original_source, cell.source = cell.source, generator.choice(WORKING[index])
        if cell in session.notebook.cells and generator.random() < 0.3:  # try it, then undo it
            session.run(cell, *session.answer_cells.values())
            cell.source = original_source
    elif action == "answer":
        name, cell = generator.choice(list(session.answer_cells.items()))
        cell.source = f'{generator.choice(ANSWERS[name])}\nhomework.record("{name}", {name})'
    elif action == "insert":
        cell = session.insert_cell(generator.choice(EXTRA_CELLS), generator.choice([0, 0, 1]))
    elif action in ("delete", "move") and own_cells:
        session.notebook.cells.remove(cell)
        if action == "move":
            index = generator.randrange(5, len(session.notebook.cells))
            session.notebook.cells.insert(index, cell)
    elif action == "id":
        session.code_cells[0].source = f'STUDENT_ID = "s00{generator.randrange(3)}"'
        session.run(*session.code_cells[:3])
    if cell in session.notebook.cells and generator.random() < 0.8:
        session.run(cell)
    follow_up = generator.random()
    if follow_up < 0.5:
        session.run(*session.answer_cells.values())
    elif follow_up < 0.7:
        session.run_all()


def add_harmless_edits(session, generator):
    for cell in generator.sample(session.code_cells, 3):
        cell.source = f"# first try\n{cell.source}  # checked\n"
    for source in generator.sample(UNRELATED_CELLS, 2):
        cell = session.insert_cell(source)
        if generator.random() < 0.5:
            session.run(cell)


def format_comparable_outcomes(answer):
    # The text of an error can name a line number, which a comment changes.
    return repr(
        [item.kind if isinstance(item, Fault) else item for item in answer.recorded_outcomes]
    )


def check_history(client, seed):
    """Assert the grading rule on one random history, and return counts of its answers."""
    generator = random.Random(seed)
    answers = {name: generator.choice(variants[:4]) for name, variants in ANSWERS.items()}
    session = Session(client, answers, [variants[0] for variants in WORKING])
    session.run_all()
    for _ in range(generator.randint(1, 6)):
        apply_random_edit(session, generator)
    if generator.random() < 0.1:
        for cell in session.code_cells:
            cell.execution_count = None
    before_edits = session.read_answers()
    uses_dynamic_code = any("exec(" in cell.source for cell in session.code_cells)
    if not uses_dynamic_code:
        add_harmless_edits(session, generator)
    actual, expected = session.read_answers(), session.rerun_copy()

    counts = Counter(answers=len(actual))
    for name, answer in actual.items():
        assert expected[name].review_reason in (None, "misplaced"), (seed, name)
        assert answer.review_reason == before_edits[name].review_reason, (seed, name)
        expected_outcomes = format_comparable_outcomes(expected[name])
        if answer.review_reason:
            counts["held"] += 1
            is_different = format_comparable_outcomes(answer) != expected_outcomes
            counts["held with a value that a rerun changes"] += is_different
        else:
            assert format_comparable_outcomes(answer) == expected_outcomes, (seed, name)
    return counts


if __name__ == "__main__":
    totals = Counter()
    with start_kernel() as kernel_client:
        for history_seed in range(int(sys.argv[1])):
            try:
                totals += check_history(kernel_client, history_seed)
            except AssertionError as error:
                totals["failed histories"] += 1
                print("Failed:", error, flush=True)
            if history_seed % 100 == 99:
                print(history_seed + 1, dict(totals), flush=True)
    sys.exit(bool(totals["failed histories"]))
