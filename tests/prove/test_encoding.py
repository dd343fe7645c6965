"""The evaluator and the two encodings agree on generated terms, in empty universes too."""

import itertools
from fractions import Fraction
from random import Random

import pytest

from pacspec.core.ops import Op
from pacspec.core.terms import (
    FALSE,
    abstract,
    apply,
    close,
    conjoin,
    constant,
    empty_set,
    make,
    subterms,
    variable,
)
from pacspec.core.types import BOOL, REAL, MapType, MaybeType, RecordType, Sort
from pacspec.evaluate.evaluator import Evaluator, UndefinedError
from pacspec.evaluate.universe import Universe
from pacspec.lang.show import show
from pacverify.kernel.abstract import AbstractMeaning
from pacverify.kernel.definedness import side_condition
from pacverify.kernel.solver import Status
from pacverify.prove.finite import FiniteMeaning
from tests.prove.random_terms import APPLE, BASKET, Generator, assignment

SEEDS = range(8)
EACH = 40


def cases(seed, first_order=False, symbolic=False):
    """A universe, values, and a formula that the evaluator finds true there."""
    rng, made = Random(seed), 0
    generator = Generator(rng, first_order)
    generator.symbolic = symbolic
    while made < EACH:
        universe = Universe({"apples": rng.choice([0, 1, 2, 2, 3]), "baskets": rng.randint(0, 2)})
        values = assignment(rng, universe)
        formula = generator.term(BOOL, list(values), rng.randint(2, 4))
        try:
            truth = Evaluator(universe).value(formula, values)
        except UndefinedError:
            continue
        made += 1
        used = {each: value for each, value in values.items() if each in formula.free}
        yield universe, used, formula if truth else make(Op.NOT, formula)


@pytest.mark.parametrize("seed", SEEDS)
def test_finite_encoding_agrees_with_the_evaluator(seed, solver):
    for universe, values, formula in cases(seed):
        for asserted, expected in ((formula, Status.SAT), (make(Op.NOT, formula), Status.UNSAT)):
            meaning = FiniteMeaning(universe)
            env = {each: meaning.declare(each) for each in values}
            for each, value in values.items():  # as constraints, so that Z3 does the work
                pinned = meaning.equal(each.type, env[each], meaning.embed(each.type, value))
                meaning.script.require(pinned)
            meaning.script.require(meaning.encode(asserted, env))
            solver.begin()
            answer = solver.ask(str(meaning.script), meaning.unknowns)
            assert answer.status is expected, show(formula)
            if expected is Status.SAT:
                assert {v: meaning.read(v.type, env[v], answer.model) for v in values} == values


def described(universe, values):
    """Formulas that hold in this universe, at these values, and nowhere else."""
    names = {s: [variable("e", s) for _ in universe.values(s)] for s in (APPLE, BASKET)}

    def literal(type_, value):
        if isinstance(type_, Sort):
            return names[type_][value]
        if isinstance(type_, RecordType):
            return make(
                Op.RECORD, *map(literal, type_.fields, value), payload=(type_.name, type_.names)
            )
        if isinstance(type_, MaybeType):
            nothing = make(Op.NOTHING, empty_set(type_.value))
            return make(Op.SOME, literal(type_.value, *value)) if value else nothing
        return constant(Fraction(value) if type_ is REAL else value)

    def pin(term, value):
        type_ = term.type
        if isinstance(type_, MapType):
            rows = zip(universe.values(type_.key), universe.entries(type_, value), strict=True)
            return conjoin(pin(apply(term, literal(type_.key, key)), entry) for key, entry in rows)
        if isinstance(type_, RecordType):
            fields = [make(Op.FIELD, term, payload=name) for name in type_.names]
            return conjoin(map(pin, fields, value))
        if isinstance(type_, MaybeType) and value:
            held = variable("held", type_.value)
            return make(Op.CASE, term, FALSE, abstract([held], pin(held, *value)))
        return make(Op.EQ, term, literal(type_, value))

    for sort, elements in names.items():
        other = variable("e", sort)
        yield close([other], make(Op.OR, FALSE, FALSE, *(make(Op.EQ, other, e) for e in elements)))
        yield from (
            make(Op.NOT, make(Op.EQ, *pair)) for pair in itertools.combinations(elements, 2)
        )
        yield from (make(Op.EQ, element, element) for element in elements)
    yield from itertools.starmap(pin, values.items())


def abstract_status(solver, formulas):
    meaning = AbstractMeaning()
    for formula in formulas:
        meaning.require(formula)
    solver.begin()
    return solver.ask(str(meaning.script), share=0.1).status


@pytest.mark.parametrize("seed", SEEDS)
def test_abstract_encoding_never_rules_out_what_is_true(seed, solver):
    for universe, values, formula in cases(100 + seed, symbolic=True):
        facts = [*described(universe, values), formula]
        assert abstract_status(solver, facts) is not Status.UNSAT, show(formula)


@pytest.mark.parametrize("seed", SEEDS)
def test_abstract_encoding_rules_out_what_is_false(seed, solver):
    for universe, values, formula in cases(200 + seed, first_order=True):
        facts = [*described(universe, values), make(Op.NOT, formula)]
        assert abstract_status(solver, facts) is Status.UNSAT, show(formula)


def test_where_the_side_condition_holds_the_evaluator_meets_no_undefined_value():
    rng, undefined = Random(0), 0
    for _ in range(1500):
        universe = Universe({"apples": 2, "baskets": 1})
        values = assignment(rng, universe)
        term = Generator(rng).term(REAL, list(values), 3)
        try:
            Evaluator(universe).value(term, values)
        except UndefinedError:
            undefined += 1
            assert not Evaluator(universe).value(side_condition(term), values), show(term)
    assert undefined >= 10


def test_the_generator_reaches_every_operator_that_has_an_encoding():
    met = {term.op for seed in SEEDS for _, _, f in cases(seed) for term in subterms(f)}
    assert {op for op in vars(Op).values() if isinstance(op, Op)} - met == {
        Op.EXP,
        Op.LN,
        Op.CHOOSE,
        Op.PROBABILITY,
        Op.EXPECTATION,
        Op.DRAWS,
    }


def test_functions_that_differ_do_not_share_a_name(solver):
    """Sums are opaque, so two are equal only if their summands have one shape and one filling."""
    a, b = variable("a", APPLE), variable("b", APPLE)
    weight = variable("w", MapType(APPLE, MapType(APPLE, REAL)))
    members = variable("s", MapType(APPLE, BOOL))

    def total(outer, inner, body):
        return make(
            Op.SUM, members, abstract([outer], make(Op.SUM, members, abstract([inner], body)))
        )

    def provably_equal(left, right):
        return abstract_status(solver, [make(Op.NOT, make(Op.EQ, left, right))]) is Status.UNSAT

    assert provably_equal(total(a, b, apply(weight, a, b)), total(b, a, apply(weight, b, a)))
    assert not provably_equal(total(a, b, apply(weight, a, b)), total(a, b, apply(weight, a, a)))
    assert not provably_equal(total(a, b, apply(weight, a, b)), total(a, b, apply(weight, b, b)))
