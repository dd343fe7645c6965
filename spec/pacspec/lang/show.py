"""Terms as mathematics in plain text."""

from collections.abc import Mapping
from fractions import Fraction
from typing import assert_never

from pacspec.lang.ops import Op
from pacspec.lang.terms import TRUE, Term, subterms
from pacspec.lang.types import BOOL, MapType, is_set

# A shared subterm is printed at each use, so the text could otherwise grow exponentially.
MAX_LENGTH = 4000

_BINDER, _IMPLIES, _OR, _AND, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(9)
_INFIX = {
    Op.IMPLIES: ("→", _IMPLIES),
    Op.OR: ("∨", _OR),
    Op.AND: ("∧", _AND),
    Op.EQ: ("=", _RELATION),
    Op.LE: ("≤", _RELATION),
    Op.LT: ("<", _RELATION),
    Op.SUBSET: ("⊆", _RELATION),
    Op.ADD: ("+", _SUM),
    Op.SUB: ("−", _SUM),
    Op.UNION: ("∪", _SUM),
    Op.INTERSECTION: ("∩", _PRODUCT),
    Op.MUL: ("·", _PRODUCT),
    Op.DIV: ("/", _PRODUCT),
}
_MIRRORED = {"≤": "≥", "<": ">"}
_GREEK = {"epsilon": "ε", "delta": "δ", "omega": "ω"}

Names = Mapping[Term, str]
Text = tuple[str, int]  # with how tightly it binds


def show(term: Term) -> str:
    names: dict[Term, str] = {}
    for each in subterms(term):
        if each in term.free:
            names[each] = _unused(each.payload, names)
    return _Printer().text(term, names)


def letter(name: str) -> str:
    return _GREEK.get(name, name)


def _unused(name: str, names: Names) -> str:
    name = letter(name)
    while name in names.values():
        name += "′"
    return name


