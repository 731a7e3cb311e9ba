"""A recursive-descent parser for arithmetic, as it is written in Python or on paper."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, NoReturn

from .operations import FUNCTION_ALIASES, FUNCTIONS
from .tree import Expression

MAX_TEXT_LENGTH = 2000
MAX_TOKEN_COUNT = 250  # this and MAX_DEPTH keep recursion within Python's limit
MAX_DEPTH = 40

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_FROM_SUPERSCRIPT = str.maketrans(_SUPERSCRIPTS + "⁻", "0123456789-")
_SYMBOL_ALIASES = {"**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "−": "-", "–": "-"}
_WORD_CHARACTER = rf"[^\W{_SUPERSCRIPTS}π¼-¾⅐-⅞]"
_TOKEN_PATTERNS = {
    "number": r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?",
    "superscript": rf"⁻?[{_SUPERSCRIPTS}]+",
    "word": rf"[π√]|(?:(?:np|numpy|math|sp|sympy)\.)?{_WORD_CHARACTER}+",
    "symbol": r"\*\*|\S",
}


class _Token(NamedTuple):
    kind: str  # "number", "constant", "name", "function", "symbol" or "end"
    text: str


def parse_expression(
    text: str, names: Iterable[str] | None = None, parameter_name: str = "model"
) -> Expression:
    """Parse arithmetic, or raise a ValueError that names the cause.

    Parameters
    ----------
    text : str
        Powers may be written `**`, `^` or as superscripts, and products as `2x` or `3(x + 1)`.
        `log` and `ln` are natural logarithms. `e` is Euler's number when raised to a power.
    names : iterable of str, optional
        The only variables allowed. They may contain any characters, and `ax` is then read as a
        product of `a` and `x`. By default, any word is a variable.
    parameter_name : str
        What error messages call the text.

    Examples
    --------
    >>> expression = parse_expression("a x² + 3(x - 1)")
    >>> expression.names, float(expression.evaluate({"a": 1, "x": 2}))
    (('a', 'x'), 7.0)
    """
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f'{parameter_name} must be a formula such as "2*x", but it is {text!r}.')
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(f"{parameter_name} has over {MAX_TEXT_LENGTH} characters. Shorten it.")
    return _parse_text(text, None if names is None else tuple(names), parameter_name)


@lru_cache(maxsize=256)
def _parse_text(text: str, names: tuple[str, ...] | None, parameter_name: str) -> Expression:
    return _Parser(text, names, parameter_name).parse_all()


class _Parser:
    def __init__(self, text: str, names: tuple[str, ...] | None, parameter_name: str) -> None:
        self.text, self.parameter_name = text, parameter_name
        self.names = None if names is None else sorted(filter(None, names), key=len, reverse=True)
        self.tokens = [*self._iterate_tokens(), _Token("end", "")]
        self.index = self.depth = 0
        if len(self.tokens) > MAX_TOKEN_COUNT:
            self._raise_error(f"it has over {MAX_TOKEN_COUNT} numbers and symbols. Shorten it")

    def parse_all(self) -> Expression:
        expression = self._parse_sum()
        if self.tokens[self.index].kind != "end":
            self._reject_token()
        return expression

    def _parse_sum(self) -> Expression:
        result = self._parse_product()
        while operator := self._accept_symbol("+-"):
            result = Expression("operator", operator, (result, self._parse_product()))
        return result

    def _parse_product(self) -> Expression:
        result, previous_operator = self._parse_signed(), "*"
        while True:
            operator = self._accept_symbol("*/")
            if not operator and not self._is_at_implicit_factor():
                return result
            if not operator and previous_operator == "/":
                self._raise_error("a/bc is ambiguous. Write a/(b*c) or (a/b)*c")
            previous_operator = operator or "*"
            result = Expression("operator", previous_operator, (result, self._parse_signed()))

    def _parse_signed(self) -> Expression:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            self._raise_error(f"it is nested over {MAX_DEPTH} deep. Simplify it")
        sign = self._accept_symbol("+-")
        result = self._parse_signed() if sign else self._parse_power()
        self.depth -= 1
        return Expression("negative", "-", (result,)) if sign == "-" else result

    def _parse_power(self) -> Expression:
        base = self._parse_atom()
        if not self._accept_symbol("^"):
            return base
        is_parenthesized = self.tokens[self.index] == ("symbol", "(")
        exponent = self._parse_signed()
        is_euler = base == Expression("name", "e") and "e" not in (self.names or ())
        is_exponential = is_euler or base.kind == "number" or bool(exponent.names)
        if is_exponential and not is_parenthesized:
            is_divided = is_euler and self.tokens[self.index] == ("symbol", "/")
            if is_divided or self._is_at_implicit_factor():
                self._raise_error("the end of an exponent is ambiguous. Put it in parentheses")
        if is_euler:
            return Expression("function", "exp", (exponent,))
        return Expression("operator", "^", (base, exponent))

    def _parse_atom(self) -> Expression:
        if self._accept_symbol("("):
            result = self._parse_sum()
            if self.tokens[self.index].kind == "end":
                self._raise_error("a parenthesis is not closed. Add the missing )")
            if not self._accept_symbol(")"):
                self._reject_token()
            return result
        kind, text = self.tokens[self.index]
        if kind in ("symbol", "end"):
            self._reject_token()
        self.index += 1
        following = self.tokens[self.index]
        if kind == "function":
            label = FUNCTION_ALIASES.get(text, text)
            if following == ("symbol", "("):
                return Expression("function", label, (self._parse_atom(),))
            if text != "√" or following.kind == "function":
                self._raise_error(f"{text} needs parentheses. Write {text}(...)")
            return Expression("function", label, (self._parse_atom(),))
        if kind == "name" and self.names is None:
            self._require_no_hidden_product(text, following)
        is_euler = (
            self.names is not None and (kind, text) == ("name", "e") and "e" not in self.names
        )
        if is_euler and following != ("symbol", "^"):  # _parse_power handles a power of e
            return Expression("constant", "e")
        return Expression(kind, text)

    def _require_no_hidden_product(self, name: str, following: _Token) -> None:
        """Reject a word such as `Ae` in `Ae^x`, or `Aexp` or `expp` before a parenthesis."""
        if following == ("symbol", "^") and re.fullmatch(r"\w[\d_]*e", name):
            self._raise_error(f"{name} is ambiguous. Write {name[:-1]}*e^(...) or ({name})^(...)")
        is_single_letter = re.fullmatch(r"\w[\d_]*", name)
        if following == ("symbol", "(") and not is_single_letter:
            self._raise_error(
                f"{name} is not a function. Write * for each product, and choose functions from "
                f"{', '.join(FUNCTIONS)}"
            )

    def _accept_symbol(self, symbols: str) -> str:
        """Consume and return the next token if it is one of `symbols`, or else return ""."""
        kind, text = self.tokens[self.index]
        if kind != "symbol" or text not in symbols:
            return ""
        self.index += 1
        return text

    def _is_at_implicit_factor(self) -> bool:
        token = self.tokens[self.index]
        return token.kind in ("name", "constant", "function") or token == ("symbol", "(")

    def _iterate_tokens(self) -> Iterable[_Token]:
        # Names that are not plain words, such as "time (s)", have to be matched first.
        phrases = [name for name in self.names or () if not _is_word_or_number(name)]
        patterns = {"name": "|".join(map(re.escape, phrases)) or "(?!)"} | _TOKEN_PATTERNS
        pattern = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items())
        for match in re.finditer(pattern, self.text):
            kind, text = str(match.lastgroup), match[0]
            if kind == "word":
                yield from self._tokenize_word(text.rpartition(".")[2])
            elif kind == "superscript":
                exponent = text.translate(_FROM_SUPERSCRIPT)
                yield from (_Token("symbol", symbol) for symbol in "^(" + "-" * ("-" in exponent))
                yield from (_Token("number", exponent.lstrip("-")), _Token("symbol", ")"))
            elif kind == "number" and not math.isfinite(float(text)):
                self._raise_error(f"{text} is too large for floating point. Change the units")
            else:
                yield _Token(kind, _SYMBOL_ALIASES.get(text, text))

    def _tokenize_word(self, word: str) -> list[_Token]:
        if self.names is not None and word in self.names:
            return [_Token("name", word)]
        if word in FUNCTIONS or word in FUNCTION_ALIASES:
            return [_Token("function", word)]
        if word in ("pi", "π"):
            return [_Token("constant", "pi")]
        if self.names is None or word == "e":
            return [_Token("name", word)]
        factors = re.findall("|".join(map(re.escape, [*self.names, "pi"])), word)
        if "".join(factors) != word:
            self._raise_error(f"{word!r} is unknown. Use {', '.join(sorted(self.names))}")
        return [token for factor in factors for token in self._tokenize_word(factor)]

    def _reject_token(self) -> NoReturn:
        kind, text = self.tokens[self.index]
        if kind == "end":
            self._raise_error("it ends with an operator. Complete it")
        if kind == "number":
            self._raise_error(f"an operator is missing before {text}. Write * for a product")
        remedy = "Write decimals with a point" if text == "," else "Use only + - * / ^ and ( )"
        self._raise_error(f"{text!r} is not expected there. {remedy}")

    def _raise_error(self, problem: str) -> NoReturn:
        raise ValueError(f"Cannot read {self.parameter_name} {self.text!r:.200}: {problem}.")


def _is_word_or_number(name: str) -> bool:
    is_word = re.fullmatch(rf"(?!\d){_WORD_CHARACTER}+", name)
    return bool(is_word or re.fullmatch(_TOKEN_PATTERNS["number"], name))
