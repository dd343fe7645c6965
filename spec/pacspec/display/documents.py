"""Sentences with mathematics in them, as plain text, Markdown or LaTeX."""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from pacspec.core.terms import Term
from pacspec.display.latex import IN_A_BROWSER, LATEX, prose
from pacspec.lang.show import PLAIN, Notation, show

WIDTH = 100
_PREAMBLE = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[margin=1.7cm]{geometry}
\usepackage{lmodern,amsmath,amssymb}
\setlength{\parindent}{0pt}
\raggedright
\begin{document}"""


class Math(NamedTuple):
    """A template in plain notation, such as "{0} = {1}", and the terms for its holes."""

    template: str
    terms: tuple[Term, ...] = ()

    def written(self, notation: Notation) -> str:
        return notation.filled(self.template, *(show(term, notation) for term in self.terms))


Part: TypeAlias = str | Math


def math(term: Term) -> Math:
    return Math("{0}", (term,))


class Kind(Enum):
    TITLE = auto()
    HEADING = auto()
    LINE = auto()


@dataclass(frozen=True)
class Block:
    parts: Sequence[Part]
    kind: Kind = Kind.LINE
    depth: int = 0
    number: str = ""  # of a step
    mark: str = ""  # how far the step can be trusted
    below: Sequence[Part] = ()  # a second line


def printable(text: str) -> str:
    """Wide spaces stay, and so do the joiners that some scripts are spelled with."""

    def is_harmless(at: int, c: str) -> bool:
        if c in "\u200c\u200d":
            return at > 0 and not text[at - 1].isascii()
        return c.isprintable() or unicodedata.category(c) == "Zs"

    return "".join(
        c if is_harmless(at, c) else c.encode("unicode_escape").decode()
        for at, c in enumerate(text)
    )


def _joined(
    parts: Sequence[Part], words: Callable[[str], str], formula: Callable[[Math], str]
) -> str:
    return "".join(words(printable(p)) if isinstance(p, str) else formula(p) for p in parts)


def as_text(blocks: Sequence[Block]) -> str:
    lines: list[str] = []
    for block in blocks:
        lines += [""] * (block.kind is Kind.HEADING)
        start = "  " * (block.depth + (block.kind is Kind.LINE))
        start += f"{block.number}. " * bool(block.number)
        indent = " " * (len(start) + 2 * (not block.number))
        text, below = (
            _joined(parts, str, lambda formula: printable(formula.written(PLAIN)))
            for parts in (block.parts, block.below)
        )
        lines += _wrapped(text, start, indent) + _wrapped(below, f"{indent}  ", f"{indent}    ")
        if block.mark and len(lines[-1]) + len(block.mark) + 4 > WIDTH:
            lines.append(indent)
        lines[-1:] = [line + f"  [{block.mark}]" * bool(block.mark) for line in lines[-1:]]
    return "\n".join(lines) + "\n"


def _wrapped(text: str, first: str, later: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )


def _dollars(formula: Math, notation: Notation = LATEX) -> str:
    return f"${formula.written(notation).strip()}$"


def as_markdown(blocks: Sequence[Block]) -> str:
    def line(parts: Sequence[Part]) -> str:
        return _joined(
            parts,
            lambda text: re.sub(r"([\\`*_\[\]<>|$&#~!])", r"\\\1", text),
            lambda formula: _dollars(formula, IN_A_BROWSER),
        )

    paragraphs = []
    for block in blocks:
        start = {Kind.TITLE: "## ", Kind.HEADING: "### "}.get(block.kind, "&emsp;" * block.depth)
        start += f"**{block.number}.** " * bool(block.number)
        mark = f" *({line([block.mark])})*" * bool(block.mark)
        below = f"  \n{'&emsp;' * (block.depth + 2)}{line(block.below)}" * bool(block.below)
        paragraphs.append(start + line(block.parts) + mark + below)
    return "\n\n".join(paragraphs) + "\n"


def as_latex(blocks: Sequence[Block]) -> str:
    """A whole document."""
    lines = [_PREAMBLE]
    for block in blocks:
        text, below = (_joined(parts, prose, _dollars) for parts in (block.parts, block.below))
        if block.kind is not Kind.LINE:
            lines.append(f"\\{'sub' * (block.kind is Kind.HEADING)}section*{{{text}}}")
            continue
        number = (
            f"\\makebox[2em][l]{{\\textbf{{{block.number}.}}}}"
            if len(block.number) < 3
            else f"\\textbf{{{block.number}.}} "
        )
        text = number * bool(block.number) + text
        text += f" \\mbox{{\\small\\textit{{({prose(block.mark)})}}}}" * bool(block.mark)
        text += f"\\\\[2pt]\\hspace*{{3.5em}}{below}" * bool(below)
        space = "medskip" if block.number else "smallskip"
        lines.append(f"{{\\leftskip={2 * block.depth}em\\hangindent=2em {text}\\par}}\\{space}")
    return "\n".join([*lines, "\\end{document}\n"])
