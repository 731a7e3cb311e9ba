"""Static analysis of a code cell: which global names each statement reads, assigns and mutates.

The source is parsed and never executed.
"""

import ast
import functools
import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from .cell_syntax import parse_cell, serialize_syntax


def _split_words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MAX_CELL_LENGTH = 50_000
NODE_CACHE_SIZE = 1024  # without a cache, nested expressions take exponential time
RANDOM_STATE = "<random state>"  # a pseudo-variable for the global random generators

MUTATING_METHODS = _split_words(
    "add append appendleft clear col_del col_swap discard extend fill insert partition pop popitem "
    "popleft put remove resize reverse row_del row_swap setdefault sort update"
)
ARGUMENT_MUTATING_FUNCTIONS = _split_words(
    "at copyto fill_diagonal heapify heappop heappush insort next place put putmask setattr shuffle"
)
ALIASING_METHODS = _split_words(
    "asanyarray asarray atleast_1d atleast_2d diagonal flip get items partial ravel reshape split "
    "squeeze to_numpy transpose values vectorize view"
)
SCALAR_BUILTINS = _split_words("abs bool float int len max min pow range round str sum")
# Reading the result of one of these calls advances it.
ITERATOR_FACTORIES = _split_words(
    "Random RandomState default_rng enumerate filter iter map open reversed zip"
)
DYNAMIC_FUNCTIONS = _split_words("eval exec get_ipython globals locals vars")
OUTPUT_HISTORY_PATTERN = re.compile(r"_{1,3}|_\d+|In|Out")


@dataclass(frozen=True)
class Write:
    name: str
    aliases: frozenset[str] = frozenset()  # names whose objects the new value may share
    is_mutation: bool = False
    is_import: bool = False
    is_iterator: bool = False
    closure: Effects | None = None  # what the value does when it is called


@dataclass
class Effects:
    """The effects of one top-level statement, or of a function's body."""

    syntax_hash: str = ""
    reads: set[str] = field(default_factory=set)
    writes: list[Write] = field(default_factory=list)
    definite_writes: set[str] = field(default_factory=set)
    global_writes: set[str] = field(default_factory=set)  # of a function
    mutates_arguments: bool = False  # of a function
    is_opaque: bool = False  # may read and write any name
    has_star_import: bool = False  # may write any name


