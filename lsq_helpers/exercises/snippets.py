"""Runs the code snippets of a declaration. A student's text is never passed to this module."""

import ast
import functools
import importlib
import re
from textwrap import dedent
from types import CodeType
from typing import Any

Scope = dict[str, Any]

LIBRARIES = {"np": "numpy", "sp": "sympy", "lsq": "lsq_helpers"}


def dedent_source(source: str) -> str:
    return dedent(source).strip()


@functools.cache
def find_last_expression(snippet: str) -> str:
    """Return the expression for what the last statement of `snippet` defines, assigns or is."""
    statements = ast.parse(dedent_source(snippet)).body
    match statements[-1] if statements else None:
        case ast.FunctionDef(name=name):
            return name
        case ast.Assign(targets=[value, *_]) | ast.Expr(value=value):
            return ast.unparse(value)
    return "None"


@functools.cache
def _compile_snippet(snippet: str) -> tuple[list[str], CodeType, CodeType]:
    """Return the library aliases that `snippet` uses, its statements and its last expression."""
    aliases = [alias for alias in LIBRARIES if re.search(rf"\b{alias}\.", snippet)]
    module = ast.parse(dedent_source(snippet))
    if module.body and isinstance(module.body[-1], ast.Expr):
        module.body.pop()  # evaluated once, as the value
    expression = compile(find_last_expression(snippet), "<declaration>", "eval")
    return aliases, compile(module, "<declaration>", "exec"), expression


def run_snippet(snippet: str, scope: Scope) -> Any:
    """Run `snippet` in `scope` and return its last value. np, sp and lsq are imported on use."""
    aliases, statements, expression = _compile_snippet(snippet)
    for alias in aliases:
        scope[alias] = importlib.import_module(LIBRARIES[alias])
    exec(statements, scope)
    return eval(expression, scope)
