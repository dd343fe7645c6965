"""Compare results with a baseline, and bring the baseline up to date."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pacverify.errors import InputError
from pacverify.gate import baseline_file
from pacverify.gate.baseline_file import SECTIONS, Entry
from pacverify.gate.meaning import Digests, Meaning
from pacverify.results import Result, Verdict, own_axioms
from pacverify.results.evidence import OneMutant
from pacverify.support.files import FileName, locked

_STRENGTH = {Verdict.PROVED: 4, Verdict.EXACT: 3, Verdict.TESTED: 2, Verdict.UNKNOWN: 1}
_REPLAYED = ("parameters", "target", "steps", "values", "spelling", "seed")


class Record(NamedTuple):
    key: str  # the claim's id and, for `test`, the code
    result: Result
    meaning: Meaning
    axioms: Mapping[str, Digests] = {}


class Baseline:
    """One section of the file: that of `check`, or that of `test`."""

    def __init__(self, file: FileName, section: str, updating: bool) -> None:
        self._file, self._section, self._updating = file, section, updating
        self._stored = baseline_file.read(file, may_be_missing=updating)
        self._entries: dict[str, Entry] = self._stored[section]

    def saved(self, key: str) -> list[dict[str, Any]]:
        return list(self._entries.get(key, {}).get("counterexamples", []))

    def judged(self, records: Sequence[Record], selects: Callable[[str], bool]) -> list[Result]:
        """The results, with their regressions. `selects` says which ids the call was about."""
        present = {record.key for record in records}
        expected = [key for key in self._entries if key in present or selects(_id_in(key))]
        gone = [key for key in expected if key not in present]
        if self._updating:
            self._update(records, gone)
            return [record.result for record in records]
        if not expected:
            raise InputError(
                f"{self._file} has nothing to compare these results with. "
                "Add them with --update-baseline."
            )
        return [*map(self._compared, records), *map(self._missing, gone)]

    def _missing(self, key: str) -> Result:
        entry = self._entries[key]
        objection = f"it has disappeared; in the baseline it is {entry['verdict']}"
        return Result(
            Verdict.UNKNOWN,
            objections=(objection,),
            id=_id_in(key),
            statement=entry["statement"]["text"],
            code=key.partition(" of ")[2] or None,
        )

    def _regressions(self, record: Record) -> Iterator[str]:
        if (old := self._entries.get(record.key)) is None:
            return
        result, was = record.result, Verdict(old["verdict"])
        if result.is_fallacy != (was is Verdict.REFUTED and old["ok"]) and old["ok"]:
            yield "it is now expected to be " + ("false" if result.is_fallacy else "true")
        elif (old["ok"] and not result.ok) or (
            not result.is_fallacy and _STRENGTH.get(result.verdict, 0) < _STRENGTH.get(was, 0)
        ):
            yield f"its verdict has weakened from {was} to {result.verdict}"
        yield from _changed("its statement", old["statement"], record.meaning.statement)
        if self._section == "test" and result.id.endswith(".mistake_bound"):
            yield from _in_words_alone(old["statement"], record.meaning.statement)
        yield from _changed("what its learner assumes", old.get("setting"), record.meaning.setting)
        if old["ok"] and (more := sorted({*result.assumes} - {*old["assumes"]})):
            yield f"it assumes more than before: {', '.join(more)}"
        for name in sorted({*record.axioms} & {*old["assumes"]} - {*self._unrecorded(record)}):
            yield from _changed(
                f"the axiom {name}", self._stored["axioms"][name], record.axioms[name]
            )

    def _unrecorded(self, record: Record) -> list[str]:
        """The oldest baselines have no digest of an axiom that lies only under a sample size."""
        axioms = self._stored["axioms"]
        return [name for name in record.axioms if name in axioms and not axioms[name]["digest"]]

    def _compared(self, record: Record) -> Result:
        result = record.result
        if unrecorded := own_axioms(self._unrecorded(record)):
            note = (
                f"the baseline does not say what {', '.join(unrecorded)} stated, so a change "
                "would go unseen: read it, and then give --update-baseline"
            )
            result = replace(result, reason="; ".join(filter(None, [result.reason, note])))
        return replace(result, objections=(*result.objections, *self._regressions(record)))

    def _update(self, records: Sequence[Record], gone: Sequence[str]) -> None:
        """On the file as it is now, since another call may have written it during this one."""
        with locked(self._file):
            stored = baseline_file.read(self._file, may_be_missing=True)
            entries, axioms = stored[self._section], stored["axioms"]
            for key, result, meaning, under in records:
                old = entries.get(key, {})
                entry: Entry = {"verdict": result.verdict.value, "ok": result.ok}
                entry["assumes"] = list(result.assumes)
                for name, said in meaning._asdict().items():
                    entry |= {name: _kept(old.get(name), said)} if said else {}
                if saved := _with_new(old.get("counterexamples", []), result):
                    entry["counterexamples"] = saved
                entries[key] = entry
                axioms |= {name: _kept(axioms.get(name), said) for name, said in under.items()}
            for key in gone:
                entries.pop(key, None)
            used = {a for s in SECTIONS for entry in stored[s].values() for a in entry["assumes"]}
            baseline_file.write(self._file, stored | {"axioms": {a: axioms[a] for a in used}})


def _id_in(key: str) -> str:
    return key.partition(" of ")[0]


def _changed(what: str, old: Mapping[str, str] | None, new: Digests | None) -> Iterator[str]:
    if not (old or new) or (old and new and _is_same(old, new)):
        return
    if old and new and old["text"] == new.text:
        yield f"{what} has changed: it reads the same, but a definition under it differs"
    else:
        yield f"{what} has changed. It was: {old and old['text']}. It is now: {new and new.text}"


def _in_words_alone(old: Mapping[str, str], new: Digests) -> Iterator[str]:
    """The oldest baselines have a mistake bound in their text, and in no digest."""
    if "full_digest" not in old and _is_same(old, new) and old["text"] != new.text:
        yield f"its statement has changed. It was: {old['text']} It is now: {new.text}"


def _is_same(old: Mapping[str, str], new: Digests) -> bool:
    if "full_digest" in old:
        return old["full_digest"] == new.full_digest
    return old["digest"] == new.digest


def _kept(old: Mapping[str, str] | None, new: Digests) -> Mapping[str, str]:
    """Renaming a variable changes the text alone, and should leave no trace in a diff."""
    return old if old and "full_digest" in old and _is_same(old, new) else new._asdict()


def _with_new(saved: list[dict[str, Any]], result: Result) -> list[dict[str, Any]]:
    found = result.counterexample or {}
    if result.is_fallacy or not {"steps", "values"} & {*found} or result.evidence.has(OneMutant):
        return saved
    data = {k: v for k, v in found.items() if k in _REPLAYED or type(v) is int}
    if "steps" in data:
        data["steps"] = [{k: v for k, v in s.items() if k != "memory"} for s in data["steps"]]
    return saved if data in saved else [*saved, data]
