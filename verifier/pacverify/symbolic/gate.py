"""The syntax of the subset. A function with any other is refused, even where that is never run."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping

Definition = ast.FunctionDef | ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp

_ALLOWED = (
    *(ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.keyword, ast.Return, ast.Call),
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Import, ast.ImportFrom, ast.alias),
    *(ast.For, ast.If, ast.Break, ast.Continue, ast.Pass, ast.Assert, ast.Raise),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.Name, ast.Constant),
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Attribute, ast.Subscript, ast.Slice, ast.Starred),
    *(*COMPREHENSIONS, ast.comprehension, ast.JoinedStr, ast.FormattedValue),
    *(ast.boolop, ast.operator, ast.unaryop, ast.cmpop, ast.expr_context),
)
_ADVICE: dict[type[ast.AST], str] = {
    ast.While: "`while` is not in the subset: loop with `for`",
    ast.Try: "`try` is not in the subset: test for the case with `if`",
    ast.Delete: "`del` is not in the subset: build what is to be kept",
    ast.Global: "`global` is not in the subset: pass the value in, and return it",
    ast.Nonlocal: "`nonlocal` is not in the subset: return the value",
    ast.NamedExpr: "`:=` is not in the subset: assign on a line of its own",
    ast.Yield: "`yield` is not in the subset: return a list",
    ast.YieldFrom: "`yield` is not in the subset: return a list",
    ast.ClassDef: "a class inside a function is not in the subset: move it out",
}
_INSTEAD = {
    "sort": "use `sorted`, `min` or `max`",
    "insert": "use `append`",
    "index": "loop with `enumerate`",
    "setdefault": "use `get`, or a defaultdict",
    "isinstance": "test for None, or for a mark such as '?'",
    "deepcopy": "copy each part, in a comprehension",
    "super": "call the base class's method by its name",
}


def outside(name: str) -> str:
    """The objection to a function, a class or a method."""
    return f"`{name}` is not in the subset: {_INSTEAD.get(name, 'do its work in a loop')}"


def objections(function: Definition) -> Iterator[tuple[int, str]]:
    """Each with its line."""
    yield from _hidden_names(function)
    line = function.lineno
    for node in ast.walk(function):
        line = getattr(node, "lineno", line)
        match node:
            case ast.Attribute(attr="__init__"):
                pass
            case _ if not isinstance(node, _ALLOWED):
                name = type(node).__name__.lower()
                yield line, _ADVICE.get(type(node), f"`{name}` is not in the subset")
            case ast.FunctionDef(decorator_list=[_, *_]) if node is not function:
                yield line, "a decorator is not in the subset: call the function plainly"
            case ast.FunctionDef(args=a) | ast.Lambda(args=a) if a.vararg or a.kwarg:
                yield line, "*args and **kwargs are not in the subset: name the parameters"
            case (
                ast.Name(id=name)
                | ast.Attribute(attr=name)
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.keyword(arg=str(name))
                | ast.alias(asname=str(name))
            ) if name.startswith("__") and node is not function:
                yield line, f"`{name}` starts with two underscores: rename it"
            case ast.comprehension(is_async=1) | ast.keyword(arg=None):
                yield line, "this form is not in the subset"


def _hidden_names(function: Definition) -> Iterator[tuple[int, str]]:
    """From 3.12, CPython mixes up a comprehension's name with one that is read from further out."""
    captured: set[tuple[str, ast.AST | None]] = set()
    targets: list[tuple[ast.Name, list[ast.AST | None]]] = []

    def walk(node: ast.AST, scopes: Mapping[ast.AST, list[str]]) -> None:
        inside, outside = list(ast.iter_child_nodes(node)), list[ast.AST]()
        if isinstance(node, ast.Name):
            home = next((each for each in reversed([*scopes]) if node.id in scopes[each]), None)
            captured.update([(node.id, home)] * (home is not [None, *scopes][-1]))
        elif isinstance(node, Definition):
            names = [each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)]
            outside, own = [node.args], names + bound_names(node)
            inside.remove(node.args)
        elif isinstance(node, COMPREHENSIONS):
            first, bound = node.generators[0], [each.target for each in node.generators]
            found = [n for each in bound for n in ast.walk(each) if isinstance(n, ast.Name)]
            outside, own = [first.iter], [each.id for each in found]
            inside = [*(each for each in inside if each is not first), *first.ifs]
            around: list[ast.AST | None] = [None, *scopes]
            around = around[:-1] if isinstance(around[-1], Definition) else around
            targets.extend(
                (each, around) for each in found if not isinstance(node, ast.GeneratorExp)
            )
        for each in outside:
            walk(each, scopes)
        for each in inside:
            walk(each, {**scopes, node: own} if outside else scopes)

    walk(function, {})
    for name, homes in targets:
        if any((name.id, each) in captured for each in homes):
            yield name.lineno, f"a comprehension hides `{name.id}`, which is in use: rename one"


def bound_names(function: Definition) -> list[str]:
    """Once for each time that its body binds one. Each is local all through the function."""
    names: list[str] = []
    waiting: list[ast.AST] = [*function.body] if isinstance(function.body, list) else []
    while waiting:
        match node := waiting.pop():
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
                names.append(name)
            case ast.alias(name=name, asname=alias):
                names.append(alias or name.partition(".")[0])
            case _ if not isinstance(node, (ast.Lambda, *COMPREHENSIONS)):
                waiting += ast.iter_child_nodes(node)
    return names


def rebinds(function: Definition, name: str) -> bool:
    """In any way but as `name |= …` does."""
    inner = [each for each in ast.walk(function) if isinstance(each, ast.FunctionDef)]
    in_place = [each.target for each in ast.walk(function) if isinstance(each, ast.AugAssign)]
    own = sum(getattr(each, "id", "") == name for each in in_place if inner == [function])
    return bound_names(function).count(name) > own


def names_in(node: ast.AST, use: type[ast.expr_context]) -> list[str]:
    return [n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]
