"""Parses a code cell, including IPython's magics, into Python statements."""

import ast
import re
import warnings

MAGIC_PATTERN = re.compile(r"(?:^|=)[ \t]*[%!?/,;]|\?$", re.MULTILINE)
MAX_MAGIC_COUNT = 20  # IPython tokenizes the whole cell once for each magic
WRAPPING_MAGICS = {"capture", "prun", "time"}  # they run their argument once
INERT_MAGICS = {
    "config", "html", "latex", "load_ext", "markdown", "matplotlib", "pinfo", "pinfo2", "pip",
    "precision", "pwd", "who", "whos",
}  # fmt: skip


def parse_cell(source: str) -> list[ast.stmt]:
    """Return the statements of `source`, with IPython's syntax translated to Python."""
    source = source.replace("\r\n", "\n")
    with warnings.catch_warnings(action="ignore"):
        try:
            return _drop_docstrings(ast.parse(source).body)
        except SyntaxError, ValueError:
            pass
        if len(MAGIC_PATTERN.findall(source)) > MAX_MAGIC_COUNT:
            return ast.parse(f"exec({source!r})").body  # a statement with unknown effects
        from IPython.core.inputtransformer2 import TransformerManager

        try:
            statements = ast.parse(TransformerManager().transform_cell(source)).body
        except Exception:  # the transformer's errors on invalid input are not documented
            return []
    return [inner for outer in _drop_docstrings(statements) for inner in _expand_magic(outer)]


def _drop_docstrings(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [node for node in statements if not _is_docstring(node)]


def _is_docstring(node: object) -> bool:
    match node:
        case ast.Expr(value=ast.Constant(value=str())):
            return True
    return False


def _expand_magic(statement: ast.stmt) -> list[ast.stmt]:
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="system"))):
            return []
        case ast.Expr(
            value=ast.Call(
                func=ast.Attribute(attr="run_line_magic" | "run_cell_magic"),
                args=[ast.Constant(value=magic), *_, ast.Constant(value=str(body))],
            )
        ):
            if magic in WRAPPING_MAGICS:
                return parse_cell(body)
            if magic in INERT_MAGICS:
                return []
    return [statement]


def serialize_syntax(node: object) -> str:
    """Return the syntax tree of `node` as text, without positions or docstrings."""
    if isinstance(node, ast.AST):
        children = ",".join(serialize_syntax(value) for _, value in ast.iter_fields(node))
        return f"{type(node).__name__}({children})"
    if isinstance(node, list):
        items = ",".join(serialize_syntax(item) for item in node if not _is_docstring(item))
        return f"[{items}]"
    return hex(node) if type(node) is int else repr(node)  # repr refuses very long integers
