import compileall
import functools
import gc
import importlib.util
import itertools
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import pacspec.catalogue
import pacverify
from pacspec.lang.claims import claims_of
from pacverify.decide.specs import room_for_deep_terms
from pacverify.kernel.solver import Budget, Solver
from pacverify.prove.prover import Prover

_copies = itertools.count()


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="use 20 seeds wherever CI uses fewer")


def pytest_sessionstart(session):
    """Or else, under PYTHONDONTWRITEBYTECODE, each of a thousand processes would compile it all."""
    if not hasattr(session.config, "workerinput"):
        for package in pacspec, pacverify:
            compileall.compile_dir(package.__path__[0], quiet=1)


def pytest_collection_finish():
    """Terms are many and long-lived, and sweeping them again and again finds nothing."""
    gc.freeze()
    gc.set_threshold(20_000, 100)


@pytest.fixture
def seeds(request):
    """The seeds for a test that is too slow to run on all 20 every time."""
    return lambda usually: range(20 if request.config.getoption("--thorough") else usually)


@pytest.fixture(autouse=True)
def _not_on_a_runner(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture(scope="session")
def solver():
    with Solver(Budget(seconds=120)) as running:
        yield running


@pytest.fixture
def decide(solver):
    """The finding on a claim that is a formula."""
    with room_for_deep_terms():
        yield Prover(solver).decide


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def cli(tmp_path):
    """Runs the command in the test's own folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-P", "-m", "pacverify", *map(str, arguments)]
        options = {"cwd": tmp_path, "capture_output": True, "encoding": "utf-8"} | options
        done = subprocess.run(command, check=False, **options)
        assert "Traceback" not in done.stderr
        return done

    return run


class _OnDemand:
    """Imports only the module that a claim is in."""

    def __init__(self, package):
        self._package = package

    def __getitem__(self, id):
        module = importlib.import_module(f"{self._package}.{_homes()[id]}")
        return next(claim for claim in claims_of(module) if claim.id == id)


@functools.cache
def _homes():
    names = pacspec.catalogue.MODULES
    modules = {name: importlib.import_module(f"pacspec.catalogue.{name}") for name in names}
    return {claim.id: name for name, module in modules.items() for claim in claims_of(module)}


@pytest.fixture
def edited_catalogue(tmp_path, monkeypatch):
    """The claims, by id, of a copy of the catalogue in which one piece of text is replaced."""

    def load(module, old, new):
        name = f"edited_catalogue_{next(_copies)}"
        original = Path(pacspec.catalogue.__file__).parent
        shutil.copytree(original, tmp_path / name)
        path = tmp_path / name / f"{module}.py"
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{old!r} must occur once in {module}.py"
        path.write_text(text.replace(old, new), encoding="utf-8")
        Path(importlib.util.cache_from_source(path)).unlink(missing_ok=True)
        monkeypatch.syspath_prepend(tmp_path)
        return _OnDemand(name)

    return load
