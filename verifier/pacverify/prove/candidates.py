"""Guesses at the lemma that an induction lacks, made from the learner's own terms.

Each guess is written as Python and then traced, so the code that is shown is what was proved.
"""

from __future__ import annotations

import itertools
import keyword
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import pacspec
from pacspec.core.ops import Op
from pacspec.core.terms import Term, subterms
from pacspec.core.types import BOOL, INT, REAL, MapType, MaybeType, RecordType, Sort, Type, is_set
from pacspec.lang.claims import claims_near
from pacspec.lang.value import term_of, wrap
from pacspec.learning.runs import RunClaim

MOST_CANDIDATES = 600
_MOST_CONSTANTS = 4
_BOUND = ("s", "x", "y", "k", "v")  # the variables of the guesses


class Candidate(NamedTuple):
    source: str  # an expression in the state `s`, or the name of another claim
    is_claim: bool = False


class _Atom(NamedTuple):
    source: str
    type: Type


def learner_name(claim: RunClaim) -> str:
    """What the claim's file calls its learner."""
    names = (name for name, value in claim.namespace.items() if value is claim.learner)
    return next((name for name in names if name not in _BOUND), "learner")


def _parameters(claim: RunClaim) -> dict[str, Term]:
    """By what the claim's file calls them."""
    values = ((name, value) for name, value in claim.namespace.items() if name not in _BOUND)
    terms = ((name, term_of(value)) for name, value in values if isinstance(value, pacspec.Value))
    return {name: term for name, term in terms if term in claim.machine.problem.parameters}


def candidates_for(claim: RunClaim) -> dict[Term, Candidate]:
    """The likeliest come first: the file's other invariants, and then the shortest guesses."""
    if claim.learner is None:
        return {}
    found = {
        other.body: Candidate(other.id.rpartition(".")[2], is_claim=True)
        for other in claims_near(claim)
        if isinstance(other, RunClaim)
        and other.machine is claim.machine
        and not (other.of_a_step or other.beside or other.body is claim.body)
    }
    state: pacspec.State[pacspec.Value] = pacspec.State(claim.machine)
    names = {**vars(pacspec), "Fraction": Fraction, learner_name(claim): claim.learner, "s": state}
    names |= {s.name: type(s.name, (pacspec.Value,), {"_type": s}) for s in claim.machine.sorts}
    names |= {name: wrap(each) for name, each in _parameters(claim).items()}
    for source in sorted(dict.fromkeys(_sources(claim)), key=len)[:MOST_CANDIDATES]:
        try:
            body = term_of(eval(source, names))  # every name in it is an identifier
        except pacspec.SpecError:  # two sorts that share a name, say
            continue
        found[state._for_every_choice(body)] = Candidate(source)
    return found


def _sources(claim: RunClaim) -> Iterator[str]:
    machine, fold = claim.machine, claim.machine.algorithm.fold
    label = f"{learner_name(claim)}.{'label' if machine.answers_with_concepts else 'predict'}"
    memory = "s.h" if machine.algorithm.remembers_only_its_hypothesis else "s.memory"
    own = [*(_parts(memory, fold.start.type) if fold else ()), _Atom("s.count", INT)]
    own += [atom for name, each in _parameters(claim).items() for atom in _parts(name, each.type)]
    own += [] if machine.problem.noisy else _parts("s.target", machine.problem.concept)
    own += [_Atom(f"s.total(lambda x, y: ite(y, {n}))", REAL) for n in ("1, 0", "0, 1")]
    terms = subterms(*((fold.start, fold.update) if fold else ()), claim.body)
    numbers = {0} | {t.payload for t in terms if t.op is Op.CONSTANT and t.type is not BOOL}
    constants = [
        str(n) if n == int(n) else f'Fraction("{n}")'
        for n in sorted(numbers, key=abs)[:_MOST_CONSTANTS]
    ]
    guards = [sign + atom.source for atom in own if atom.type is BOOL for sign in ("", "~")]
    for fact in _facts(own, constants):
        yield fact
        yield from (f"implies({guard}, {fact})" for guard in guards)
    yield f"s.every(lambda x, y: {label}(s.h, x) == y)"
    example = _parts("x", machine.problem.example)
    seen = [f"{label}(s.h, x)", f"~{label}(s.h, x)"]
    seen += [fact for pair in itertools.product(example, own) for fact in _between(*pair)]
    for fact, sign in itertools.product(seen, ("y", "~y")):
        yield f"s.every(lambda x, y: implies({sign}, {fact}))"


