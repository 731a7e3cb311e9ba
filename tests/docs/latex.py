"""Evaluate the subset of LaTeX that the formula sheet uses, so that tests check the printed text.

Symbols with a subscript n are one-dimensional arrays. Matrices and column vectors are
two-dimensional, and their product is the matrix product.
"""

import re

import numpy as np

SYNTAX = [r"\dfrac", r"\sqrt", r"\sum", r"\lvert", r"\rvert", r"^{\mathsf T}", "^{-1}", "^2"]
TERM_ENDS = {"+", "-", ")", "}", r"\rvert", None}


def evaluate_latex(text, symbols):
    names = sorted([*symbols, *SYNTAX], key=len, reverse=True)
    tokens = re.findall("|".join([*map(re.escape, names), r"\d+", r"\S"]), text)
    parser = Parser(tokens, symbols)
    value = parser.parse_sum()
    assert parser.peek_token() is None, f"unparsed: {parser.tokens}"
    return value


class Parser:
    def __init__(self, tokens, symbols):
        self.tokens, self.symbols = tokens, symbols

    def peek_token(self):
        return self.tokens[0] if self.tokens else None

    def parse_sum(self):
        value = self.parse_product()
        while self.peek_token() in ("+", "-"):
            sign = 1 if self.tokens.pop(0) == "+" else -1
            value = value + sign * self.parse_product()
        return value

    def parse_product(self):
        value = self.parse_power()
        while self.peek_token() not in TERM_ENDS:
            factor = self.parse_power()
            value = value @ factor if np.ndim(value) == np.ndim(factor) == 2 else value * factor
        return value

    def parse_power(self):
        value = self.parse_atom()
        operations = {"^2": np.square, "^{-1}": np.linalg.inv, r"^{\mathsf T}": np.transpose}
        while self.peek_token() in operations:
            value = operations[self.tokens.pop(0)](value)
        return value

    def parse_atom(self):
        token = self.tokens.pop(0)
        match token:
            case "(" | "{" | r"\lvert":
                value = self.parse_sum()
                assert self.tokens.pop(0) == {"(": ")", "{": "}", r"\lvert": r"\rvert"}[token]
                return abs(value) if token == r"\lvert" else value
            case r"\dfrac":
                return self.parse_atom() / self.parse_atom()
            case r"\sqrt":
                return np.sqrt(self.parse_atom())
            case r"\sum":
                return np.sum(self.parse_product())
        return int(token) if token.isdigit() else self.symbols[token]
