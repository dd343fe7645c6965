"""The kernel is the only maker of `proved`. The import contracts hold the rest of its boundary."""

import ast
from pathlib import Path

import pytest

import pacverify

PACKAGE = Path(pacverify.__file__).parent


def makes_proved(source):
    """Whether it does more with the verdict than compare with it, or builds the kernel's answer."""
    tree = ast.parse(source)
    compared = [n for c in ast.walk(tree) if isinstance(c, ast.Compare) for n in ast.walk(c)]
    keys = [key for table in ast.walk(tree) if isinstance(table, ast.Dict) for key in table.keys]
    return any(
        ast.unparse(node).startswith(("Proved(", "Verdict('proved", "Verdict['PROVED"))
        if isinstance(node, ast.Call | ast.Subscript)
        else getattr(node, "attr", "") == "PROVED" and node not in (*compared, *keys)
        for node in ast.walk(tree)
    )


@pytest.mark.parametrize(
    ("source", "makes"),
    [
        ("Finding(Verdict.PROVED)", True),
        ("replace(found, verdict=results.Verdict.PROVED if ok else None)", True),
        ("Verdict('proved')", True),
        ("Proved(frozenset(), ()).finding()", True),
        ("found.verdict in (Verdict.PROVED, Verdict.EXACT)", False),
        ("{Verdict.PROVED: 4}", False),
    ],
)
def test_a_maker_is_noticed(source, makes):
    assert makes_proved(source) == makes


def test_there_is_one_maker():
    makers = [file for file in PACKAGE.rglob("*.py") if makes_proved(file.read_bytes())]
    assert makers == [PACKAGE / "kernel" / "rules.py"]


def test_few_files_lie_loose():
    assert len([each for each in PACKAGE.iterdir() if each.is_file()]) <= 4
