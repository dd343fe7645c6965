"""A sentence for each piece of notation that a textbook would not have taught."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pacspec.display.documents import Block, Math
from pacspec.lang.show import PLAIN

# By how it is printed, so that a sentence is given exactly when a reader will meet its notation.
_SENTENCES = {
    r"all\((\w+)\)": "all({0}) is the set of every {0}.",
    r"\|all\((\w+)\)\|": "|all({0})| is how many those are.",
    r"(?<![\w)\]])\|(?!all\()[^|\s]": "|A| is a set's size, or a number's absolute value.",
    r"\bX\[": "Chance picks an outcome w from the distribution D. X[w] is the example it shows.",
    r"\bS\[": "The sample S is a list of independent draws: S[0], S[1] and so on.",
    r"\bP\[\w+ ~": "P[w ~ D: A] is the probability of A when w is drawn from D.",
    r"\bE\[\w+ ~": "E[w ~ D: v] is the mean of v when w is drawn from D.",
    r"~ \w+\^": "D^m is the distribution of m independent draws from D.",
    r"(?<![\w])(?![XSPE]\[)\w+\[": "f[k] is the entry at k of a list, a table or a vector f.",
    r"↦": "k ↦ v is the table or function whose entry at each k is v.",
    r"\{[^{}|]+ \| ": "{{e | A}} is the set of every e for which A holds.",
    r"Σ\(": "Σ(i < m: v) sums v over i from 0 to m − 1, and Σ(e ∈ A: v) over the members of A.",
    r"\bC\(": "C(n, k) is n choose k.",
    r"⟨": "⟨u, v⟩ is the dot product.",
    r"\bsome\(|\bnothing\b": "A value that may be absent is either nothing, or some(v).",
}


def glossary(blocks: Sequence[Block]) -> list[Block]:
    """For the formulas in these blocks."""
    parts = (part for block in blocks for part in (*block.parts, *block.below))
    formulas = dict.fromkeys(part for part in parts if isinstance(part, Math))
    text = "\n".join(each.written(PLAIN) for each in formulas)
    found = ((re.search(pattern, text), sentence) for pattern, sentence in _SENTENCES.items())
    return [Block([sentence.format(*match.groups())]) for match, sentence in found if match]
