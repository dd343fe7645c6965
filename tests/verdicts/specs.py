"""A recipe as a learner in the spec language, with claims that may or may not be true of it."""

import functools
import operator

from pacspec import (
    TRUE,
    Bound,
    Element,
    Guarantee,
    Learner,
    Set,
    exists,
    forall,
    implies,
    ite,
    learns,
)
from pacspec.catalogue.base import pr_complement, pr_nonnegative
from pacspec.catalogue.realizable import finite_class_pac
from tests.verdicts.recipes import function, relatives


class Item(Element, plural="hypotheses"): ...


class Items(Set[Item]): ...


def small(items):
    def some(holds):
        return exists(Item, lambda item: items.has(item) & holds(item))

    return ~some(lambda a: some(lambda b: some(lambda c: (a != b) & (b != c) & (a != c))))


WORDS = {
    "ALL": Items.full(),
    "NONE": Items.empty(),
    "YES": TRUE,
    "cap": operator.and_,
    "cup": operator.or_,
    "co": operator.invert,
    "sub": operator.le,
    "same": operator.eq,
    "iff": operator.eq,
    "has": lambda items, item: items.has(item),
    "small": small,
    "where": Items.where,
    "neg": operator.invert,
    "both": operator.and_,
    "either": operator.or_,
    "pick": ite,
}


def learner_of(recipe, name="random"):
    optional = {
        "minimise": (recipe.best and f"pick({recipe.best}, 0, 1)", "m, g"),
        "undecided": (recipe.undecided, "g, x"),
        "targets": (recipe.targets, "g"),
        "examples": (recipe.examples, "g, x"),
    }
    return Learner(
        name,
        concept=Item if recipe.of_class else Items,
        example=Items,
        label=function(recipe.label, "g, x", WORDS),
        start=function(recipe.start, "", WORDS)(),
        update=function(recipe.update, "m, x, y", WORDS),
        noisy=recipe.noisy,
        **{key: function(*given, WORDS) for key, given in optional.items() if given[0]},
    )


def consistency(learner, recipe):
    """With the lemma that it needs, if it is true."""

    def fits(s, g):
        return s.every(lambda x, y: learner.label(g, x) == y)

    def lemma(s):
        if recipe.of_class:
            return s.memory.has(s.target) & forall(
                Item, lambda g: implies(s.memory.has(g), fits(s, g))
            )
        return s.target <= s.memory if recipe.start == "ALL" else s.memory <= s.target

    @learner.invariant(using=[learner.invariant(lemma)])
    def consistent(s):
        return fits(s, s.h)

    return consistent


def claims_about_runs(recipe):
    """By the name of the method of `brute.World` that decides each."""
    learner = learner_of(recipe)

    @learner.each_step
    def never_errs(s):
        return ~s.mistake

    @learner.invariant
    def may_answer_the_target(s):
        if not recipe.best:
            return s.h == s.target
        best = functools.partial(function(recipe.best, "m, g", WORDS), s.memory)
        return best(s.target) | ~exists(learner.concept, best)

    return [
        never_errs,
        may_answer_the_target,
        learner.makes_at_most(1),
        consistency(learner, recipe),
    ]


def reductions(recipe):
    """Each claim, with the recipe that it reduces this one to."""
    learner = learner_of(recipe)
    for at, other in enumerate(dict.fromkeys(relatives(recipe))):

        def same(g):
            return g

        same.__name__ = f"is_relative_{at}"
        yield learner.reduces_to(learner_of(other, "other"), example=lambda x: x)(same), other


def with_guarantee(recipe):
    """The learner, and its one theorem. Under noise that says only that P[fail] ≤ m."""
    learner = learner_of(recipe)
    if not recipe.noisy:
        return learner, finite_class_pac(learner, consistency(learner, recipe))

    @learns(learner, Bound("linear", Guarantee.UNIFORM, tail=lambda m: m), size=1)
    def pac(run, epsilon, delta):
        samples, fails = run.D.draws(run.m), run.fails(epsilon)
        return [pr_complement(samples, fails), pr_nonnegative(samples, lambda S: ~fails(S))]

    return learner, pac
