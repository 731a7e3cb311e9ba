"""The state of one practice card: which problem is next, and what each attempt counts as."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from lsq_helpers.exercises import Result, Template

from .practice_log import LOG_FILE_NAME, LogEntry, Outcome, append_entry, read_log

REPEAT_GAP = 2  # the number of other problems shown before a template may return


class PracticeSession:
    """Chooses problems among `templates`, and logs the results in `directory`."""

    def __init__(self, templates: Sequence[tuple[int, Template]], directory: Path) -> None:
        self.templates = {template.name: template for _, template in templates}
        self.lessons_by_name = {template.name: lesson for lesson, template in templates}
        self.directory = directory
        self.entries = read_log(directory)
        self.shown_names: list[str] = []
        self.log_warning = ""
        self.draw_next_problem()

    def find_missed_names(self) -> list[str]:
        """Return the templates whose latest problem was not solved at the first attempt."""
        outcomes = {entry.template: entry.outcome for entry in self.entries}
        return [name for name in self.templates if outcomes.get(name) not in (None, Outcome.SOLVED)]

    def count_solved(self) -> int:
        names = {entry.template for entry in self.entries if entry.outcome != Outcome.MISSED}
        return len(names.intersection(self.templates))

    def draw_next_problem(self) -> None:
        """Choose a missed template if one is due, and otherwise the least practised."""
        recent_names = self.shown_names[-REPEAT_GAP:]
        candidates = [name for name in self.templates if name not in recent_names]
        candidates = candidates or [self.shown_names[-len(self.templates)]]
        missed_names = self.find_missed_names()
        use_counts = Counter([*self.shown_names, *(entry.template for entry in self.entries)])
        random.Random().shuffle(candidates)  # not the global generator, which a student may seed
        name = min(candidates, key=lambda name: (name not in missed_names, use_counts[name]))
        self.shown_names.append(name)
        self.problem = self.templates[name].draw_problem()
        self.is_repeat = name in missed_names
        self.is_missed = False
        self.is_finished = False
        self.hint_count = 0

    def check_answer(self, texts: Sequence[str]) -> Result:
        """Check the text of each answer box. Unreadable text does not count as an attempt."""
        result = self.problem.check(texts[0] if len(texts) == 1 else list(texts))
        if result.verdict.status == "wrong":
            self._record_miss()
        elif result.passed and not self.is_finished:
            self._record_outcome(Outcome.CORRECTED if self.is_missed else Outcome.SOLVED)
            self.is_finished = True
        return result

    def reveal_hint(self) -> None:
        self.hint_count = min(self.hint_count + 1, len(self.problem.hints))

    def reveal_solution(self) -> None:
        self._record_miss()
        self.is_finished = True

    def _record_miss(self) -> None:
        if not self.is_missed and not self.is_finished:
            self._record_outcome(Outcome.MISSED)
            self.is_missed = True

    def _record_outcome(self, outcome: Outcome) -> None:
        entry = LogEntry(self.lessons_by_name[self.problem.name], self.problem.name, outcome)
        self.entries.append(entry)
        try:
            append_entry(self.directory, entry)
        except OSError as error:
            self.log_warning = (
                f"Your results cannot be saved in {LOG_FILE_NAME} ({error.strerror}). "
                "Work in a directory that you can write to."
            )
