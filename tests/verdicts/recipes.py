"""Random small learners, as text. `specs` and `brute` each give the words their own meaning."""

from dataclasses import dataclass, replace
from random import Random

SET_LABELS = ["sub(g, x)", "sub(x, g)", "neg(sub(g, x))", "neg(same(cap(g, x), NONE))"]
SET_LEARNERS = [  # a label, with the start and the update that learn it
    ("sub(g, x)", "ALL", "pick(y, cap(m, x), m)"),
    ("sub(x, g)", "NONE", "pick(y, cup(m, x), m)"),
    ("neg(sub(g, x))", "ALL", "pick(y, m, cap(m, x))"),
    ("neg(same(cap(g, x), NONE))", "ALL", "pick(y, m, cap(m, co(x)))"),
]
SET_UPDATES = ["m", "cap(m, x)", "pick(y, x, m)", "pick(y, co(m), m)", "pick(y, cup(m, x), co(x))"]
SET_TIES = ["YES", "same(g, x)", "same(x, NONE)", "neg(sub(x, g))", "both(sub(g, x), same(g, ALL))"]
SET_TARGETS = ["neg(same(g, NONE))", "same(g, ALL)", "neg(same(g, ALL))"]
SET_EXAMPLES = ["sub(g, x)", "neg(same(x, NONE))", "either(sub(x, g), sub(g, x))", "same(x, ALL)"]
SET_SCORES = ["sub(g, m)", "sub(m, g)", "either(same(g, m), same(g, NONE))"]

CLASS_LABELS = ["has(x, g)", "neg(has(x, g))", "iff(has(x, g), neg(same(x, ALL)))"]
CLASS_UPDATES = [
    "where(lambda g: both(has(m, g), iff(LABEL, y)))",
    "where(lambda g: both(has(m, g), iff(LABEL, y)))",
    "where(lambda g: iff(LABEL, y))",
    "pick(y, where(lambda g: both(has(m, g), LABEL)), m)",
    # It learns only in a class of more than two.
    "pick(small(ALL), m, where(lambda g: both(has(m, g), iff(LABEL, y))))",
]
CLASS_TIES = ["YES", "same(x, ALL)", "both(has(x, g), small(x))", "neg(has(x, g))"]
CLASS_EXAMPLES = ["either(same(x, NONE), same(x, ALL))", "has(x, g)", "neg(same(x, NONE))"]


@dataclass(frozen=True)
class Recipe:
    """g is a concept, x an example, y its label and m the memory, which is a set of items."""

    of_class: bool  # whether a concept is one item, and not a set of them
    label: str
    start: str
    update: str
    best: str | None  # any g of which this holds may be the answer; if there is none, any g
    undecided: str | None
    targets: str | None
    examples: str | None
    noisy: bool


def recipe(seed):
    rng = Random(seed)

    def perhaps(choices, chance):
        return rng.choice(choices) if rng.random() < chance else None

    if seed % 2:
        label = rng.choice(CLASS_LABELS)
        update = rng.choice(CLASS_UPDATES).replace("LABEL", label)
        parts = label, "ALL", update, "has(m, g)", perhaps(CLASS_TIES, 0.35)
        assumed = perhaps(["neg(small(ALL))"], 0.1), perhaps(CLASS_EXAMPLES, 0.3)
    else:
        label, start, update = rng.choice(SET_LEARNERS)
        label, update = perhaps(SET_LABELS, 0.1) or label, perhaps(SET_UPDATES, 0.25) or update
        parts = label, start, update, perhaps(SET_SCORES, 0.2), perhaps(SET_TIES, 0.4)
        assumed = perhaps(SET_TARGETS, 0.3), perhaps(SET_EXAMPLES, 0.3)
    return Recipe(bool(seed % 2), *parts, *assumed, rng.random() < 0.2)


def relatives(original):
    """Learners of sets that a reduction might take for this one."""
    return [
        original,
        replace(original, undecided=None if original.undecided else "same(g, x)"),
        # The same label wherever the target is allowed, and so the same run.
        replace(original, label=f"both({original.label}, {original.targets or 'YES'})"),
        replace(original, label=f"both({original.label}, {original.examples or 'YES'})"),
    ]


def function(text, arguments, words):
    return eval(f"lambda {arguments}: {text}", dict(words))
