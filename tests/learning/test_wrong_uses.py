"""Each wrong use is refused at its own line, and with a repair."""

import pytest

import pacverify

HEAD = """
from fractions import Fraction
from pacspec import *
from pacspec.catalogue.agnostic import erm_pac
from pacspec.catalogue.realizable import finite_class_pac
from pacspec.catalogue.supergraph import supergraph
line = dict(concept=Real, example=Real, label=lambda t, x: x >= t)
still = dict(start=0, update=lambda h, x, y: h)
Least = Maybe[Real]
least = dict(answer=Least, predict=lambda h, x: h.some(lambda t: x >= t), start=Least.nothing())
fits = lambda sample, h: sample.every(lambda x, y: (x >= h) == y)
gap = parameter("gap", Real, given=lambda gap: gap > 0)
slow = Bound("slow", Guarantee.REALIZABLE, tail=lambda chance, m: (1 - chance) ** m)
"""

PARAMETERS = [
    (
        'Learner("a", **line, start=gap, update=lambda h, x, y: h)',
        "not among the learner's",
        "parameters=[gap]",
    ),
    (
        'Learner("a", **line, **still).invariant(lambda s: s.h < gap)',
        "uses the parameter `gap`",
        "parameters=[gap]",
    ),
    (
        'Learner("a", **line, **still, parameters=["gap"])',
        "lists what `parameter`",
        "parameters=[margin]",
    ),
    (
        'Learner("a", **line, **still, parameters=[gap, parameter("gap", Int)])',
        "two parameters",
        "Rename one",
    ),
    ('parameter("m", Int)', "already has a meaning", "another name"),
    ('parameter("wide", Real, given=gap > 0)', "is a function", "given=lambda wide:"),
    ('parameter("f", Map[Real, Real])', "written out", "Use a number"),
    (
        'Implements("a.b", supergraph, "a:b", parameters={"gap": 1})',
        "no parameter `gap`",
        "It has none",
    ),
]
HYPOTHESES = [
    (
        'Learner("a", **line, start=Least.nothing(), update=lambda h, x, y: h)',
        "must be Real",
        "answer=Maybe[Real] and predict=",
    ),
    ('Learner("a", **line, **still, answer=Int)', "answers with Int", "predict=lambda h, x:"),
    (
        'Learner("a", **line, **least, update=lambda h, x, y: x)',
        "must be Maybe[Real]",
        "Maybe[Real].of(...)",
    ),
    (
        'Learner("a", **line, **least, update=lambda h, x, y: ite(h < x, h, h))',
        "may be nothing",
        "m.or_else(default)",
    ),
    (
        'Learner("a", **line, **least, update=lambda h, x, y: ite(x < h, h, h))',
        "must be Real",
        "m.or_else(default)",
    ),
    (
        'Learner("a", **line, start=None, update=lambda h, x, y: h)',
        "go together",
        "Maybe[...].nothing()",
    ),
    (
        '(a := Learner("a", **line, **least, update=lambda h, x, y: h))'
        ".invariant(lambda s: a.label(s.h, 0))",
        "is a hypothesis",
        "learner.predict(h, x)",
    ),
]
HYPOTHESES += [
    (
        f'{call}(Learner("a", **line, **least, update=lambda h, x, y: h), None{more})',
        "takes the target",
        repair,
    )
    for call, more, repair in [
        ("erm_pac", "", "Leave out `answer`"),
        ("finite_class_pac", ", exact=True", "Leave out exact"),
    ]
]
CONTRACTS = [
    ('Learner("a", **line)', "nothing says what", "allows=lambda sample, h:"),
    ('Learner("a", **line, allows=fits, minimise=lambda sample, h: h)', "not both", "Keep the one"),
    (
        'Learner("a", **line, allows=lambda sample, h: all(y for x, y in sample))',
        "cannot loop",
        "sample.every(",
    ),
    (
        'Learner("a", **line, **still, candidates=lambda x: x)',
        "for a batch learner",
        "with no `start`",
    ),
    (
        'Learner("a", **line, allows=fits, candidates=[0, 1])',
        "function of some examples",
        "candidates=lambda x:",
    ),
    ('Learner("a", **line, allows=fits).makes_at_most(3)', "may have no answer", "always_answers("),
    (
        'learns(Learner("a", **line, allows=fits), slow, chance=1)(lambda r, e, d: ())',
        "may have no answer",
        "always_answers(",
    ),
    (
        'Learner("a", **line, allows=fits).always_answers(lambda s: s.h)',
        "uses `s.h`",
        "from the target",
    ),
]
MISTAKE_BOUNDS = [
    *(
        (f"supergraph.makes_at_most(lambda s: {most})", "cannot depend on", "Use s.target")
        for most in ("s.mistakes", "s.h.size()", "s.total(lambda x, y: (x & s.memory).size())")
    ),
    ("supergraph.makes_at_most(1 / gap)", "uses the parameter `gap`", "parameters=[gap]"),
]
BOUNDS = [
    ("learns(supergraph, slow)(lambda r, e, d: ())", "needs `chance`", "Give chance="),
    (
        "learns(supergraph, slow, chance=1, chnace=1)(lambda r, e, d: ())",
        "no quantity `chnace`",
        "It has chance",
    ),
    ("learns(supergraph, slow, chance=1, delta=1)", "for every delta", "Leave it out"),
    ("learns(supergraph, slow, chance=1, given=TRUE)", "function of the run", "given=lambda run:"),
    (
        'Bound("b", Guarantee.REALIZABLE, tail=lambda m: gap / m)',
        "not among its arguments",
        "learns(..., gap=...)",
    ),
    (
        'Bound("b", Guarantee.REALIZABLE, tail=lambda delta: delta)',
        "cannot take delta",
        "`samples` gives m",
    ),
    ('BoundHolds("a.b", slow, supergraph, "a:b")', "no `chance`", "`learns`"),
    ('Learner("a", **line, **still, noisy=0.1)', "is a float", 'Fraction("0.1")'),
    ('Learner("a", **line, **still, noisy=Fraction(3, 4))', "at most 1/2", "Fraction(1, 10)"),
    ('Learner("a", **line, **still, noisy="yes")', "noisy is 'yes'", "a rate such as"),
    ('Learner("a", **line, **still, noisy=gap)', "uses the parameter `gap`", "parameters=[gap]"),
]


@pytest.mark.parametrize(
    ("use", "problem", "repair"), PARAMETERS + HYPOTHESES + CONTRACTS + MISTAKE_BOUNDS + BOUNDS
)
def test_it_is_refused_with_the_line_and_the_repair(use, problem, repair, write):
    spec = write("wrong.py", HEAD + use)
    with pytest.raises(pacverify.InputError) as refusal:
        pacverify.check(spec)
    said, advice = str(refusal.value).split("\n")
    assert f"wrong.py:{HEAD.count(chr(10))}: " in said
    assert problem in said
    assert repair in advice
