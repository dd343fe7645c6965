"""Every name, parameter and flag of a release is still there, and takes the same calls."""

import importlib
import inspect
import pkgutil
from pathlib import Path

import click
import pytest

import pacspec
import pacspec.catalogue
import pacverify
from pacspec.catalogue.graphs import Graph
from pacspec.catalogue.supergraph import supergraph
from pacverify.cli import main


def released(section):
    text = Path(__file__).with_name("released.txt").read_text(encoding="utf-8")
    rows = text.split(f"[{section}]\n")[1].split("\n\n")[0].splitlines()
    return {key: names for key, *names in map(str.split, rows)}


@pytest.fixture(scope="module")
def find(tmp_path_factory):
    """The object that module:name.member stands for. A call stands for what it returns."""
    table = tmp_path_factory.mktemp("surface") / "table.csv"
    table.write_text("a,y\nx,yes\nz,no\n")
    bounds = pacverify.bound(vertices=3, epsilon=0.1, delta=0.1)
    returned = {
        "bound()": bounds,
        "bound()[]": bounds["edge"],
        "learn()": pacverify.learn("find-s", table),
        "explain()": pacverify.explain(),
    }

    def found(key):
        module, _, path = key.partition(":")
        first, *rest = path.split(".")
        thing = returned[first] if "(" in first else getattr(importlib.import_module(module), first)
        for name in rest:
            thing = getattr(thing, name)
        return thing

    return found


def test_declared_names_are_in_all():
    for module, names in released("declared").items():
        imported = {}
        exec(f"from {module} import *", imported)
        assert {*names} - {*imported} == set(), module


def test_other_names_of_the_catalogue_can_still_be_imported():
    for module, names in released("reachable").items():
        assert {*names} - {*vars(importlib.import_module(module))} == set(), module


def test_every_module_of_the_catalogue_says_what_it_offers():
    for each in pkgutil.iter_modules(pacspec.catalogue.__path__):
        assert hasattr(importlib.import_module(f"pacspec.catalogue.{each.name}"), "__all__")


def signature_of(thing):
    if isinstance(thing, pacspec.Provable):
        return [each.payload for each in thing.parameters]
    if inspect.isclass(thing):
        thing = thing.__init__
    words, keywords_only = [], False
    parameters = inspect.signature(thing).parameters.values()
    for each in (each for each in parameters if each.name not in ("self", "cls")):
        words += ["*"] * (each.kind is each.KEYWORD_ONLY and not keywords_only)
        keywords_only |= each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL)
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        words.append(stars + each.name + "=" * (each.default is not each.empty))
    return words


def broken_calls(old, new):
    """The parameters through which a call that fitted the old signature may not fit the new."""

    def positional(words):
        ends = (at for at, word in enumerate(words) if word.startswith("*"))
        return [word.rstrip("=") for word in words[: next(ends, None)] if word != "/"]

    lost = [word for word in old if word not in ("/", "*") and not {word, f"{word}="} & {*new}]
    needed = [word for word in new if word not in old and word[0] != "*" and word[-1] != "="]
    moved = positional(old) * (positional(new)[: len(positional(old))] != positional(old))
    return lost + needed + moved


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= * c", True),
        ("a= b= d= * e= c= **more", True),
        ("a b * c", False),
        ("a d= b= * c", False),
        ("a * b= c", False),
        ("a b= * c d", False),
        ("a b=", False),
    ],
)
def test_a_changed_signature_is_noticed(new, fits):
    assert (broken_calls(["a", "b=", "*", "c"], new.split()) == []) == fits


def test_parameters(find):
    broken = {
        key: broken_calls(old, signature_of(find(key)))
        for key, old in released("parameters").items()
    }
    assert {key: words for key, words in broken.items() if words} == {}


def instances():
    """For the classes whose members are set on each object."""
    bound = pacspec.catalogue.bounds.edge
    about_code = [
        pacspec.Implements("a.b", supergraph, "a:b"),
        pacspec.FailsLike("a.c", supergraph, "a:b"),
        pacspec.BoundHolds("a.d", bound, supergraph, "a:b"),
    ]
    views = []
    for decorator in supergraph.invariant, supergraph.each_step:
        decorator(lambda s: views.append(s) or Graph.full() <= s.target).withdraw()
    for claim in about_code:
        claim.withdraw()
    theorem = pacspec.catalogue.supergraph_pac.pac
    return [bound, supergraph, theorem, pacspec.SpecError(""), *about_code, *views]


def test_members(find):
    made, lost = instances(), {}
    for key, names in released("members").items():
        thing = find(key)
        own = [each for each in made if inspect.isclass(thing) and isinstance(each, thing)]
        has = {name for each in (thing, *own) for name in dir(each)}
        has |= {*getattr(thing, "__dataclass_fields__", ()), *getattr(thing, "_fields", ())}
        lost[key] = {*names} - has
    assert {key: names for key, names in lost.items() if names} == {}


def test_commands():
    for command, old in released("commands").items():
        parameters = main.commands[command].params
        arguments = [each.name for each in parameters if isinstance(each, click.Argument)]
        assert arguments == [word for word in old if word[0] != "-"]
        assert {*old} - {flag for each in parameters for flag in each.opts} == set(), command
