"""A claim and its proof as a lecturer would give them, read from the terms that are checked."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from pacspec.core.facts import Cite, Fact, ForAny, Have, Induction, Suppose
from pacspec.core.ops import Op
from pacspec.core.terms import (
    Alias,
    Revised,
    Role,
    Term,
    apply,
    constant,
    empty_set,
    make,
    substitute,
    subterms,
    successor,
    with_element,
)
from pacspec.core.types import MapType
from pacspec.display.documents import Block, Kind, Math, Part, math
from pacspec.lang.in_full import Line
from pacspec.lang.provable import Provable
from pacspec.lang.show import letter, show
from pacspec.learning.machine import Machine
from pacspec.learning.runs import RunClaim

CHECKED, CITED, TESTED, UNCHECKED = "checked by Z3", "cited", "tested", "not checked"
_RELATIONS = {Op.LE: "≤", Op.EQ: "="}

NOT_SHOWN = "NOT SHOWN"


# The mark of a formula in a claim's proof or, with None, of the whole claim. An induction has two:
# by its predicate, and whether it is the base. An invariant's own has no predicate.
Step = Term | tuple[Term | None, bool] | None
Marks = Callable[[Provable, Step], str]


def heading(text: str) -> Block:
    return Block([text], Kind.HEADING)


def line_blocks(lines: Sequence[Line]) -> list[Block]:
    return [Block([f"{words} ", math(term)] if term else [words]) for words, term in lines]


def learner_blocks(machine: Machine) -> list[Block]:
    return [heading(f"The {machine.name} learner"), *line_blocks(machine.pseudocode())]


def statement_blocks(claim: Provable) -> list[Block]:
    if isinstance(claim, RunClaim):
        when = "In every step: " if claim.of_a_step else "After any examples: "
        return [Block([when, math(claim.body)])]
    statement = claim.statement
    loose = (Op.IMPLIES, Op.FORALL, Op.EXISTS, Op.EVERY, Op.OR)
    givens = _listed([Math("({0})" if g.op in loose else "{0}", (g,)) for g in statement.givens])
    return [
        Block(
            ["If ", *givens, ", then ", math(statement.goal)] if givens else [math(statement.goal)]
        )
    ]


def parameter_blocks(claim: Provable) -> list[Block]:
    if isinstance(claim, RunClaim) or not claim.parameters:
        return []
    kinds = ", ".join(f"{letter(each.payload)}: {each.type}" for each in claim.parameters)
    return [Block([f"For all {kinds}."])]


def definition_blocks(blocks: Sequence[Block]) -> list[Block]:
    """What each name in the formulas stands for."""
    parts = (part for block in blocks for part in (*block.parts, *block.below))
    pending = [term for part in parts if isinstance(part, Math) for term in part.terms]
    named: dict[tuple[str, str], Term] = {}
    seen: set[Term] = set()
    while pending:
        if (term := pending.pop(0)) in seen:
            continue
        seen.add(term)
        is_revised = isinstance(term.payload, Revised)
        pending += term.args[:1] if is_revised else term.args[term.op is Op.NAMED :]
        if isinstance(term.payload, Alias) and not isinstance(term.payload, Role):
            # A name with no arguments may have been given to two things.
            key = term.payload, "" if term.args[1:] else show(term.args[0])
            if key not in named:
                pending.append(term.args[0])
            # The use with the plainest arguments makes the best definition.
            named[key] = min(named.get(key, term), term, key=_bulk)
    return [Block([math(make(Op.EQ, term, term.args[0]))]) for term in named.values()]


def _bulk(named: Term) -> int:
    return sum(1 for _ in subterms(*named.args[1:]))


def _listed(items: Sequence[Part]) -> list[Part]:
    parts: list[Part] = []
    for at, item in enumerate(items):
        parts += [" and " if at == len(items) - 1 else ", ", item] if at else [item]
    return parts


def _subject(claim: Provable) -> str:
    return claim.id.rpartition(".")[0]


@dataclass
class Sketch:
    """Lemmas about the same subject become steps. Others are named, unless they are `opened`."""

    marks: Marks = lambda claim, formula: UNCHECKED
    opened: Callable[[Provable], bool] = lambda lemma: False
    as_proved: Callable[[Provable], Provable] = lambda claim: claim  # with any lemma that was found

    def of(self, claim: Provable) -> list[Block]:
        self._blocks: list[Block] = []
        self._numbers: dict[object, str] = {}
        self._counter, self._prefix = itertools.count(1), ""
        self._last: Term | None = None
        if claim.proof is None:
            return [Block(["It is assumed, and not proved."], mark=CITED)]
        for lemma in self._lemmas_under(claim, claim, {claim}):
            self._lemma(lemma)
        self._proof(claim, 0)
        return self._blocks

    def _lemmas_under(
        self, claim: Provable, top: Provable, seen: set[Provable]
    ) -> Iterator[Provable]:
        for lemma in self.as_proved(claim).lemmas():
            if lemma not in seen:
                seen.add(lemma)
                yield from self._lemmas_under(lemma, top, seen)
                if self.opened(lemma) or (_subject(lemma) == _subject(top) and lemma.proof):
                    yield lemma

    def _add(self, key: object, words: str, formula: Sequence[Part], mark: str, depth: int) -> None:
        number = self._numbers[key] = f"{self._prefix}{next(self._counter)}"
        self._blocks.append(Block([words], Kind.LINE, depth, number, mark, formula))

    def _lemma(self, lemma: Provable) -> None:
        opened = self.opened(lemma) and lemma.proof is not None
        words = [lemma.summary or f"{lemma.id}."]
        if not opened and lemma.proof:
            whys = [] if isinstance(lemma, RunClaim) else list(_whys(lemma.proof))
            words += [_sentence("; ".join(whys))] * bool(whys)
            steps = [
                self._numbers[each]
                for each in self.as_proved(lemma).lemmas()
                if each in self._numbers
            ]
            inductive = isinstance(lemma, RunClaim) and not lemma.of_a_step
            ways = ["induction"] * inductive + _steps(steps)
            words += [f"By {' and '.join(ways)}."] * bool(ways)
        formula = (
            [math(lemma.body)] if isinstance(lemma, RunClaim) else statement_blocks(lemma)[0].parts
        )
        self._add(
            lemma, " ".join(words), formula, self.marks(lemma, None) if lemma.proof else CITED, 0
        )
        if opened:
            with self._within(self._numbers[lemma]):
                self._proof(lemma, 1)

    @contextlib.contextmanager
    def _within(self, number: str) -> Iterator[None]:
        before = self._counter, self._prefix
        self._counter, self._prefix = itertools.count(1), f"{number}."
        yield
        self._counter, self._prefix = before

    def _proof(self, claim: Provable, depth: int) -> None:
        assert claim.proof
        if isinstance(claim, RunClaim):
            self._about_runs(claim, depth)
        else:
            self._fact(claim, claim.proof, depth, is_last=True)

    def _about_runs(self, claim: RunClaim, depth: int) -> None:
        """The checked formulas name the memory by a fold. Here it is h, and h′ after the step."""
        m, mark = claim.machine.run.length, self.marks(claim, None)
        cited = self._why("", [Cite(lemma, (), {}) for lemma in self.as_proved(claim).lemmas()])
        if claim.of_a_step:
            words = f"Write out the update, for any example x with its label y. {cited}"
            self._add(None, words, [math(claim.body)], mark, depth)
            return
        first = substitute(
            _marked(claim, "₀"), {t.memory: t.start for t in claim.tracks} | {m: constant(0)}
        )
        base, step = (self.marks(claim, (None, is_base)) for is_base in (True, False))
        self._add(None, "It holds before any example.", [math(first)], base, depth)
        after = {
            t.memory: make(Op.NAMED, apply(t.step, t.memory, m), payload=Role(_primed(t.memory)))
            for t in claim.tracks
        }
        kept = make(
            Op.IMPLIES, claim.body, substitute(_marked(claim, "′"), after | {m: successor(m)})
        )
        words = f"One more example keeps it, where a prime marks the updated value. {cited}"
        self._add(None, words, [math(kept)], step, depth)
        self._add(None, "So by induction it holds after any examples.", [], mark, depth)

    def _fact(self, claim: Provable, fact: Fact, depth: int, is_last: bool = False) -> None:
        if fact in self._numbers:
            return
        match fact:
            case Have():
                self._facts(claim, fact.reasons, depth)
                only_joins_links = not fact.why and all(isinstance(r, Have) for r in fact.reasons)
                if fact.reasons and only_joins_links and self._ends_chain(fact):
                    self._numbers[fact] = self._numbers[fact.reasons[-1]]
                    return
                words = self._why(fact.why, fact.reasons)
                if is_last and words.startswith("By "):
                    words = f"The claim follows b{words[1:]}"
                self._add(
                    fact,
                    words,
                    [] if is_last else self._link(fact.formula),
                    self.marks(claim, fact.formula),
                    depth,
                )
            case ForAny() | Suppose() if not isinstance(_inside(fact), Cite):
                if isinstance(fact, Suppose):
                    scene: list[Part] = ["Suppose ", math(fact.hypothesis), "."]
                else:
                    scene = ["Take any ", *_listed([math(each) for each in fact.variables]), "."]
                self._blocks.append(Block(scene, depth=depth))
                self._fact(claim, fact.fact, depth + 1)
            case Induction():
                self._induction(claim, fact, depth)

    def _facts(self, claim: Provable, facts: Sequence[Fact], depth: int) -> None:
        for fact in facts:
            self._fact(claim, fact, depth)

    def _ends_chain(self, fact: Have) -> bool:
        last = fact.reasons[-1]
        assert isinstance(last, Have)
        return fact.formula.op in _RELATIONS and fact.formula.args[1:] == last.formula.args[1:]

    def _link(self, formula: Term) -> list[Part]:
        """A link of a chain does not repeat what the one before it ended in."""
        previous, self._last = self._last, formula.args[1] if formula.op in _RELATIONS else None
        if formula.op in _RELATIONS and formula.args[0] is previous and not formula.payload:
            return [Math(f"… {_RELATIONS[formula.op]} {{0}}", formula.args[1:])]
        return [math(formula)]

    def _induction(self, claim: Provable, fact: Induction, depth: int) -> None:
        so_far = fact.variables[0]
        if isinstance(so_far.type, MapType):
            first, following = empty_set(so_far.type.key), with_element(*fact.variables)
        else:
            first, following = constant(0), successor(so_far)
        self._blocks.append(Block(["By induction on ", math(fact.at), "."], depth=depth))
        self._facts(claim, fact.base, depth + 1)
        base, step = apply(fact.predicate, first), apply(fact.predicate, following)
        said = f"The base case. {self._why('', fact.base)}"
        self._add(None, said, [math(base)], self.marks(claim, (fact.predicate, True)), depth + 1)
        self._blocks.append(
            Block(["Suppose ", math(apply(fact.predicate, so_far)), "."], depth=depth + 1)
        )
        self._facts(claim, fact.step, depth + 1)
        said = f"The step. {self._why('', fact.step)}"
        self._add(fact, said, [math(step)], self.marks(claim, (fact.predicate, False)), depth + 1)

    def _why(self, own: str, reasons: Sequence[Fact]) -> str:
        keys = [r.claim if isinstance(r, Cite) else r for r in map(_inside, reasons)]
        steps = list(dict.fromkeys(self._numbers[key] for key in keys if key in self._numbers))
        named = list(
            dict.fromkeys(k for k in keys if isinstance(k, Provable) and k not in self._numbers)
        )
        ways = _steps(steps) + [each.id + " (cited)" * (each.proof is None) for each in named]
        by = f"By {''.join(map(str, _listed(ways))) if ways else 'logic and arithmetic'}"
        if own:
            return f"{_sentence(own)} {by}." if ways else _sentence(own)
        return (
            f"{by}: {named[0].summary}"
            if len(ways) == len(named) == 1 and named[0].summary
            else f"{by}."
        )


def _marked(claim: RunClaim, mark: str) -> Term:
    """The body, with a mark on each name that stands for something that moves with the run."""
    moving = {claim.machine.run.length, *(track.memory for track in claim.tracks)}

    @functools.cache
    def walk(term: Term) -> Term:
        if not term.args or term.free.isdisjoint(moving):
            return term
        if term.op is Op.NAMED and term.payload[:1].isalpha():
            name, bracket, rest = term.payload.partition("(")
            return make(Op.NAMED, *term.args, payload=Role(name + mark + bracket + rest))
        return make(term.op, *map(walk, term.args), payload=term.payload)

    return walk(claim.body)


def _primed(memory: Term) -> str:
    return str(memory.payload).replace("{", "{{").replace("}", "}}") + "′"


def _steps(numbers: Sequence[str]) -> list[str]:
    return [f"step{'s' * (len(numbers) > 1)} {', '.join(numbers)}"] if numbers else []


def _sentence(text: str) -> str:
    first, space, rest = text.partition(" ")
    is_word = first.isalpha() and first.isascii() and (len(first) > 1 or first == "a")
    return (first.capitalize() if is_word else first) + space + rest.rstrip(".") + "."


def _inside(fact: Fact) -> Fact:
    return _inside(fact.fact) if isinstance(fact, ForAny | Suppose) else fact


def _whys(fact: Fact) -> Iterator[str]:
    """The author's own words on the steps of a proof, in order."""
    fact = _inside(fact)
    reasons = (
        fact.reasons if isinstance(fact, Have) else fact.step if isinstance(fact, Induction) else ()
    )
    for reason in reasons:
        yield from _whys(reason)
    if isinstance(fact, Have) and fact.why:
        yield fact.why
