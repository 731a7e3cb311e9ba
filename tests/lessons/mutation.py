"""Generates mutants of a solution: abs, sign, swap, off by one, dropped term and sort."""

import ast
import copy
import itertools
from textwrap import dedent

TEMPLATES = ["abs({})", "-({})", "({}) + 1", "({}) - 1"]


def list_replacements(node):
    """Return the source of each expression that may replace `node`."""
    source = ast.unparse(node)
    replacements = [template.format(source) for template in TEMPLATES]
    if isinstance(node, ast.BinOp):
        replacements += [ast.unparse(node.left), ast.unparse(node.right)]
        replacements.append(ast.unparse(ast.BinOp(node.right, node.op, node.left)))
    if isinstance(node, ast.Name):
        replacements.append(f"np.sort({source})")
    if isinstance(node, ast.Tuple | ast.List):
        replacements = [ast.unparse(type(node)(node.elts[::-1], ast.Load()))]
    return replacements


def find_mutable_nodes(tree):
    """Return the expressions that are values, leaving out callees and modules."""
    excluded = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    kinds = (ast.Name, ast.Constant, ast.BinOp, ast.Call, ast.Subscript, ast.Tuple, ast.List)
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, kinds)
        and node not in excluded
        and not isinstance(getattr(node, "ctx", None), ast.Store)
        and getattr(node, "id", "") not in ("np", "sp", "lsq", "sums")
    ]


class NodeReplacer(ast.NodeTransformer):
    def __init__(self, target, source):
        self.target, self.source = target, source

    def visit(self, node):
        if node is self.target:
            return ast.parse(self.source, mode="eval").body
        return self.generic_visit(node)


def mutate_parameters(tree):
    """Yield a function with two parameters swapped, and with a special case for each ordering."""
    function = tree.body[-1]
    names = [argument.arg for argument in function.args.args]
    statements = [f"if np.min({name}) < 0: return 0" for name in names]
    statements += [f"if np.size({name}) > np.unique({name}).size: return 0" for name in names]
    for name in names:
        statements += [f"{name} = np.sort({name})", f"{name} = abs({name})"]
        statements.append(f"{name} = np.trunc({name})")
    for first, second in itertools.permutations(names, 2):
        statements.append(f"{first}, {second} = {second}, {first}")
        statements.append(f"if np.size({first}) > np.size({second}): return 0")
        statements.append(
            f"if np.ndim({first}) == np.ndim({second}) == 0 and {first} > {second}: return 0"
        )
    for statement in statements:
        mutant = copy.deepcopy(tree)
        mutant.body[-1].body[:0] = ast.parse(statement).body
        yield ast.unparse(mutant)


def generate_mutants(solution):
    """Return the source of every mutant of `solution`."""
    tree = ast.parse(dedent(solution))
    mutants = list(mutate_parameters(tree)) if isinstance(tree.body[-1], ast.FunctionDef) else []
    for node_index, node in enumerate(find_mutable_nodes(tree)):
        for replacement in list_replacements(node):
            mutant = copy.deepcopy(tree)
            target = find_mutable_nodes(mutant)[node_index]
            mutants.append(ast.unparse(NodeReplacer(target, replacement).visit(mutant)))
    return list(dict.fromkeys(mutants))