class _Printer:
    def __init__(self) -> None:
        self._done: dict[object, Text] = {}

    def text(self, term: Term, names: Names, at_least: int = _BINDER) -> str:
        key = (term, *[names[free] for free in term.free])
        if key not in self._done:
            text, level = self._print(term, names)
            self._done[key] = (text if len(text) <= MAX_LENGTH else text[:MAX_LENGTH] + "…", level)
        text, level = self._done[key]
        return text if level >= at_least else f"({text})"

    def _open(self, function: Term, names: Names) -> tuple[str, Term, Names]:
        """The name for a function's variable, its body, and the names inside it."""
        bound, body = function.args
        name = _unused(bound.payload, {free: names[free] for free in function.free})
        return name, body, {**names, bound: name}

    def _binder(self, template: str, function: Term, names: Names, *outside: str) -> str:
        name, body, inner = self._open(function, names)
        return template.format(name, self.text(body, inner), *outside)

    def _print(self, term: Term, names: Names) -> Text:
        args, op = term.args, term.op

        def part(index: int, at_least: int = _BINDER) -> str:
            return self.text(args[index], names, at_least)

        match op:
            case Op.VARIABLE:
                return names[term], _ATOM
            case Op.CONSTANT:
                return _constant(term.payload)
            case Op.LAMBDA:
                return self._function(term, names)
            case Op.APPLY if term.type is BOOL:
                return f"{part(1, _SUM)} ∈ {part(0, _SUM)}", _RELATION
            case Op.APPLY:
                return f"{part(0, _ATOM)}[{part(1)}]", _ATOM
            case Op.RECORD:
                name, fields = term.payload
                inside = ", ".join(f"{field}={part(index)}" for index, field in enumerate(fields))
                return f"{name}({inside})", _ATOM
            case Op.FIELD:
                return f"{part(0, _ATOM)}.{term.payload}", _ATOM
            case Op.NAMED:
                return term.payload.format(*map(part, range(1, len(args)))), _ATOM
            case Op.ITE:
                return f"if {part(0, _OR)} then {part(1, _OR)} else {part(2)}", _BINDER
            case Op.NOT:
                return self._negation(args[0], names)
            case Op.COMPLEMENT:
                return f"¬{part(0, _POWER)}", _POWER
            case Op.FORALL | Op.EXISTS:
                symbol = "∀" if op is Op.FORALL else "∃"
                return self._binder(symbol + "{0}. {1}", args[0], names), _BINDER
            case Op.EVERY:
                return self._binder("∀{0} < {2}. {1}", args[1], names, part(0, _SUM)), _BINDER
            case Op.TOTAL:
                return self._binder("Σ({0} < {2}: {1})", args[1], names, part(0, _SUM)), _ATOM
            case Op.SUM:
                return self._binder("Σ({0} ∈ {2}: {1})", args[1], names, part(0, _SUM)), _ATOM
            case Op.PROBABILITY:
                return self._binder("P[{0} ~ {2}: {1}]", args[1], names, part(0)), _ATOM
            case Op.EXPECTATION:
                return self._binder("E[{0} ~ {2}: {1}]", args[1], names, part(0)), _ATOM
            case Op.POW | Op.DRAWS:
                return f"{part(0, _ATOM)}^{part(1, _ATOM)}", _POWER
            case Op.CHOOSE:
                return f"C({part(0)}, {part(1)})", _ATOM
            case Op.TO_REAL | Op.RANK:
                return self._print(args[0], names)
            case Op.FLOOR:
                return f"⌊{part(0)}⌋", _ATOM
            case Op.EXP | Op.LN | Op.FOLD:
                return f"{op.name.lower()}({', '.join(map(part, range(len(args))))})", _ATOM
            case Op.SUB if args[0].op is Op.CONSTANT and args[0].payload == 0:
                return f"−{part(1, _POWER)}", _PRODUCT
            case Op.INTERSECTION if args[1].op is Op.COMPLEMENT:
                return f"{part(0, _POWER)} ∖ {self.text(args[1].args[0], names, _POWER)}", _SUM
            case (
                Op.IMPLIES | Op.OR | Op.AND | Op.EQ | Op.LE | Op.LT | Op.SUBSET | Op.ADD | Op.SUB
                | Op.UNION | Op.INTERSECTION | Op.MUL | Op.DIV
            ):  # fmt: skip
                return self._infix(term, names)
            case _:
                assert_never(op)

    def _infix(self, term: Term, names: Names) -> Text:
        symbol, level = _INFIX[term.op]
        args = term.args
        if level <= _AND and term.op is not Op.OR and len(args) == 2 and args[0] is TRUE:
            return self._print(args[1], names)  # membership of the full set, once it is reduced
        if term.op is Op.EQ and args[0].type is BOOL:
            symbol = "↔"
        if term.payload == "mirrored":
            symbol, args = _MIRRORED[symbol], args[::-1]
        leans_left = level >= _SUM and not is_set(term.type)
        parts = [self.text(args[0], names, level if leans_left else level + 1)]
        parts += [self.text(arg, names, level + 1) for arg in args[1:]]
        return (symbol if level == _PRODUCT and leans_left else f" {symbol} ").join(parts), level

    def _negation(self, inner: Term, names: Names) -> Text:
        if inner.op in (Op.APPLY, Op.EQ, Op.SUBSET):
            left, right = (self.text(arg, names, _SUM) for arg in inner.args)
            if inner.op is Op.APPLY:
                return f"{right} ∉ {left}", _RELATION
            return f"{left} {'≠' if inner.op is Op.EQ else '⊈'} {right}", _RELATION
        return f"¬{self.text(inner, names, _POWER)}", _POWER

    def _function(self, term: Term, names: Names) -> Text:
        assert isinstance(term.type, MapType)
        body = term.args[1]
        if body.type is not BOOL:
            return self._binder("{0} ↦ {1}", term, names), _BINDER
        if body.op is Op.CONSTANT:
            return (f"all({term.type.key})" if body.payload else "∅"), _ATOM
        return self._binder("{{{0} | {1}}}", term, names), _ATOM


def _constant(value: bool | int | Fraction) -> Text:
    if isinstance(value, bool):
        return str(value).lower(), _ATOM
    return str(value).replace(
        "-", "−"
    ), _ATOM if value >= 0 and value.denominator == 1 else _PRODUCT
