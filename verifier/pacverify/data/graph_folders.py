"""A folder with a file for each graph."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from pacverify.data import cells
from pacverify.data.graph_sample import Graph
from pacverify.errors import InputError

_PROSE = re.compile(r"(?i)(read_?me|licen[cs]e)(\.(txt|md|rst))?")


def read_folder(folder: Path, read: Callable[[Path], Iterator[Graph]]) -> Iterator[Graph]:
    entries = _visible(folder)
    sides = [each for each in entries if each.is_dir()]
    if strays := [each for each in sides if cells.truth(each.name) is None]:
        raise InputError(f"{strays[0]} must be called positive or negative.")
    files = [file for side in sides for file in _visible(side)] if sides else entries
    prose = [file for file in files if _PROSE.fullmatch(file.name)]
    notes = [f"left out {file}, which is no example by its name" for file in prose]
    if sides and (loose := [each.name for each in entries if each not in sides]):
        notes.append(f"left out {', '.join(loose[:5])}: only the folders in {folder} are read")
    for file in files:
        for graph in () if file in prose else read(file):
            side = file.parent.name if sides else graph.label
            if cells.truth(graph.label or "") not in (None, cells.truth(side or "")):
                raise InputError(f"{graph.name} has the label {graph.label!r}, unlike its folder.")
            yield graph._replace(label=side, notes=[*graph.notes, *notes])


def _visible(folder: Path) -> list[Path]:
    clutter = ("Thumbs.db", "desktop.ini", "__MACOSX")
    try:
        return sorted(e for e in folder.iterdir() if e.name[0] != "." and e.name not in clutter)
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None