def _parts(source: str, type_: Type) -> list[_Atom]:
    if not isinstance(type_, RecordType):
        return [_Atom(source, type_)]
    fields = zip(type_.names, type_.fields, strict=True)
    return [
        atom for name, kind in fields if _is_name(name) for atom in _parts(f"{source}.{name}", kind)
    ]


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _facts(atoms: list[_Atom], constants: list[str]) -> Iterator[str]:
    for atom in atoms:
        yield from _alone(atom, constants)
    for a, b in itertools.combinations(atoms, 2):
        yield from _between(a, b)
    numbers = [atom.source for atom in atoms if atom.type in (INT, REAL)]
    for whole in numbers:
        for one, other in itertools.combinations([n for n in numbers if n != whole], 2):
            yield f"{whole} == {one} + {other}"


def _alone(atom: _Atom, constants: list[str]) -> Iterator[str]:
    a, type_ = atom
    if type_ is BOOL:
        yield from (a, f"~{a}")
    elif type_ in (INT, REAL):
        yield from (f"{a} {sign} {n}" for n in constants for sign in ("<=", ">="))
    elif is_set(type_):
        yield from (f"{a} == {a} - {a}", f"{a} == {a} | ~{a}")
    elif entries := _entry(atom):
        yield from _for_each_key(atom, (f for e in entries for f in _alone(e, constants)))


def _between(first: _Atom, second: _Atom) -> Iterator[str]:
    (a, one), (b, other) = first, second
    if {one, other} <= {INT, REAL} or (one == other and isinstance(one, Sort) and one.ordered):
        yield from (f"{a} <= {b}", f"{b} <= {a}")
    elif one == other and is_set(one):
        yield from (f"{a} <= {b}", f"{b} <= {a}", f"{a} <= ~{b}", f"~{a} <= {b}")
    elif isinstance(one, MaybeType) and not isinstance(other, MaybeType):
        for fact in _between(_Atom("v", one.value), second):
            yield from (f"{a}.{way}(lambda v: {fact})" for way in ("every", "some"))
    elif isinstance(other, MaybeType) and not isinstance(one, MaybeType):
        yield from _between(second, first)
    elif one == other and not isinstance(one, MapType):
        yield from (f"{a} == {b}", f"{a} != {b}")
    elif one == MapType(other, BOOL):
        yield from (f"{a}.has({b})", f"~{a}.has({b})")
    elif other == MapType(one, BOOL):
        yield from _between(second, first)
    elif isinstance(one, MapType) and isinstance(other, MapType) and one.key == other.key:
        pairs = itertools.product(_entry(first), _entry(second))
        yield from _for_each_key(first, (fact for pair in pairs for fact in _between(*pair)))


def _entry(atom: _Atom) -> list[_Atom]:
    """The parts of a map's value at the key k. Maps within maps are not opened."""
    match atom.type:
        case MapType(Sort(name=name), value) if _is_name(name) and "[k]" not in atom.source:
            return _parts(f"{atom.source}[k]", value)
    return []


def _for_each_key(table: _Atom, facts: Iterator[str]) -> Iterator[str]:
    assert isinstance(table.type, MapType)
    return (f"forall({table.type.key}, lambda k: {fact})" for fact in facts)


def as_code(claim: RunClaim, chosen: list[Candidate], stands_alone: bool) -> list[str]:
    """Lines to paste. Lemmas that need the claim as much as it needs them must join it."""
    name, used = claim.id.rpartition(".")[2], [each.source for each in chosen if each.is_claim]
    guesses = [each.source for each in chosen if not each.is_claim]
    formula = " & ".join(f"({each})" if guesses[1:] else each for each in guesses)
    if not stands_alone:
        parts = [f"({each})" for each in guesses] + [f"<what {each} claims>" for each in used]
        return [f"# add this to what {name} returns", f"& {' & '.join(parts)}"]
    if not guesses:
        return [f"# give {name} using=[{', '.join(used)}]"]
    lemma = f"{name if name.isidentifier() else 'claim'}_lemma"
    return [
        f"@{learner_name(claim)}.invariant" + f"(using=[{', '.join(used)}])" * bool(used),
        f"def {lemma}(s):",
        f"    return {formula}",
        f"# and give {name} using=[{', '.join([*used, lemma])}]",
    ]
