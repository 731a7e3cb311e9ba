"""Inspects a student's function, whose source text may be unavailable."""

import dis
import inspect
from types import CodeType
from typing import Any


def find_global_variables(function: object) -> set[str]:
    """Return the global variables that `function` reads, other than modules and functions."""
    if not inspect.isfunction(function):
        return set()
    namespace = function.__globals__
    names = _find_loaded_globals(function.__code__) & set(namespace)
    return {name for name in names if not hasattr(namespace[name], "__name__")}


def _find_loaded_globals(code: CodeType) -> set[str]:
    names = {argument for opname, argument in _list_instructions(code) if opname == "LOAD_GLOBAL"}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _find_loaded_globals(constant)
    return names


def is_unimplemented(function: object) -> bool:
    """Return whether `function` still contains a `...` placeholder or has an empty body."""
    code = getattr(function, "__code__", None)
    if code is None:
        return False
    instructions = _list_instructions(code)
    for opname, argument in instructions:
        constants = argument if isinstance(argument, tuple) else (argument,)
        if "CONST" in opname and constants and all(constant is ... for constant in constants):
            return True
    # Opcodes change between Python releases, so the running compiler supplies the reference.
    return instructions == _list_instructions((lambda: None).__code__)


def _list_instructions(code: CodeType) -> list[tuple[str, Any]]:
    instructions = dis.get_instructions(code)
    return [(item.opname, item.argval) for item in instructions if item.opname != "NOP"]
