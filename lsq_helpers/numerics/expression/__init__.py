"""Arithmetic typed by a user. The text is parsed into a tree, and is never run as code."""

from .parser import parse_expression
from .tree import Expression

__all__ = ["Expression", "parse_expression"]