def hash_text(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()[:16]


@functools.lru_cache(maxsize=512)
def analyze_cell(source: str) -> tuple[Effects, ...]:
    """Return the effects of each statement in `source`; none if it has a syntax error."""
    try:
        if len(source) <= MAX_CELL_LENGTH:
            return tuple(map(_analyze_statement, parse_cell(source)))
    except RecursionError, MemoryError:
        pass
    return (Effects(hash_text(source), is_opaque=True),)


def find_written_names(source: str) -> set[str]:
    return {write.name for effects in analyze_cell(source) for write in effects.writes}


def _analyze_statement(statement: ast.stmt) -> Effects:
    visitor = _EffectVisitor()
    visitor.visit(statement)
    visitor.effects.syntax_hash = hash_text(serialize_syntax(statement))
    visitor.effects.definite_writes = visitor.defined
    return visitor.effects


@functools.lru_cache(maxsize=NODE_CACHE_SIZE)
def _find_aliases(node: ast.AST | None) -> frozenset[str]:
    """Return the names whose objects the value of expression `node` may share."""
    children: Iterable[ast.AST] = ()
    match node:
        case ast.Name(id=name):
            return frozenset({name})
        case ast.Attribute() | ast.Subscript() | ast.Starred() | ast.NamedExpr():
            children = [node.value]
        case ast.Call(func=ast.Name(id=name)) if name not in SCALAR_BUILTINS:
            children = ast.iter_child_nodes(node)
        case ast.Call(func=ast.Attribute(attr=method)) if method in ALIASING_METHODS:
            children = ast.iter_child_nodes(node)
        case ast.List() | ast.Tuple() | ast.Dict() | ast.IfExp() | ast.BoolOp() | ast.keyword():
            children = ast.iter_child_nodes(node)
        case ast.ListComp(elt=element) | ast.DictComp(value=ast.expr() as element) if _find_aliases(
            element
        ):
            children = [element, *(generator.iter for generator in node.generators)]
    return frozenset().union(*map(_find_aliases, children))


def _get_called_name(node: ast.AST | None) -> str:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


class _EffectVisitor(ast.NodeVisitor):
    """Collects effects in evaluation order. `defined` holds the names assigned on every path."""

    def __init__(self, defined: Iterable[str] = ()) -> None:
        self.effects = Effects()
        self.defined = set(defined)
        self.declared_globals: set[str] = set()

    def read(self, name: str) -> None:
        if name not in self.defined:
            self.effects.reads.add(name)

    def write(self, write: Write) -> None:
        self.effects.writes.append(write)
        self.defined.add(write.name)

    def mutate(self, target: ast.AST, stored_values: Iterable[ast.AST | None] = ()) -> None:
        aliases = frozenset().union(*map(_find_aliases, stored_values))
        for name in sorted(_find_aliases(target)):
            self.read(name)
            self.effects.writes.append(Write(name, aliases, is_mutation=True))

    def assign(self, target: ast.AST, value: ast.AST | None) -> None:
        match target, value:
            case ast.Name(id=name), _:
                is_iterator = (
                    isinstance(value, ast.GeneratorExp)
                    or _get_called_name(value) in ITERATOR_FACTORIES
                )
                closure = _analyze_closures(value) if value else None
                self.write(
                    Write(name, _find_aliases(value), is_iterator=is_iterator, closure=closure)
                )
            case ast.Tuple(elts=items) | ast.List(elts=items), _:
                for item in items:
                    self.assign(item, value)
            case ast.Starred(value=inner), _:
                self.assign(inner, value)
            case _:
                self.generic_visit(target)
                self.mutate(target, [value])

    def visit_branch(self, *nodes: ast.AST) -> set[str]:
        """Visit `nodes`, which may not run. Return the names that are defined if they do."""
        defined_before = set(self.defined)
        for node in nodes:
            self.visit(node)
        defined_after, self.defined = self.defined, defined_before
        return defined_after

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Store):
            self.read(node.id)
            is_dynamic = node.id in DYNAMIC_FUNCTIONS or OUTPUT_HISTORY_PATTERN.fullmatch(node.id)
            self.effects.is_opaque |= bool(is_dynamic) and node.id not in self.defined
        if not isinstance(node.ctx, ast.Load):
            self.write(Write(node.id))

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        self.assign(node.targets[0], node.value)
        for target in node.targets[1:]:
            self.assign(target, node.targets[0])

    def visit_AnnAssign(self, node: ast.AnnAssign | ast.NamedExpr) -> None:
        if node.value:
            self.visit(node.value)
            self.assign(node.target, node.value)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit_AnnAssign(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.visit(node.value)
        self.mutate(node.target)
        if isinstance(node.target, ast.Name):
            self.effects.writes.append(Write(node.target.id, frozenset({node.target.id})))
        else:
            self.generic_visit(node.target)

    def visit_Subscript(self, node: ast.Subscript) -> None:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Del):
            self.mutate(node)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            self.effects.has_star_import |= alias.name == "*"
            self.write(Write(alias.asname or alias.name.partition(".")[0], is_import=True))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self.visit_Import(node)

    def visit_Global(self, node: ast.Global) -> None:
        self.declared_globals.update(node.names)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        header = [node.args] if isinstance(node, ast.FunctionDef) else node.bases
        for child in [*header, *node.decorator_list]:
            self.visit(child)
        closure = _analyze_function(node)
        if isinstance(node, ast.ClassDef):
            self.effects.reads |= closure.reads - self.defined
        self.write(Write(node.name, closure=closure))

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.visit_FunctionDef(node)

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self.visit(node.args)
        self.effects.reads |= _analyze_function(node).reads - self.defined

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        name = _get_called_name(node)
        if name in ARGUMENT_MUTATING_FUNCTIONS and node.args:
            self.mutate(node.args[0])
        for keyword in node.keywords:
            if keyword.arg in ("out", "inplace"):
                self.mutate(keyword.value if keyword.arg == "out" else node.func)
        match node.func:
            case ast.Attribute(value=ast.Name(id="sp" | "sympy"), attr="var"):
                self.effects.is_opaque = True
            case ast.Attribute(value=ast.Name(id="random") | ast.Attribute(attr="random")):
                if name == "seed":
                    self.write(Write(RANDOM_STATE))
                elif name not in ITERATOR_FACTORIES:
                    self.mutate(ast.Name(RANDOM_STATE))
            case ast.Attribute(value=receiver) if name in MUTATING_METHODS:
                self.mutate(receiver, node.args)

    def visit_If(self, node: ast.If) -> None:
        self.visit(node.test)
        self.defined = self.visit_branch(*node.body) & self.visit_branch(*node.orelse)

    def visit_For(self, node: ast.For) -> None:
        self.visit(node.iter)
        defined_before = set(self.defined)
        self.assign(node.target, ast.Starred(node.iter))
        self.visit_branch(*node.body)
        self.defined = defined_before
        self.visit_branch(*node.orelse)

    def visit_While(self, node: ast.While) -> None:
        self.visit(node.test)
        self.visit_branch(*node.body)
        self.visit_branch(*node.orelse)

    def visit_match_case(self, node: ast.match_case) -> None:
        self.visit_branch(*ast.iter_child_nodes(node))

    def visit_MatchAs(self, node: ast.MatchAs) -> None:
        self.generic_visit(node)
        if node.name:
            self.write(Write(node.name))

    def visit_Try(self, node: ast.Try) -> None:
        paths = [self.visit_branch(*node.body, *node.orelse)]
        for handler in node.handlers:
            defined = self.visit_branch(handler)
            if not isinstance(handler.body[-1], ast.Raise):
                paths.append(defined)
        self.defined = set.intersection(*paths)
        for statement in node.finalbody:
            self.visit(statement)

    def visit_ListComp(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> None:
        defined_before = set(self.defined)
        iterables: list[ast.AST] = []
        first_write_index = len(self.effects.writes)
        for generator in node.generators:
            self.visit(generator.iter)
            self.defined |= _find_aliases(generator.target)
            iterables.append(generator.iter)
            self.visit_branch(*generator.ifs)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.comprehension):
                self.visit(child)
        self.defined = defined_before
        if any(write.is_mutation for write in self.effects.writes[first_write_index:]):
            for iterable in iterables:  # the mutated object may be one of its items
                self.mutate(iterable)

    def visit_SetComp(self, node: ast.SetComp) -> None:
        self.visit_ListComp(node)

    def visit_DictComp(self, node: ast.DictComp) -> None:
        self.visit_ListComp(node)

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> None:
        self.visit_ListComp(node)


