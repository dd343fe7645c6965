"""Terms as mathematics. One walk serves plain text and LaTeX, which differ only in notation."""

import string
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import assert_never

from pacspec.core.ops import Op
from pacspec.core.terms import FALSE, TRUE, Revised, Term, subterms
from pacspec.core.types import BOOL, MapType, MaybeType, Type, is_set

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


class Notation:
    """Plain text."""

    stacks = False  # whether fractions and exponents are set on other lines, and need no brackets

    def words(self, text: str) -> str:
        """A name, a number or some symbols."""
        return text

    def filled(self, template: str, *parts: str) -> str:
        """A template in plain text, around parts that are already in this notation."""
        pieces = string.Formatter().parse(template)
        return "".join(self.words(own) + (parts[int(at)] if at else "") for own, at, _, _ in pieces)

    def shortened(self, text: str) -> str:
        return text[:MAX_LENGTH] + "…"


PLAIN = Notation()


def show(term: Term, notation: Notation = PLAIN) -> str:
    return Printer(notation).text(term, names_in(term))


def names_in(term: Term, first: Iterable[Term] = ()) -> Names:
    """A name of its own for each free variable."""
    names: dict[Term, str] = {}
    for each in first:
        names[each] = unused(each.payload, names.values())
    for each in () if term.free <= names.keys() else subterms(term):
        if each in term.free and each not in names:
            names[each] = unused(each.payload, names.values())
    return names


def letter(name: str) -> str:
    return _GREEK.get(name, name)


def given_names(term: Term) -> set[str]:
    """Those that read like variables, such as the h′ and the y of a step."""
    named = (each for each in subterms(term) if each.op is Op.NAMED)
    return {each.payload.partition("[{")[0] for each in named}


def unused(name: str, taken: Collection[str]) -> str:
    name = letter(name)
    while name in taken:
        name += "′"
    return name


