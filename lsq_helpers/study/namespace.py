"""Keep a lesson's variables apart from a student's, in the kernel's one namespace.

A student's new names are ordinary globals. For the names that the lesson's own cells assign, a
student's cell gets copies, and the lesson's next cell gets the originals back.
"""

import builtins
import copy
from collections.abc import Collection
from contextlib import suppress
from types import ModuleType
from typing import Any

import numpy as np

Variables = dict[str, Any]

MISSING = object()
IPYTHON_NAMES = {"In", "Out", "exit", "quit", "open", "get_ipython", "_oh", "_ih", "_dh"}


def copy_value(value: Any, copies: dict[int, Any]) -> Any:
    """Copy the mutable data in `value`. `copies` maps `id(original)` to its copy.

    Unlike `copy.deepcopy`, this shares modules, plots, widgets and SymPy expressions.
    """
    if id(value) in copies:
        return copies[id(value)]
    copies[id(value)] = result = value  # the entry ends the recursion on a cycle
    module_name = type(value).__module__
    if type(value) in (list, tuple):
        result = type(value)(copy_value(item, copies) for item in value)
    elif type(value) is dict:
        result = {key: copy_value(item, copies) for key, item in value.items()}
    elif isinstance(value, np.ndarray | np.random.RandomState | set):
        result = copy.copy(value)
    elif module_name.startswith(("pandas", "sympy.matrices.dense")) and hasattr(value, "copy"):
        result = value.copy()
    elif module_name.startswith("lsq_helpers") and not hasattr(value, "_repr_mimebundle_"):
        with suppress(TypeError):  # an object that cannot be copied, or has no __dict__
            result = copy.copy(value)
            vars(result).update(copy_value(dict(vars(value)), copies))
    copies[id(value)] = result
    copies[-id(value)] = value  # keeps `value` alive, so that its id is not reused
    return result


class LibraryState:
    """The attributes of the lesson's modules and NumPy's settings, at one moment."""

    def __init__(self, variables: Variables) -> None:
        modules = [value for value in variables.values() if isinstance(value, ModuleType)]
        self.attributes = [(vars(module), dict(vars(module))) for module in modules]
        self.print_options = np.get_printoptions()
        self.error_handling = np.geterr()

    def restore_values(self) -> None:
        for current, saved in self.attributes:
            for name in current.keys() - saved.keys():
                if not isinstance(current[name], ModuleType):  # an import adds a submodule
                    del current[name]
            current.update(saved)
        np.set_printoptions(**self.print_options)
        np.seterr(**self.error_handling)


class Namespace:
    """Switches `user_globals` between the lesson's values and the student's."""

    def __init__(self, user_globals: Variables) -> None:
        self.user_globals = user_globals
        self.ipython_variables = {
            name: value for name, value in user_globals.items() if name in IPYTHON_NAMES
        }
        self.lesson_variables: Variables = {}
        # Set while the student's values are in `user_globals`.
        self.library_state: LibraryState | None = None
        self.globals_before_cell: Variables = {}
        # What scratch cells did to the lesson's names, until an exercise takes it as its working.
        self.scratch_variables: Variables = {}
        self.working_by_exercise: dict[str, Variables] = {}
        self.student_assigned_names: set[str] = set()
        self.reverted_names: set[str] = set()
        self.finish_lesson_cell(())

    def start_lesson_cell(self) -> None:
        self.scratch_variables = {}
        self._restore_lesson_variables()
        self.globals_before_cell = dict(self.user_globals)

    def finish_lesson_cell(self, assigned_names: Collection[str]) -> None:
        for name in self._get_changed_names() | set(assigned_names):
            self.lesson_variables.pop(name, None)
            if name in self.user_globals and name not in IPYTHON_NAMES and name[0] != "_":
                self.lesson_variables[name] = self.user_globals[name]
            self.reverted_names.discard(name)
            for working in self.working_by_exercise.values():
                working.pop(name, None)

    def start_scratch_cell(self, copy_values: bool = True) -> None:
        if self.library_state is None and copy_values:
            self._copy_lesson_variables()
        elif self.library_state is None:
            self.library_state = LibraryState(self.lesson_variables)
        self.globals_before_cell = dict(self.user_globals)

    def finish_scratch_cell(self, mentioned_names: Collection[str]) -> None:
        self._record_student_assignments()
        # A name that is only mentioned may have been changed in place, as by `y[3] = 0`.
        for name in self._get_changed_names() | set(mentioned_names):
            if self._is_reserved(name) and name in self.user_globals:
                self.scratch_variables[name] = self.user_globals[name]
        self.globals_before_cell = {}  # so that `del` frees a value

    def start_exercise_cell(self, exercise_name: str, provided_names: Collection[str]) -> None:
        """Give the cell its own working, but the lesson's values for `provided_names`."""
        working = self.working_by_exercise.setdefault(exercise_name, {})
        working.update(self.scratch_variables)
        self.scratch_variables = {}
        for name in self.lesson_variables.keys() & provided_names:
            working.pop(name, None)
        self._apply_working(working)

    def finish_exercise_cell(self, exercise_name: str) -> None:
        self._record_student_assignments()
        self._apply_working(self.working_by_exercise[exercise_name])

    def _apply_working(self, working: Variables) -> None:
        self._restore_lesson_variables()
        self._copy_lesson_variables()
        self.user_globals.update(working)
        # These two sets drive the note that a cell read the lesson's value, not the student's.
        self.student_assigned_names = self.reverted_names & working.keys()
        self.reverted_names -= working.keys()
        self.globals_before_cell = dict(self.user_globals)

    def _record_student_assignments(self) -> None:
        names = set(filter(self._is_reserved, self._get_changed_names()))
        self.student_assigned_names |= names
        self.reverted_names -= names

    def _copy_lesson_variables(self) -> None:
        self.library_state = LibraryState(self.lesson_variables)
        self.user_globals.update(copy_value(self.lesson_variables, {}))

    def _restore_lesson_variables(self) -> None:
        if self.library_state is None:
            return
        self.library_state.restore_values()
        self.library_state = None
        for name in list(filter(self._is_reserved, self.user_globals)):
            del self.user_globals[name]
        self.user_globals.update(self.ipython_variables | self.lesson_variables)
        self.reverted_names |= self.student_assigned_names
        self.student_assigned_names = set()

    def _is_reserved(self, name: str) -> bool:
        """Return whether the lesson's own cells can depend on `name`."""
        return name in self.lesson_variables or (name in vars(builtins) and name[0] != "_")

    def _get_changed_names(self) -> set[str]:
        before, after = self.globals_before_cell, self.user_globals
        names = before.keys() | after.keys()
        return {name for name in names if before.get(name, MISSING) is not after.get(name, MISSING)}
