"""Find the global names that a cell reads and assigns. The source is parsed, never run."""

import ast
import re
import warnings
from typing import NamedTuple


class GlobalNames(NamedTuple):
    read: set[str]
    assigned: set[str]


def find_global_names(source: str) -> GlobalNames:
    """Return the names that `source` reads, and those that it assigns in the global scope."""
    names = GlobalNames(set(), set())
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(re.sub(r"(?m)^[%!].*", "", source))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return names

    pending: list[tuple[ast.AST, set[str]]] = [(module, set())]
    while pending:
        node, local_names = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not local_names:
            names.assigned.add(node.name)
        if isinstance(node, ast.FunctionDef | ast.Lambda) or hasattr(node, "generators"):
            local_names = local_names | find_bound_names(node)
        if isinstance(node, ast.Name) and node.id not in local_names:
            (names.read if isinstance(node.ctx, ast.Load) else names.assigned).add(node.id)
        elif isinstance(node, ast.alias):
            names.assigned.update({node.asname or node.name.partition(".")[0]} - local_names)
        pending += [(child, local_names) for child in ast.iter_child_nodes(node)]
    return names


def find_bound_names(scope: ast.AST) -> set[str]:
    """Return the parameters and local variables of a function or comprehension."""
    nodes = list(ast.walk(scope))
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return parameters | {node.id for node in variables if isinstance(node.ctx, ast.Store)}
