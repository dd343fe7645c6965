"""Formulas as MathML."""

from __future__ import annotations

import functools
import html
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from pacspec.display.documents import Math
from pacspec.display.latex import IN_A_BROWSER

_BREAK_BEFORE = {*"=≤≥<>→↔∧∨"}
_IF_LONG = {*"+−·∪∩∖∈∉⊆≠∣"}
_BREAK_AFTER = {*",:"}
_LONG = 12  # characters, in one piece
_TIGHT = {*"()[]{}|⌊⌋.′"}
_SHORT = 10  # elements; a formula this short stays on one line


def mathml(formula: Math) -> Markup:
    return _converted(formula.written(IN_A_BROWSER))


@functools.lru_cache(maxsize=4096)
def _converted(latex: str) -> Markup:
    """Browsers do not wrap a formula, so it is given in pieces that part at its operators."""
    (row,) = convert_to_element(latex.replace("{}^{\\prime}", "\\prime "))
    for element in row.iter():
        # The converter leaves entities in its text. Serialising again escapes all that needs it.
        element.text = element.text and html.unescape(element.text).replace("⧵", "∖")
        if element.tag == "mo" and element.text in _TIGHT:
            element.attrib |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
    pieces = [ElementTree.Element("math")]
    for element in row:
        piece = pieces[-1]
        is_long = sum(map(len, piece.itertext())) > _LONG
        starts = element.text in _BREAK_BEFORE and len(row) > _SHORT and len(piece) > 2
        may_start = element.text in _BREAK_BEFORE | _IF_LONG
        if starts or (is_long and may_start and piece[-1].text not in {*"([{"}):
            element.set("form", "infix")
            pieces.append(ElementTree.Element("math"))
        elif is_long and piece[-1].text in _BREAK_AFTER:
            pieces.append(ElementTree.Element("math"))
        pieces[-1].append(element)
    return Markup("<wbr>".join(ElementTree.tostring(each, "unicode") for each in pieces))
