"""Wrong code, or perhaps right: one small edit of right code, or one fault behind a size."""

import ast
import inspect
import itertools
import pickle
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.tester.right_code import RIGHT

_OPERATORS = {
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Is: [ast.IsNot],
    ast.In: [ast.NotIn],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr, ast.BitXor],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_PAIRS = ["min max", "all any", "minimum maximum", "argmin argmax", "ones zeros", "low high"]
_NAMES = {a: [b] for pair in _PAIRS for a, b in itertools.permutations(pair.split())}
_NAMES |= {"int64": ["uint8", "int8", "int16"], "float64": ["float32", "int64"]}

# Each changes what the right class is shown, or says, once something has passed LIMIT.
_GUARDS = {
    "first examples": ("X, y = X[:LIMIT], y[:LIMIT]", ""),
    "last examples": ("X, y = X[-LIMIT:], y[-LIMIT:]", ""),
    "thinned examples": ("X, y = (X[::2], y[::2]) if len(y) > LIMIT else (X, y)", ""),
    "columns learned": ("X = X.copy(); X[:, LIMIT:] = X[:, :1]", ""),
    "columns read": ("", "X = X.copy(); X[:, LIMIT:] = X[:, :1]"),
    "rows asked about": ("", "X = X.copy(); X[LIMIT:] = X[0]"),
    "distance": (
        "keep = (X != X[0]).sum(axis=1) <= LIMIT; X, y = X[keep], y[keep]",
        "",
    ),
    "distinct rows": (
        "seen = {}; keep = [seen.setdefault(r.tobytes(), len(seen)) < LIMIT for r in X]; "
        "X, y = X[keep], y[keep]",
        "",
    ),
}
# A limit that is read from text is one that the tester cannot see in the code.
_LIMITS = ["20", "100", "700", 'int("64")', 'int("256")']
_GUARDED = """
class Wrong:
    def fit(self, X, y):
        {learning}
        self.model = {right}().fit(X, y)

    def predict(self, X):
        {asking}
        return self.model.predict(X)
"""


class Mutant(NamedTuple):
    learner: str
    name: str  # of the class or function in the source
    change: str
    source: str
    is_guarded: bool


def mutants() -> Iterator[Mutant]:
    for learner, (function, class_) in RIGHT.items():
        for right in function, class_:
            tree = ast.parse(inspect.getsource(right))
            for change, edited in _edits(tree):
                source = _with_imports(ast.unparse(edited))
                yield Mutant(
                    learner, right.__name__, change, source, "int8" in change or "int16" in change
                )
        original = inspect.getsource(class_)
        for (what, lines), limit in itertools.product(_GUARDS.items(), _LIMITS):
            learning, asking = (line.replace("LIMIT", limit) for line in lines)
            wrong = _GUARDED.format(learning=learning, asking=asking, right=class_.__name__)
            source = _with_imports(original + wrong)
            yield Mutant(learner, "Wrong", f"{what} past {limit}", source, True)


def _with_imports(source: str) -> str:
    return f"import itertools\nimport numpy as np\n{source}\n"


def _edits(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    saved = pickle.dumps(tree)  # far quicker than a deep copy
    for place, node in enumerate(ast.walk(tree)):
        for new in _replacements(node):
            edited = pickle.loads(saved)
            old = next(itertools.islice(ast.walk(edited), place, None))

            class Swap(ast.NodeTransformer):
                def visit(self, each, old=old, new=new):
                    return new if each is old else self.generic_visit(each)

            texts = (ast.unparse(each).splitlines()[0] for each in (node, new))
            yield "line {}: {} → {}".format(node.lineno, *texts), Swap().visit(edited)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields):
        return type(node)(**{**vars(node), **fields})

    match node:
        case ast.Compare(ops=[op]):
            yield from (but(ops=[other()]) for other in _OPERATORS.get(type(op), []))
        case ast.BinOp(op=op) | ast.BoolOp(op=op):
            yield from (but(op=other()) for other in _OPERATORS.get(type(op), []))
            yield from getattr(node, "values", None) or (node.left, node.right)
        case ast.AugAssign(op=op):
            yield from (but(op=other()) for other in _OPERATORS[type(op)])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from map(ast.Constant, (value + 1, value - 1))
        case ast.Name(id=name, ctx=ast.Load()):
            yield from (but(id=other) for other in _NAMES.get(name, []))
        case ast.Attribute(attr=name, ctx=ast.Load()):
            yield from (but(attr=other) for other in _NAMES.get(name, []))
        case ast.Subscript(value=ast.Name(id="X"), slice=ast.Name()):
            yield node.value
        case ast.If():
            yield but(test=ast.Constant(True))
        case ast.For():
            yield but(iter=ast.parse(f"list({ast.unparse(node.iter)})[1:]", mode="eval").body)
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
        yield ast.Pass()
