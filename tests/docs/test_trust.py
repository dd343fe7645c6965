"""docs/trust.md names every module that a verdict or a number rests on, with its size."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNTRUSTED = [
    "*/__init__",
    "pacspec/catalogue/*",  # its proofs are checked, and its axioms are in `assumes`
    "pacspec/evaluate/simplify",
    "pacspec/display/*",
    *(f"pacverify/{name}" for name in ("__main__", "errors", "plugin/items")),
    *(f"pacverify/api/{name}" for name in ("destinations", "explain", "smt_files")),
    *(f"pacverify/api/{name}" for name in ("exhibits", "plotted", "sample_runs")),
    *(f"pacverify/prove/{name}" for name in ("candidates", "finite", "houdini")),
    *(f"pacverify/prove/{name}" for name in ("congruence", "gaps", "shattering", "spellings")),
    *(
        f"pacverify/runtime/{name}"
        for name in ("distributions", "erm", "halving", "losses", "online", "risks")
    ),
    *(f"pacverify/prove/{name}" for name in ("aiming", "invariants", "loop_guesses")),
    "pacverify/symbolic/summaries",
    "pacverify/report/*",
]


def listed():
    page = (ROOT / "docs" / "trust.md").read_text(encoding="utf-8")
    for folder, modules in re.findall(r"^\|[\w ]*\| `(pac[\w/]+)` \| (.*) \|$", page, re.MULTILINE):
        for name, lines in re.findall(r"`(\w+)` (\d+)", modules):
            yield f"{folder}/{name}", int(lines)


def test_each_module_is_listed_at_its_size_or_is_known_to_be_untrusted():
    sizes = {
        path.relative_to(ROOT / top).with_suffix("").as_posix(): path.read_bytes().count(b"\n")
        for top in ("spec", "verifier")
        for path in (ROOT / top).rglob("*.py")
    }
    stated = dict(listed())
    assert [m for m in sizes if m not in stated and not any(map(Path(m).match, UNTRUSTED))] == []
    assert {
        m: sizes[m] for m, n in stated.items() if abs(n - sizes[m]) > max(10, sizes[m] / 5)
    } == {}