@functools.lru_cache(maxsize=NODE_CACHE_SIZE)
def _analyze_closures(value: ast.AST) -> Effects | None:
    """Return the global reads that the lambdas or the generator in `value` defer, if any."""
    nodes: list[ast.AST] = [node for node in ast.walk(value) if isinstance(node, ast.Lambda)]
    if isinstance(value, ast.GeneratorExp):
        nodes.append(value)
    visitor = _EffectVisitor()
    for node in nodes:
        visitor.visit(node)
    return visitor.effects if nodes else None


@functools.lru_cache(maxsize=NODE_CACHE_SIZE)
def _analyze_function(node: ast.FunctionDef | ast.ClassDef | ast.Lambda) -> Effects:
    """Return the effects on global names of calling the function that `node` defines."""
    header = [] if isinstance(node, ast.ClassDef) else ast.walk(node.args)
    parameters = {argument.arg for argument in header if isinstance(argument, ast.arg)}
    visitor = _EffectVisitor(parameters)
    for child in node.body if isinstance(node.body, list) else [node.body]:
        visitor.visit(child)
    effects = visitor.effects
    assigned = {write.name for write in effects.writes if not write.is_mutation}
    local_names = (assigned | parameters) - visitor.declared_globals - {RANDOM_STATE}
    effects.reads -= local_names
    effects.global_writes = assigned - local_names

    sources = {name: {name} for name in parameters}  # the outside names that a local may alias
    for write in effects.writes:
        if write.is_mutation:
            targets = sources.get(write.name, {write.name})
            effects.mutates_arguments |= bool(targets & parameters)
            effects.global_writes |= targets - local_names
        else:
            previous = set() if write.name in visitor.defined else sources.get(write.name, set())
            sources[write.name] = previous.union(*(sources.get(a, {a}) for a in write.aliases))
        if write.closure:
            effects.reads |= write.closure.reads - local_names
            effects.global_writes |= write.closure.global_writes - local_names
            effects.mutates_arguments |= write.closure.mutates_arguments
    return effects
