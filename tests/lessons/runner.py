"""Run a lesson once, with destructive student code between its cells, for all tests to share.

Every exercise is answered with an error, a placeholder, its solution and then destructive code.
A destructive scratch cell precedes each of the lesson's own cells.
"""

import contextlib
import functools
import tempfile
from dataclasses import dataclass, field

from tests.lessons.cells import RELEASED_PATHS, fill_solution, get_exercise, read_code_cells
from tests.study.kernel import start_kernel

REBIND_ALL = """
for name in [name for name in {names} if name in globals()]:
    globals()[name] = 20
sum = max = min = abs = len = range = print = zip = 20
"""
DELETE_ALL = """
for name in {names}:
    globals().pop(name, None)
"""
MUTATE_ALL = """
import numpy, pandas, sympy
numpy.set_printoptions(precision=1, sign="+")
if 'np' in {names}:
    np.pi = lsq.fit_line = None
def mutate(value):
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            mutate(item)
    if isinstance(value, dict | list):
        value.clear()
    elif isinstance(value, numpy.ndarray) and value.flags.writeable:
        value.fill(0)
    elif isinstance(value, pandas.Series | pandas.DataFrame):
        value.drop(value.index[1:], inplace=True)
    elif isinstance(value, sympy.Matrix):
        value.fill(0)
    elif isinstance(value, numpy.random.RandomState):
        value.rand()
    elif hasattr(value, "standard_errors"):
        mutate(getattr(value, "residuals", value.standard_errors))
for name in {names}:
    mutate(globals().get(name))
"""
FAILURES = ["answer = (1 +", "1 / 0", "raise SystemExit", "raise KeyboardInterrupt", "  x\n y"]


@dataclass
class LessonRun:
    lesson_replies: list = field(default_factory=list)  # (cell, reply)
    exercise_replies: list = field(default_factory=list)  # (exercise, {answer kind: reply})
    destructive_replies: list = field(default_factory=list)
    variables: dict = field(default_factory=dict)


@functools.cache
def run_lesson(path):
    run = LessonRun()
    # Released lessons run as nbclient runs them, with no cell IDs.
    has_cell_ids = path not in RELEASED_PATHS
    with (
        tempfile.TemporaryDirectory() as directory,
        contextlib.chdir(directory),
        start_kernel() as kernel,
    ):
        user_globals = kernel.shell.user_ns
        run_scratch = kernel.run_scratch if has_cell_ids else kernel.run
        lesson_names = set()
        for index, cell in enumerate(read_code_cells(path)):
            cell_id = cell.id if has_cell_ids else None
            names = sorted(name for name in lesson_names if not name.startswith("_"))
            sources = [code.format(names=names) for code in (MUTATE_ALL, DELETE_ALL, REBIND_ALL)]
            exercise = get_exercise(cell)
            if exercise is None:
                if "lsq" in names:
                    run.destructive_replies.append(run_scratch(sources[index % len(sources)]))
                names_before = set(user_globals)
                run.lesson_replies.append((cell, kernel.run(cell.source, cell_id)))
                lesson_names |= set(user_globals) - names_before
                continue

            answers = {
                "error": f"{FAILURES[index % len(FAILURES)]}\n{cell.source}",
                "placeholder": cell.source,
                "solution": fill_solution(cell),
            }
            replies = {kind: kernel.run(source, cell_id) for kind, source in answers.items()}
            run.exercise_replies.append((exercise, replies))
            for source in sources:
                run.destructive_replies.append(kernel.run(f"{source}\n{cell.source}", cell_id))
    run.variables = kernel.shell.lsq_session.namespace.lesson_variables
    return run
