"""Runs a student's code with a timeout and a list of forbidden routines.

The browser's kernel has no threads, signals or subprocesses, so both use interpreter hooks.
"""

import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

import numpy as np

TIMEOUT_SECONDS = 4.0
UNWIND_SECONDS = 0.05  # lets `finally` blocks and context managers run after a timeout
MONITORING_TOOL_ID = 4  # not one of those reserved for debuggers, coverage tools and profilers


class AnswerTimeout(BaseException):
    """Not an Exception, so that `except Exception` in a student's loop cannot swallow it."""


@contextmanager
def suppress_numeric_warnings() -> Iterator[None]:
    """Edge cases divide by zero on purpose, and the verdict explains it better than a warning."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def is_downloading_library() -> bool:
    """Return whether the site's import hook is on the call stack."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    return any(frame.f_globals.get("__name__") == "lsq_import_hook" for frame in frames)


def call_with_timeout(function: Callable[..., Any], *arguments: Any) -> Any:
    """Return `function(*arguments)`, or raise AnswerTimeout after TIMEOUT_SECONDS.

    The clock is read at every loop iteration and function call. A single operation in compiled
    code cannot be interrupted.
    """
    monitoring = sys.monitoring
    if monitoring.get_tool(MONITORING_TOOL_ID):  # a nested call: the outer timeout applies
        return function(*arguments)
    thread_id = threading.get_ident()
    module_count = len(sys.modules)
    deadline = time.monotonic() + TIMEOUT_SECONDS
    unwind_deadline = 0.0

    def check_deadline(*_: object) -> None:
        nonlocal module_count, deadline, unwind_deadline
        now = time.monotonic()
        # A first import can take many seconds in the browser, which downloads the library.
        if len(sys.modules) > module_count or (now > deadline and is_downloading_library()):
            module_count = len(sys.modules)
            deadline = now + TIMEOUT_SECONDS
        if now > deadline and threading.get_ident() == thread_id:
            unwind_deadline = now + UNWIND_SECONDS
            raise AnswerTimeout

    def check_deadline_on_call(*_: object) -> None:
        if not unwind_deadline or time.monotonic() > unwind_deadline:
            check_deadline()

    events = monitoring.events
    monitoring.use_tool_id(MONITORING_TOOL_ID, "lsq_helpers")
    try:
        monitoring.register_callback(MONITORING_TOOL_ID, events.JUMP, check_deadline)
        monitoring.register_callback(MONITORING_TOOL_ID, events.PY_START, check_deadline_on_call)
        monitoring.set_events(MONITORING_TOOL_ID, events.JUMP | events.PY_START)
        return function(*arguments)
    finally:
        monitoring.set_events(MONITORING_TOOL_ID, 0)
        monitoring.free_tool_id(MONITORING_TOOL_ID)


def find_forbidden_call(function: Callable[[], object], forbidden: Sequence[str]) -> str:
    """Call `function`, and return the first routine in `forbidden` that ran, or "".

    A routine is named "package.function". Watching the calls finds it under any alias.
    """
    called: list[str] = []

    def record_call(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            package = str(frame.f_globals.get("__name__")).partition(".")[0]
            name = f"{package}.{frame.f_code.co_name}"
            if name in forbidden and not called:
                called.append(name)

    previous_profiler = sys.getprofile()
    sys.setprofile(record_call)
    try:
        function()
    finally:
        sys.setprofile(previous_profiler)
    return called[0] if called else ""
