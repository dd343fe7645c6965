"""Writes the lemma reference: ./run python -m tests.docs.lemmas > docs/lemmas.md"""

import importlib

from pacspec import Provable
from pacspec.lang.in_full import in_full

SECTIONS = {
    "sums": "Finite sums",
    "vectors": "Vectors",
    "analysis": "Logarithms, exponentials and powers",
    "binomials": "Binomial coefficients",
    "counting": "Counting",
    "probability": "Events and their unions",
    "strips": "Beyond a sample's extremes",
    "realizable": "Finite classes",
    "noisy_erm": "Noise",
    "sauer": "Shattering",
    "vc": "VC bounds",
    "order": "Orders",
    "logic": "Logic",
    "base": "The base, which is assumed",
}
OPENING = """# Lemmas

This page is generated from the catalogue. Cite a lemma by calling it, as [Proofs](proofs.md) shows.
`Item`, `Column` and `Hypothesis` stand for any finite type, and `Outcome`, `Predictor` and `Thing`
for any type at all. `pacverify explain ID` gives the proof.
"""


def entry(name, lemma):
    arguments = ", ".join(f"{each.payload}: {each.type}" for each in lemma.parameters)
    said = in_full(("", lemma.statement.formula))
    return f"- `{name}({arguments})`, or `{lemma.id}`. {lemma.summary}\\\n  `{said}`\n"


def page():
    parts = [OPENING]
    for name, title in SECTIONS.items():
        module = importlib.import_module(f"pacspec.catalogue.{name}")
        offered = {each: getattr(module, each) for each in module.__all__}
        entries = [entry(*each) for each in offered.items() if isinstance(each[1], Provable)]
        parts.append(f"## {title}\n\nFrom `{module.__name__}`:\n\n{''.join(entries)}")
    return "\n".join(parts)


if __name__ == "__main__":
    print(page(), end="")
