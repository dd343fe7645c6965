from fractions import Fraction

import pytest

from pacspec import Bool, Int, Real, exists, forall, implies, ite, ln, named, total
from pacspec.catalogue.erm import erm
from pacspec.catalogue.graphs import Edge, Graph
from pacspec.catalogue.supergraph import supergraph
from pacspec.core.terms import variable
from pacspec.lang.value import type_of, wrap


def symbols(names, kind):
    return [wrap(variable(name, type_of(kind))) for name in names.split()]


g, h, x = symbols("g h x", Graph)
p, q, r = symbols("p q r", Bool)
a, b, epsilon = symbols("a b epsilon", Real)
(m,) = symbols("m", Int)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ((g & h) <= x, "g ∩ h ⊆ x"),
        (g & (h | x), "g ∩ (h ∪ x)"),
        (g - (h - x), "g ∖ (h ∖ x)"),
        (~(g <= h), "g ⊈ h"),
        (~(g & h), "¬(g ∩ h)"),
        ((p | q) & r, "(p ∨ q) ∧ r"),
        (implies(implies(p, q), r), "(p → q) → r"),
        (p == (q & r), "p ↔ q ∧ r"),
        (a - (b - a), "a − (b − a)"),
        (a - b - a, "a − b − a"),
        (a / (b * a), "a/(b·a)"),
        ((1 - epsilon) ** m, "(1 − ε)^m"),
        ((-a) ** 2, "(−a)^2"),
        (a * Fraction(-1, 2), "a·(−1/2)"),
        (a >= ln(b), "a ≥ ln(b)"),
        (abs(a - b) > 1, "|a − b| > 1"),
        (ite(p, a, b) + 1, "(if p then a else b) + 1"),
        (forall(Edge, lambda e: g.has(e)) & p, "(∀e. e ∈ g) ∧ p"),
        (exists(Graph, lambda g, outer=g: g != outer), "∃g′. g′ ≠ g"),
        (Graph.where(lambda e: ~g.has(e)), "{e | e ∉ g}"),
        (total(m, lambda i: a * i), "Σ(i < m: a·i)"),
        (named("{odd}", a + b, g), "{odd}(g)"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_printed_form(value, text):
    assert repr(value) == text


def test_a_learner_prints_as_pseudocode():
    assert str(supergraph).splitlines() == [
        "learner supergraph",
        "  label(G, x) = G ⊆ x",
        "  start: h ← all(Edge)",
        "  on (x, y): h ← if y then h ∩ x else h",
    ]
    assert "answer: any h that minimises memory[h]" in str(erm)


def test_heavy_sharing_does_not_explode_the_text():
    value = g
    for _ in range(60):
        value = (value & x) | (value & h)
    assert len(repr(value)) < 5000
