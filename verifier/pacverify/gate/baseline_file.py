"""Baselines as JSON. docs/gate.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from pacverify.errors import InputError
from pacverify.results import Verdict
from pacverify.support.files import FileName, read_json, write_text

FORMAT = 1
SECTIONS = ("check", "test")

Entry: TypeAlias = dict[str, Any]
Stored: TypeAlias = dict[str, Any]

_SAID = {"text": str, "digest": str}
_ENTRY = {"verdict": str, "ok": bool, "statement": dict, "assumes": list}


def read(file: FileName, may_be_missing: bool) -> Stored:
    if not Path(file).exists():
        if not may_be_missing:
            raise InputError(f"the baseline {file} does not exist. Make it with --update-baseline.")
        return {"format": FORMAT, "axioms": {}, **{section: {} for section in SECTIONS}}
    stored = read_json(file)
    version = stored.get("format") if isinstance(stored, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{file} has format {version}, and this release reads {FORMAT}. Upgrade pacverify."
        )
    try:
        _validate(stored)
    except ValueError as problem:
        raise InputError(f"{file} is damaged, or is not a baseline: {problem}.") from None
    return dict(stored)


def _require(data: Any, where: str, fields: Mapping[str, type]) -> None:
    if not isinstance(data, dict):
        raise ValueError(f"{where} is not an object")
    for name, kind in fields.items():
        if type(data.get(name)) is not kind:
            raise ValueError(f"{where} has no valid {name!r}")


def _validate(stored: Any) -> None:
    _require(stored, "it", {"format": int, "axioms": dict, **dict.fromkeys(SECTIONS, dict)})
    if stored["format"] < 1:
        raise ValueError("it has no valid 'format'")
    for name, axiom in stored["axioms"].items():
        _require(axiom, f"the axiom {name}", _SAID)
    for name, entry in (each for section in SECTIONS for each in stored[section].items()):
        _require(entry, name, _ENTRY)
        for said in {"statement", "setting"} & {*entry}:
            _require(entry[said], f"the {said} of {name}", _SAID)
        if entry["verdict"] not in list(Verdict):
            raise ValueError(f"{name} has no valid 'verdict'")
        if not all(isinstance(a, str) and a in stored["axioms"] for a in entry["assumes"]):
            raise ValueError(f"{name} assumes something that is not among the axioms")
        saved = entry.get("counterexamples", [])
        if not isinstance(saved, list) or not all(isinstance(each, dict) for each in saved):
            raise ValueError(f"{name} has no valid 'counterexamples'")


def write(file: FileName, stored: Stored) -> None:
    write_text(file, _laid_out(stored, 0) + "\n")


def _laid_out(data: Any, depth: int) -> str:
    """A line for each field of an entry, and for each counterexample, so that diffs are short."""
    indent, inner = "  " * depth, "  " * (depth + 1)
    if isinstance(data, dict) and data and depth < 3:
        order = sorted(data, key=lambda name: (name != "format", name))
        lines = [f"{inner}{_laid_out(k, 3)}: {_laid_out(data[k], depth + 1)}" for k in order]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(data, list) and data and isinstance(data[0], dict):
        return "[\n" + ",\n".join(inner + _laid_out(each, 3) for each in data) + f"\n{indent}]"
    return json.dumps(data, ensure_ascii=False, sort_keys=True)
