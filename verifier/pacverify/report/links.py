"""What rests on what, and links to the claims that a page names."""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup, escape

from pacverify.report.text import printable


class Ground(NamedTuple):
    """Something that a result may rest on."""

    kind: str
    summary: str
    rests_on: Sequence[str] = ()


class Branch(NamedTuple):
    id: str
    below: Sequence[Branch]
    is_repeat: bool  # what it rests on is listed where it first came


def _pattern(ids: Collection[str]) -> re.Pattern[str]:
    """An id with no dot is too like a word."""
    names = sorted((printable(id) for id in ids if "." in id), key=len, reverse=True)
    return re.compile(rf"(?<![\w.-])({'|'.join(map(re.escape, names)) or '(?!)'})(?![\w-]|\.\w)")


def named_in(lines: Iterable[str], ids: Collection[str]) -> list[str]:
    return [id for id in dict.fromkeys(_pattern(ids).findall("\n".join(lines))) if id in ids]


@dataclass(frozen=True)
class Links:
    ids: Sequence[str]  # of all that the page shows, in order
    grounds: Mapping[str, Ground]

    @functools.cached_property
    def _anchors(self) -> dict[str, str]:
        return {printable(id): f"c{at}" for at, id in reversed(list(enumerate(self.ids)))}

    @functools.cached_property
    def _names(self) -> re.Pattern[str]:
        return _pattern(self.ids)

    def __contains__(self, id: str) -> bool:
        return printable(id) in self._anchors

    def to(self, id: str) -> Markup:
        id = printable(id)
        return Markup('<a href="#{}">{}</a>').format(self._anchors[id], id)

    def within(self, text: str) -> Markup:
        pieces = enumerate(self._names.split(printable(text)))
        return Markup().join(self.to(piece) if at % 2 else escape(piece) for at, piece in pieces)

    def under(self, id: str) -> Sequence[Branch]:
        """Everything that it rests on. Citations may go round in a circle."""
        seen = set()

        def branch(id: str) -> Branch:
            below = self.grounds[id].rests_on if id in self.grounds else ()
            if id in seen:
                return Branch(id, (), bool(below))
            seen.add(id)
            return Branch(id, [branch(each) for each in below], False)

        return branch(id).below
