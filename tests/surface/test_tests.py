"""No test passes on just any `unknown`."""

import ast
import re
from pathlib import Path

EXPECTS_UNKNOWN = re.compile(r"'unknown'|verdict != '(proved|refuted)'\n|(status|code) == 3")
SAYS_WHY = re.compile(r"\.reason|objections|breaking_step|why_unknown|first_fault|\breason\b")


def loose_tests(source):
    tests = (f for f in ast.parse(source).body if getattr(f, "name", "").startswith("test_"))
    texts = {test.name: ast.unparse(test) + "\n" for test in tests}
    return [
        n for n, text in texts.items() if EXPECTS_UNKNOWN.search(text) and not SAYS_WHY.search(text)
    ]


def test_a_test_that_expects_unknown_says_why():
    files = sorted(Path(__file__).parents[1].rglob("test_*.py"))
    assert [name for file in files for name in loose_tests(file.read_bytes())] == []
    loose = "def test_it(): assert found.verdict == " + repr("UNKNOWN".lower())
    assert loose_tests(loose) == ["test_it"]
