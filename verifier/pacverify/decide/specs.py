"""Find claims and learners, in the catalogue and in users' files."""

from __future__ import annotations

import ast
import contextlib
import fnmatch
import importlib
import os
import pathlib
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import ModuleType
from typing import NamedTuple

from pacspec import Learner, catalogue
from pacspec.lang.claims import Claim, claims_of
from pacspec.learning.guarantees import Learns
from pacspec.learning.learner import AnyLearner, claims_beside, machine_of
from pacspec.learning.machine import Machine
from pacspec.learning.runs import MistakeBound
from pacverify.decide import ids
from pacverify.errors import InputError, NoClaimsError
from pacverify.support.child import RECURSION_LIMIT
from pacverify.support.files import existing_file
from pacverify.support.loading import (
    around,
    beside,
    describe,
    is_file,
    package_of,
    run_file,
    short_path,
    split_reference,
)

Path = str | os.PathLike[str]


@contextlib.contextmanager
def room_for_deep_terms() -> Iterator[None]:
    """And for the long numbers that a counterexample may hold."""
    before, digits = sys.getrecursionlimit(), sys.get_int_max_str_digits()
    sys.setrecursionlimit(max(before, RECURSION_LIMIT))
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
        sys.set_int_max_str_digits(digits)


@contextlib.contextmanager
def _users_code(file: str) -> Iterator[None]:
    """What a spec prints goes to standard error, and what it raises is a mistake in the input."""
    try:
        with contextlib.redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise InputError(describe(error, file)) from None


def _load(file: Path) -> ModuleType:
    path = existing_file(os.fspath(file))
    with _users_code(str(path)):
        tree = ast.parse(path.read_bytes(), path)
        root, package = package_of(path, tree)
        with around(path, root):
            module = run_file(path, tree, package)
            for claim in claims_of(module):
                claim.finish_tracing()
    return module


def _catalogue(wanted: Sequence[str]) -> Iterator[ModuleType]:
    """Each learner is traced as it loads, so this stops once it has all of those ids."""
    missing = {*wanted}
    for name in catalogue.MODULES:
        yield (module := importlib.import_module(f"{catalogue.__name__}.{name}"))
        missing -= {claim.id for claim in claims_of(module)}
        if wanted and not missing:
            return


def claims_in(specs: Sequence[Path | Claim], wanted: Sequence[str] = ()) -> list[Claim]:
    """The claims that are given and those of the files, or else the catalogue's."""
    claims = [each for each in specs if isinstance(each, Claim)]
    files = [each for each in specs if not isinstance(each, Claim)]
    if wrong := [each for each in files if not isinstance(each, str | os.PathLike)]:
        raise InputError(f"a spec is a file or a claim, and not a {type(wrong[0]).__name__}.")
    distinct = {existing_file(os.fspath(file)): file for file in files}
    for module in map(_load, distinct.values()) if specs else _catalogue(wanted):
        if not claims_of(module):
            raise NoClaimsError(
                f"{short_path(str(module.__file__))} makes no claims. "
                "Decorate a function with @learner.invariant or @learner.each_step."
            )
        claims += claims_of(module)
    ids.require_distinct(claims)
    ids.require_clear_footing(claims)
    return list(dict.fromkeys(claims))


def as_globs(select: str | Sequence[str]) -> Sequence[str]:
    return [select] if isinstance(select, str) else select


def matches(id: str, globs: Sequence[str]) -> bool:
    return not globs or id in globs or any(fnmatch.fnmatchcase(id, glob) for glob in globs)


def selected(claims: Sequence[Claim], globs: Sequence[str]) -> list[Claim]:
    """Every glob must match something, or a typing slip would switch a check off."""
    known = [claim.id for claim in claims]
    for glob in globs:
        if glob not in known and not fnmatch.filter(known, glob):
            raise InputError(f"no claim matches {glob!r}.{suggestion(glob, known)}")
    return [claim for claim in claims if matches(claim.id, globs)]


def suggestion(typed: str, names: Iterable[str], takes_globs: bool = True) -> str:
    import difflib

    names = list(names)
    if takes_globs and any(name.startswith(f"{typed}.") for name in names):
        return f" Did you mean '{typed}.*'?"
    near = [name for name in names if typed in name][:3] or difflib.get_close_matches(typed, names)
    return f" Did you mean {' or '.join(near)}?" if near else ""


def _learners(module: ModuleType) -> dict[str, AnyLearner]:
    return {name: value for name, value in vars(module).items() if isinstance(value, Learner)}


class Spec(NamedTuple):
    learner: AnyLearner
    own_claims: Sequence[Claim] = ()

    def at(self, parameters: Mapping[str, object] | None) -> Machine:
        from pacverify.decide.parameters import at_values

        return at_values(self.machine, parameters)

    @property
    def machine(self) -> Machine:
        return machine_of(self.learner)

    def claims(self) -> list[Claim]:
        """Those of the file that names the learner, and the catalogue's."""
        return list(dict.fromkeys([*self.own_claims, *claims_in([])]))


def spec_named(learner: str | AnyLearner) -> Spec:
    """`learner` is a catalogue name, SPEC.py:NAME, module:NAME, or the learner itself."""
    if isinstance(learner, Learner):
        return _spec(learner, ())
    if ":" not in learner and not is_file(learner):
        name = learner.replace("-", "_")
        homes = {each.replace("-", "_"): home for each, home in catalogue.LEARNERS.items()}
        if name not in homes:
            names = ", ".join(catalogue.LEARNERS)
            raise InputError(f"the catalogue has no learner named {learner!r}. It has {names}.")
        module = importlib.import_module(f"{catalogue.__name__}.{homes[name]}")
        return Spec(getattr(module, name))
    where, name = split_reference(learner)
    if is_file(where):
        module = _load(where)
    else:
        with _users_code(where), beside(pathlib.Path.cwd()):
            module = importlib.import_module(where)
    if name not in (known := _learners(module)):
        offer = f" It has {', '.join(sorted(known))}." if known else ""
        raise InputError(f"{where} has no learner named {name!r}.{offer}")
    return _spec(known[name], claims_of(module))


def _spec(learner: AnyLearner, in_its_file: Sequence[Claim]) -> Spec:
    ids.require_distinct(in_its_file)
    beside = [claim for claim in claims_beside(learner) if claim.machine is machine_of(learner)]
    used = [claim for claim in beside if isinstance(claim, Learns | MistakeBound)]
    # In a notebook, running an edited cell again makes a second claim with the same id.
    ids.require_unambiguous(claim for claim in beside if "__file__" in claim.namespace)
    ids.require_clear_footing([*in_its_file, *used])
    return Spec(learner, list(dict.fromkeys([*in_its_file, *used])))
