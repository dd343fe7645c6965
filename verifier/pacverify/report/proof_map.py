"""Which claim rests on which, laid out in columns with the axioms on the left."""

from __future__ import annotations

import functools
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from pacspec.lang.provable import Provable

WIDTH, HEIGHT = 216, 22
_COLUMN, _ROW = WIDTH + 44, HEIGHT + 8


class Node(NamedTuple):
    claim: Provable
    x: int
    y: int


class ProofMap(NamedTuple):
    nodes: list[Node]
    links: list[tuple[Node, Node]]  # from a lemma to a claim that cites it
    width: int
    height: int


def proof_map(claims: Sequence[Provable]) -> ProofMap | None:
    """`claims` includes everything under each of them."""
    lemmas = {claim: claim.lemmas() for claim in claims}
    cited = {lemma for each in lemmas.values() for lemma in each}
    open_: set[Provable] = set()

    @functools.cache
    def depth(claim: Provable) -> int:
        open_.add(claim)  # citations may go round in a circle
        below = [depth(lemma) for lemma in lemmas[claim] if lemma not in open_]
        open_.remove(claim)
        return 1 + max(below, default=-1)

    linked = [claim for claim in claims if lemmas[claim] or claim in cited]
    placed: dict[Provable, Node] = {}
    for column in sorted({depth(claim) for claim in linked}):
        # Each goes level with what it cites, so that few lines cross.
        order = sorted(
            (claim for claim in linked if depth(claim) == column),
            key=lambda c: (
                statistics.fmean([placed[e].y for e in lemmas[c] if e in placed] or [0]),
                c.id,
            ),
        )
        placed |= {c: Node(c, column * _COLUMN + 2, row * _ROW + 2) for row, c in enumerate(order)}
    if not placed:
        return None
    links = [(placed[lemma], placed[claim]) for claim in placed for lemma in lemmas[claim]]
    nodes = list(placed.values())
    return ProofMap(
        nodes, links, max(n.x for n in nodes) + WIDTH + 2, max(n.y for n in nodes) + _ROW
    )
