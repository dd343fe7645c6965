"""A result says all that it rests on, and an id names one claim."""

import itertools

import pytest

import pacverify
from pacspec import TRUE, Element, Int, Real, Record, Set, exists, forall, given, named, theorem
from pacspec.catalogue.graphs import Graph
from pacverify.decide.specs import claims_in
from pacverify.gate.meaning import meaning_of
from pacverify.report.details import details
from tests.verdicts.learners import pruner


def sort(**options):
    class Thing(Element, **options): ...

    return Thing


def record(kind):
    class Box(Record):
        side: kind

    return Box


def test_no_two_theorems_of_a_small_grammar_read_alike():
    kinds = [Int, Real, sort(), sort(finite=False), record(Int), record(Real)]
    bodies = [
        lambda a, kind: TRUE,
        lambda a, kind: exists(kind, lambda b: TRUE),
        lambda a, kind: forall(kind, lambda b: forall(kind, lambda c: b == c)),
        lambda a, kind: a == a,
        lambda a, kind: ~Set[kind].empty() == Set[kind].empty(),
    ]
    disguises = [
        lambda one, other: one & other,
        lambda one, other: named("p", one) & named("p", other),
        lambda one, other: named("p", one) & named("q", other) & named("p", other),
        lambda one, other: named("a", one & other),
    ]
    meanings = {}
    for outer, inner, one, other, disguise in itertools.product(
        kinds, kinds[:4], bodies, bodies, disguises
    ):

        def claim(a, inner=inner, one=one, other=other, disguise=disguise):
            return given().show(disguise(one(a, inner), other(a, inner))).by()

        claim.__annotations__ = {"a": outer}
        made = theorem("grammar")(claim)
        made.withdraw()
        meanings.setdefault(made.text, set()).add(meaning_of(made.said()).statement.full_digest)
    assert len(meanings) > 1000
    assert [text for text, digests in meanings.items() if len(digests) > 1] == []


def test_two_statements_that_are_cut_short_still_differ():
    def text(last):
        @theorem("long")
        def claim(t: Real):
            return given(*(t > n for n in range(900)), t > last).show(t > 0).by()

        return claim.text

    assert len(text(1)) < 4200
    assert text(1) != text(2)


def test_no_two_claims_of_the_catalogue_read_alike():
    claims = claims_in([])
    assert len({claim.text for claim in claims}) == len(claims)


def test_assumptions_and_ties_are_printed_even_under_a_docstring():
    learner = pruner(
        targets=lambda g: g == Graph.full(),
        examples=lambda g, x: x != Graph.empty(),
        undecided=lambda h, x: h == x,
    )

    @learner.invariant
    def exact(s):
        """It is always exactly right."""
        return s.h == s.target

    fine_print = "assuming G = all(Edge) ∧ x ≠ ∅; predict either label if h = x"
    (result,) = pacverify.check(exact)
    assert (result.verdict, details(result)) == ("proved", [fine_print])
    assert result.statement.endswith(fine_print)
    assert "assuming" in exact._repr_markdown_()
    (audited,) = pacverify.audit(learner, vertices=3, epsilon="0.1", delta="0.1", samples=1)
    assert audited.statement.endswith(fine_print)


def test_two_learners_with_one_name_are_told_apart():
    def one(s):
        return s.target <= s.h

    def other(s):
        return one(s)

    claims = pruner().invariant(one), pruner(update=lambda h, x, y: x).invariant(other)
    first, second = pacverify.check(*claims)
    assert (first.verdict, second.verdict) == ("proved", "refuted")
    assert first.statement != second.statement


AXIOM = """
from pacspec import *

def assume(subject, slack):
    @axiom(subject)
    def {name}(t: Real):
        return given().show(exp(t) >= slack)
    return {name}

@theorem("mine")
def claim(t: Real):
    return given().show(exp(t) >= -9).by({reasons})
"""


