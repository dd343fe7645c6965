"""A sentence for each piece of notation that a textbook would not have taught."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacspec.display.documents import Block, Math
from pacspec.lang.show import PLAIN

# By how it is printed, so that a sentence is given exactly when a reader will meet its notation.
_SENTENCES = {
    r"all\((\w+)\)": "all({0}) is the set of every {0}.",
    r"\|all\((\w+)\)\|": "|all({0})| counts them.",
    r"(?<![\w)\]])\|(?!all\()[^|\s]": "|A| is a set's size, or a number's absolute value.",
    r"\bX\[": "A draw w from D shows the example X[w].",
    r"~ \w+\^": "A sample S ~ D^m is m independent draws.",
    r"\bP\[\w+ ~": "P[w ~ D: A] is the chance of A.",
    r"\bE\[\w+ ~": "E[w ~ D: v] is the mean of v over a draw w.",
    r"\b(?![XPE]\[)\w+\[": "f[i] is entry i of f.",
    r"↦": "i ↦ v is the table that has v at each i.",
    r"\{[^{}|]+ \| ": "{{e | A}} is the set of every e that makes A true.",
    r"Σ\(\w+ <": "Σ(i < m: v) sums v for i from 0 to m − 1.",
    r"Σ\(\w+ ∈": "Σ(e ∈ A: v) sums v over A.",
    r"\bC\(": "C(n, k) is n choose k.",
    r"⟨": "⟨u, v⟩ is the dot product.",
    r"\bsome\(|\bnothing\b": "A value that may be absent is either nothing, or some(v).",
}


def glossary(blocks: Sequence[Block]) -> list[str]:
    """For the formulas in these blocks."""
    parts = (part for block in blocks for part in (*block.parts, *block.below))
    formulas = dict.fromkeys(part for part in parts if isinstance(part, Math))
    text = "\n".join(each.written(PLAIN) for each in formulas)
    found = ((re.search(pattern, text), sentence) for pattern, sentence in _SENTENCES.items())
    return [sentence.format(*match.groups()) for match, sentence in found if match]