class Printer:
    def __init__(self, notation: Notation) -> None:
        self._notation, self._filled, self._words = notation, notation.filled, notation.words
        self._done: dict[object, Text] = {}

    def text(self, term: Term, names: Names, at_least: int = _BINDER) -> str:
        key = (term, *[names[free] for free in term.free])
        if key not in self._done:
            text, level = self._print(term, names)
            short = text if len(text) <= MAX_LENGTH else self._notation.shortened(text)
            self._done[key] = short, level
        text, level = self._done[key]
        return text if level >= at_least else f"({text})"

    def introduced(self, name: str, type_: Type) -> str:
        """A variable that ranges over a whole type, where it is bound."""
        return self._words(name)

    def type_name(self, type_: Type) -> str:
        return str(type_)

    def empty(self, type_: MapType) -> str:
        return "∅"

    def nothing(self, type_: MaybeType) -> str:
        return "nothing"

    def named(self, term: Term, names: Names) -> str:
        return self._filled(term.payload, *(self.text(arg, names) for arg in term.args[1:]))

    def _binder(self, template: str, function: Term, names: Names, *outside: str) -> str:
        bound, body = function.args
        name = unused(bound.payload, {*map(names.__getitem__, function.free), *given_names(body)})
        inside = self.text(body, {**names, bound: name})
        head = self._words(name) if outside else self.introduced(name, bound.type)
        return self._filled(template, head, inside, *outside)

    def _print(self, term: Term, names: Names) -> Text:
        args, op, filled, stacks = term.args, term.op, self._filled, self._notation.stacks

        def part(index: int, at_least: int = _BINDER) -> str:
            return self.text(args[index], names, at_least)

        match op:
            case Op.VARIABLE:
                return self._words(names[term]), _ATOM
            case Op.CONSTANT:
                return self._constant(term.payload)
            case Op.LAMBDA:
                return self._function(term, names)
            case Op.APPLY if term.type is BOOL:
                return filled("{0} ∈ {1}", part(1, _SUM), part(0, _SUM)), _RELATION
            case Op.APPLY:
                return f"{part(0, _ATOM)}[{part(1)}]", _ATOM
            case Op.RECORD:
                name, fields = term.payload
                inside = ", ".join(f"{self._words(f)}={part(at)}" for at, f in enumerate(fields))
                return f"{self._words(name)}({inside})", _ATOM
            case Op.FIELD:
                return f"{part(0, _ATOM)}.{self._words(term.payload)}", _ATOM
            case Op.NOTHING:
                assert isinstance(term.type, MaybeType)
                return self._words(self.nothing(term.type)), _ATOM
            case Op.SOME:
                return f"{self._words('some')}({part(0)})", _ATOM
            case Op.CASE if args[1] in (TRUE, FALSE):
                template = ("∀" if args[1] is TRUE else "∃") + "{0} ∈ {2}. {1}"
                return self._binder(template, args[2], names, part(0, _SUM)), _BINDER
            case Op.CASE:
                template = "(if {2} = some({0}) then {1} else {3})"
                return self._binder(template, args[2], names, part(0, _SUM), part(1)), _ATOM
            case Op.NAMED if isinstance(term.payload, Revised):
                return self._print(args[0], names)
            case Op.NAMED:
                return self.named(term, names), _ATOM
            case Op.ITE:
                return filled(
                    "if {0} then {1} else {2}", part(0, _OR), part(1, _OR), part(2)
                ), _BINDER
            case Op.NOT:
                return self._negation(args[0], names)
            case Op.COMPLEMENT:
                return filled("¬{0}", part(0, _POWER)), _POWER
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
                return filled(
                    "{0}^{1}", part(0, _ATOM), part(1, _BINDER if stacks else _ATOM)
                ), _POWER
            case Op.CHOOSE:
                return filled("C({0}, {1})", part(0), part(1)), _ATOM
            case Op.TO_REAL | Op.RANK:
                return self._print(args[0], names)
            case Op.FLOOR:
                return filled("⌊{0}⌋", part(0)), _ATOM
            case Op.EXP | Op.LN | Op.FOLD:
                inside = ", ".join(map(part, range(len(args))))
                return f"{self._words(op.name.lower())}({inside})", _ATOM
            case Op.DIV if stacks:
                return filled("{0}/{1}", part(0), part(1)), _POWER
            case Op.SUB if args[0].op is Op.CONSTANT and args[0].payload == 0:
                return filled("−{0}", part(1, _POWER)), _PRODUCT
            case Op.INTERSECTION if args[1].op is Op.COMPLEMENT:
                outside = self.text(args[1].args[0], names, _POWER)
                return filled("{0} ∖ {1}", part(0, _POWER), outside), _SUM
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
            symbol, level = "↔", _IMPLIES
        if term.payload == "mirrored":
            symbol, args = _MIRRORED[symbol], args[::-1]
        leans_left = level >= _SUM and not is_set(term.type)
        parts = [self.text(args[0], names, level if leans_left else level + 1)]
        parts += [self.text(arg, names, level + 1) for arg in args[1:]]
        between = symbol if level == _PRODUCT and leans_left else f" {symbol} "
        return self._words(between).join(parts), level

    def _negation(self, inner: Term, names: Names) -> Text:
        templates = {Op.APPLY: "{1} ∉ {0}", Op.EQ: "{0} ≠ {1}", Op.SUBSET: "{0} ⊈ {1}"}
        if inner.op in templates:
            sides = (self.text(arg, names, _SUM) for arg in inner.args)
            return self._filled(templates[inner.op], *sides), _RELATION
        return self._filled("¬{0}", self.text(inner, names, _POWER)), _POWER

    def _function(self, term: Term, names: Names) -> Text:
        assert isinstance(term.type, MapType)
        body = term.args[1]
        if body.type is not BOOL:
            return self._binder("{0} ↦ {1}", term, names), _BINDER
        if body.op is Op.CONSTANT:
            text = (
                f"all({self.type_name(term.type.key)})" if body.payload else self.empty(term.type)
            )
            return self._words(text), _ATOM
        return self._binder("{{{0} | {1}}}", term, names), _ATOM

    def _constant(self, value: bool | int | Fraction) -> Text:
        text = self._words(str(value).lower().replace("-", "−"))
        return text, _ATOM if value >= 0 and value.denominator == 1 else _PRODUCT
