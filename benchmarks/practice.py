"""The practice card's response times, from a button's event to the rendered HTML.

No alternative draws these problems, so each time is set against the limit of 100 ms.
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from lsq_helpers.study.practice import select_templates
from lsq_helpers.study.practice_card import PracticeCard
from lsq_helpers.study.practice_session import PracticeSession

from .comparison import Comparison, print_comparisons

LIMIT_SECONDS = 0.1
DRAW_COUNT = 20


def measure_action(card: PracticeCard, action: str, texts: list[str]) -> float:
    event = {"action": action, "texts": texts, "problem_number": card.view_state["problem_number"]}
    start_time = time.perf_counter()
    card.handle_event(event)
    return time.perf_counter() - start_time


def measure_template(card: PracticeCard) -> dict[str, float]:
    """Return the median time of each action, over DRAW_COUNT new problems."""
    times: dict[str, list[float]] = {"next problem": [], "wrong answer": [], "right answer": []}
    for _ in range(DRAW_COUNT):
        times["next problem"].append(measure_action(card, "next", []))
        problem = card.session.problem
        parts = problem.answer if len(problem.labels) > 1 else [problem.answer]
        # An unrecognised answer is the slowest: it is compared with every mistake.
        times["wrong answer"].append(measure_action(card, "check", ["123.25"] * len(parts)))
        times["right answer"].append(measure_action(card, "check", list(map(str, parts))))
        if card.view_state["status"] != "right":
            raise RuntimeError(f"The answer {parts} to {problem.name} was not accepted.")
    return {action: statistics.median(values) for action, values in times.items()}


def run_benchmark() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as directory:
        results = [
            measure_template(PracticeCard(PracticeSession([template], Path(directory)), ""))
            for template in select_templates(None)
        ]
    for action in results[0]:
        slowest = max(result[action] for result in results)
        task = f"practice: {action}, slowest of {len(results)} templates"
        yield Comparison(task, "the 100 ms limit", slowest, LIMIT_SECONDS)


if __name__ == "__main__":
    print_comparisons(run_benchmark())
