"""LaTeX notation. Only characters that are known to be harmless are passed through."""

import itertools
import re
import unicodedata

from pacspec.lang.show import Notation

_COMMANDS = {
    "ε": "varepsilon", "δ": "delta", "ω": "omega", "α": "alpha", "β": "beta", "γ": "gamma",
    "λ": "lambda", "μ": "mu", "σ": "sigma", "θ": "theta", "Σ": "Sigma", "ℓ": "ell",
    "→": "to", "←": "leftarrow", "↔": "leftrightarrow", "↦": "mapsto", "~": "sim",
    "∧": "land", "∨": "lor", "¬": "lnot", "∀": "forall", "∃": "exists",
    "≤": "le", "≥": "ge", "≠": "ne", "⊆": "subseteq", "⊈": "nsubseteq", "∈": "in", "∉": "notin",
    "∪": "cup", "∩": "cap", "∖": "setminus", "∅": "emptyset", "·": "cdot", "×": "times",
    "⌊": "lfloor", "⌋": "rfloor", "…": "ldots", "\\": "backslash", "∞": "infty", "‖": "Vert",
    "⟨": "langle", "⟩": "rangle", "η": "eta", "ζ": "zeta", "ι": "iota", "κ": "kappa", "ν": "nu",
    "ξ": "xi", "π": "pi", "ρ": "rho", "τ": "tau", "υ": "upsilon", "φ": "varphi", "χ": "chi",
    "ψ": "psi", "Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Ξ": "Xi", "Π": "Pi",
    "Φ": "Phi", "Ψ": "Psi", "Ω": "Omega",
}  # fmt: skip
_SYMBOLS = {
    **{symbol: f"\\{name} " for symbol, name in _COMMANDS.items()},
    **{symbol: f"\\{symbol}" for symbol in "{}_%#&$"},
    **{symbol: symbol for symbol in "+=()[]|/,.:;!?*"},
    **{"−": "-", "<": "< ", ">": "> ", "^": "\\wedge ", "½": "\\frac{1}{2}"},
    **{"′": "{}^{\\prime}", "²": "{}^{2}", "₀": "{}_{0}", "₂": "{}_{2}", "ₓ": "{}_{x}"},
}
_TEMPLATES = {
    "{0}^{1}": "{{{0}}}^{{{1}}}",
    "{0}/{1}": "\\frac{{{0}}}{{{1}}}",
    "C({0}, {1})": "\\binom{{{0}}}{{{1}}}",
    "Σ({0} < {2}: {1})": "\\sum_{{{0} < {2}}}({1})",
    "Σ({0} ∈ {2}: {1})": "\\sum_{{{0} \\in {2}}}({1})",
    "P[{0} ~ {2}: {1}]": "\\mathrm{{P}}_{{{0} \\sim {2}}}[{1}]",
    "E[{0} ~ {2}: {1}]": "\\mathrm{{E}}_{{{0} \\sim {2}}}[{1}]",
    "{{{0} | {1}}}": "\\{{{0} \\mid {1}\\}}",
}
# A run of letters and digits; a space that TeX would not supply for itself; any other character.
_TOKEN = re.compile(r"([A-Za-z0-9]+)|((?<=[A-Za-z.:]) | (?=[A-Za-z]))|(.)", re.DOTALL)
_EXPONENT = re.compile(r"\^(?:\(([^()]+)\)|(\w))")
_IN_PROSE = {
    **{symbol: f"\\{symbol}" for symbol in "{}_%#&$"},
    **{symbol: f"{{{symbol}}}" for symbol in "[]`"},
    **{"\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}"},
}


def _is_latin(character: str) -> bool:
    """Whether it is a plain letter with an accent, which any TeX can set."""
    parts = unicodedata.normalize("NFD", character)
    return character <= "ž" and parts[0].isascii() and len(parts) == 2


def _code_point(character: str) -> str:
    return f"U+{ord(character):04X}"


class Latex(Notation):
    stacks = True

    def words(self, text: str) -> str:
        return _TOKEN.sub(self._token, text)

    def _token(self, found: re.Match[str]) -> str:
        word, space, other = found.groups()
        if word:
            return f" {word}" if len(word) == 1 or word.isdigit() else f"\\mathrm{{{word}}}"
        if space or other == " ":
            return "\\ " if space else " "
        if other in _SYMBOLS:
            return _SYMBOLS[other]
        return f"\\text{{{other if other in '-@' or _is_latin(other) else _code_point(other)}}}"

    def filled(self, template: str, *parts: str) -> str:
        if template in _TEMPLATES:
            return _TEMPLATES[template].format(*parts)
        return super().filled(template, *parts)

    def shortened(self, text: str) -> str:
        return "\\ldots "  # cutting it would leave a brace open


class _InABrowser(Latex):
    """pdfLaTeX has fonts for few scripts, and a browser has them all."""

    def words(self, text: str) -> str:
        written = ""
        for is_word, group in itertools.groupby(text, _is_of_a_word):
            piece = "".join(group)
            is_foreign = is_word and any(not c.isascii() and c not in _SYMBOLS for c in piece)
            written += f"\0{piece}\0" if is_foreign else piece.replace("\0", " ")
        pieces = enumerate(written.split("\0"))
        return "".join(f"\\text{{{p}}}" if at % 2 else Latex.words(self, p) for at, p in pieces)


def _is_of_a_word(character: str) -> bool:
    category = unicodedata.category(character)
    is_picture = category == "So" and character not in _SYMBOLS
    return category[0] in "LM" or category == "Nd" or is_picture or character in "\u200c\u200d"


LATEX, IN_A_BROWSER = Latex(), _InABrowser()


def prose(text: str) -> str:
    """Running text, for pdfLaTeX."""

    def character(each: str) -> str:
        if each in _IN_PROSE or (" " <= each <= "~") or _is_latin(each):
            return _IN_PROSE.get(each, each)
        return f"\\ensuremath{{{_SYMBOLS[each]}}}" if each in _SYMBOLS else f"({_code_point(each)})"

    pieces = ["".join(map(character, each or "")) for each in _EXPONENT.split(text)]
    plain, bracketed, bare = pieces[::3], pieces[1::3], pieces[2::3]
    raised = (f"\\textsuperscript{{{a or b}}}" for a, b in zip(bracketed, bare, strict=True))
    return "".join(a + b for a, b in zip(plain, [*raised, ""], strict=True))