@pytest.mark.parametrize(
    ("name", "reasons", "refusal"),
    [
        ("exp_add", "assume('base', 1)(t)", "base.exp_add would pass for one of the catalogue's"),
        ("novel", "assume('base', 1)(t)", "base.novel would pass for"),
        ("twin", "assume('my', 0)(t), assume('my', 1)(t)", "my.twin is already claimed"),
        ("claim", "assume('mine', 0)(t)", "mine.claim is already claimed"),
    ],
)
def test_an_axiom_cannot_pass_for_another(name, reasons, refusal, write):
    with pytest.raises(pacverify.InputError, match=refusal):
        pacverify.check(write("a.py", AXIOM.format(name=name, reasons=reasons)))


def test_an_axiom_that_is_made_twice_alike_is_one_axiom_and_is_marked_as_the_users(write):
    spec = AXIOM.format(name="twin", reasons="assume('Base', 0)(t), assume('Base', 0)(t)")
    (result,) = pacverify.check(write("a.py", spec))
    assert details(result) == ["assumes Base: twin (your own, and not tested)"]


TWICE = """
from tests.verdicts.learners import pruner

mine = pruner()
bounds = mine.makes_at_most(1000), mine.makes_at_most(0)
"""


@pytest.mark.parametrize(
    "call",
    [
        lambda file, spec: pacverify.check(file),
        lambda file, spec: pacverify.check(*spec["bounds"]),
        lambda file, spec: pacverify.explain("pruner.mistake_bound", file),
        *(
            lambda file, spec, command=command, as_file=as_file: command(
                f"{file}:mine" if as_file else spec["mine"]
            )
            for as_file in (True, False)
            for command in [
                lambda learner: pacverify.test(learner, "pacverify.runtime:SupergraphLearner"),
                lambda learner: pacverify.conformance_tests(learner, "pacverify.runtime:ERM"),
                lambda learner: pacverify.bound(learner=learner, size=2, epsilon=0.1, delta=0.1),
                lambda learner: pacverify.audit(learner, size=2, epsilon=0.1, delta=0.1, samples=1),
            ]
        ),
    ],
)
def test_two_claims_with_one_id_are_refused_by_every_front_end(call, write):
    exec(TWICE, spec := {})
    with pytest.raises(pacverify.InputError, match=r"pruner\.mistake_bound is already claimed"):
        call(write("twice.py", TWICE), spec)


def test_a_notebook_may_run_an_edited_invariant_again():
    cells = TWICE.partition("bounds =")[0] + "".join(
        f"@mine.invariant\ndef edited(s): return {body}\n"
        for body in ("s.h <= s.target", "s.target <= s.h")
    )
    exec(cells, notebook := {})
    assert pacverify.conformance_tests(notebook["mine"], "pacverify.runtime:SupergraphLearner")
    exec(cells, script := {"__file__": "script.py"})
    with pytest.raises(pacverify.InputError, match="already claimed"):
        pacverify.conformance_tests(script["mine"], "pacverify.runtime:SupergraphLearner")


@pytest.mark.parametrize(
    ("spec", "call"),
    [
        (
            "from pacspec import *\nfrom pacspec.catalogue.halving import halving as mine\n"
            "mine.makes_at_most(0)\nImplements('my.code', mine, 'math:sqrt')",
            lambda file: pacverify.check(file, select="my.code"),
        ),
        (
            "from pacspec import *\nfrom pacspec.catalogue.bounds import edge\n"
            "from pacspec.catalogue.supergraph import supergraph as mine\n"
            "@learns(mine, edge, size=1)\ndef pac(run, epsilon, delta): return []",
            lambda file: pacverify.bound(learner=f"{file}:mine", size=2, epsilon=0.1, delta=0.1),
        ),
    ],
)
def test_a_bound_of_the_users_cannot_take_the_id_of_the_catalogues(spec, call, write):
    with pytest.raises(pacverify.InputError, match="already claimed at pacspec/catalogue"):
        call(write("a.py", spec))
