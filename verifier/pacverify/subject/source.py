"""Where code under test comes from, and how it is to be called."""

from __future__ import annotations

import ast
import contextlib
import glob
import importlib.machinery
import pickle
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pacverify.errors import InputError
from pacverify.subject.limits import Limits
from pacverify.subject.subjects import InFile, InModule, Pickled, Subject
from pacverify.support.files import existing_file
from pacverify.support.loading import is_file, short_path, split_reference


@dataclass(frozen=True)
class Source:
    """Enough for another process to find the code, and to call it."""

    subject: Subject
    import_path: tuple[str, ...]
    limits: Limits = field(default_factory=Limits)
    labels: tuple[Any, Any] = (True, False)
    one_of_many: bool = False  # a missing name is then the code's fault, and not the caller's
    call_file: str = ""  # holds the number of the call in progress, for whoever outlives it
    fatal_calls: Mapping[int, str] = field(default_factory=dict)  # each killed an earlier process


def _import_path(folder: Path | None) -> tuple[str, ...]:
    return *(str(Path(entry).resolve()) for entry in sys.path), str(folder or Path.cwd())


def whole_module(name: str) -> Source:
    return Source(InModule(name, "", name), _import_path(None), Limits(megabytes=None))


def source_of(code: object, folder: Path | None = None, definitions_only: bool = False) -> Source:
    """`code` is FILE.py:NAME, module:NAME, or the class, function or estimator itself."""
    return Source(_subject(code, folder, definitions_only), _import_path(folder))


def _subject(code: object, folder: Path | None, definitions_only: bool) -> Subject:
    if isinstance(code, str):
        where, name = split_reference(code)
        if not is_file(where):
            return InModule(code, name, where)
        file = existing_file(folder / where if folder else where)
        return InFile(f"{short_path(str(file))}:{name}", name, file, definitions_only)
    if not callable(code) and not hasattr(code, "predict"):
        raise InputError(f"the code to test must be a class or a function, not {code!r}")
    name = getattr(code, "__name__", type(code).__name__)
    try:
        return Pickled(name, name, pickled(code, code))
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"{name} cannot be sent to another process ({error})") from None


def sources_of(
    code: Sequence[object], definitions_only: bool, limits: Limits, labels: tuple[Any, Any]
) -> list[Source]:
    if not code:
        raise InputError("there is no code to test")
    each = [one for given in code for one in expanded(given)]
    many = len(each) > 1 or each[0] is not code[0]
    subjects: dict[str, Subject] = {}
    for subject in (_subject(one, None, definitions_only) for one in each):
        # Two functions may share a name, and a file may be named twice.
        if subject.shown in subjects and isinstance(subject, Pickled):
            subject = replace(subject, shown=f"{subject.shown} ({len(subjects) + 1})")
        subjects[subject.shown] = subject
    return [Source(s, _import_path(None), limits, labels, many) for s in subjects.values()]


def pickled(whole: object, *code: object) -> bytes:
    """`code` is the functions and classes in it."""
    import cloudpickle

    # pytest can load a test file under a name that no other process could import.
    modules = {sys.modules.get(getattr(each, "__module__", "")) for each in code}
    with contextlib.ExitStack() as registered:
        for module in filter(_is_hidden, modules):
            cloudpickle.register_pickle_by_value(module)
            registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(whole))


def _is_hidden(module: object) -> bool:
    top = getattr(module, "__name__", "__main__").partition(".")[0]
    has_file = bool(getattr(module, "__file__", None))
    return has_file and top != "__main__" and not importlib.machinery.PathFinder.find_spec(top)


def expanded(code: object) -> list[object]:
    """FOLDER:NAME and GLOB:NAME stand for a FILE.py:NAME for each file, in order of name."""
    if not isinstance(code, str):
        return [code]
    where, name = split_reference(code)
    if Path(where).is_dir() and (is_file(where) or not Path(where, "__init__.py").exists()):
        pattern = str(Path(glob.escape(where), "*.py"))
    elif {*"*?["} & {*where} and not Path(where).exists():
        pattern = where
    else:
        return [code]
    files = sorted(each for each in glob.glob(pattern, recursive=True) if each.endswith(".py"))  # noqa: PTH207
    if not files:
        raise InputError(f"{where} holds no Python files.")
    return [f"{file}:{name}" for file in files]


def labels_of(given: str | Sequence[Any] | None) -> tuple[Any, Any]:
    """The positive label and the negative one. As text, 1,-1 are numbers and '1','0' are not."""

    def typed(text: str) -> Any:
        try:
            value = ast.literal_eval(text)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return text
        return value if isinstance(value, str | int | float) else text

    if given is None:
        return True, False
    labels = [typed(each.strip()) for each in given.split(",")] if isinstance(given, str) else given
    if len(labels) != 2 or labels[0] == labels[1] or "" in labels:
        raise InputError("labels: give the positive label and then the negative one, as in yes,no.")
    if isinstance(labels[0], str) != isinstance(labels[1], str):
        return str(labels[0]), str(labels[1])
    return labels[0], labels[1]
