"""Trial must neither excuse wrong code nor condemn code that it has not understood."""

import sys

import pytest

import pacverify
from pacverify.subject.conventions.printed import Printed
from tests.conform.running import printed_by, refuted, verdicts
from tests.homework.marking import marked, notebook, verdict
from tests.homework.test_shapes import STUMP
from tests.outcomes import why_unknown

READS = "import csv\nrows = list(csv.reader(open('days.csv')))\n"
LEARNS = """good = [r[:-1] for r in rows if r[-1] == 'Yes']
h = [c[0] if len(set(c)) == 1 else '?' for c in zip(*good)]
"""
RIGHT = READS + LEARNS


def function(*lines, name="learn(rows)"):
    return f"def {name}:\n" + "".join(f"    {e}\n" for e in (*LEARNS.splitlines(), *lines))


@pytest.mark.parametrize(
    "source",
    [
        RIGHT + "print(['sunny', 'warm', '?', 'strong', '?', '?'])",
        RIGHT + "print(['?'] * len(h))",
        RIGHT.replace("'Yes'", "'No'") + "print(h)",
        function("print(h)", "return h[::-1]"),
        function("return h", name="helper(rows)") + "def learn(rows): return helper(rows)[::-1]",
        function("return h") + "def predict(h, x): return any(map(str.__eq__, h, x))",
        "def learn(table): raise NotImplementedError",
        "def learn(table): return undefined",
        "def learn(table): pass",
        "print 'Python 2'",
    ],
)
def test_wrong_code_is_refuted_although_something_in_it_is_right(source, write):
    assert verdict("find-s", write("hw.py", source)) == "refuted"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (function("return ' and '.join(f'x{i}={v}' for i, v in enumerate(h))"), "It returned"),
        (function("return [f'is {v}' for v in h]"), "It returned"),
        (function("print('It is', len(h), 'long')", name="learn(rows)"), "Its last line was"),
        (function("return h", name="learn(rows, a, b)"), "missing 1 required"),
        ("import no_such_library\n" + RIGHT, "ModuleNotFoundError"),
        (
            RIGHT + "print(['0'] * len(h))\nprint(*(f'x{i}~{v}' for i, v in enumerate(h)))\ndel h",
            "last line",
        ),
        ("print(['sunny', '?'])", "opens no data file"),
        (RIGHT + "print('Step:', h)\nprint('Answer:', h[::-1])", "give --read"),
        (function("return h") + function("return h[::-1]", name="learn_2(rows)"), "give :NAME"),
        ("class Learner:\n    def fit(self, X, y): pass", "a class needs predict"),
        ("", "opens no data file"),
    ],
)
def test_what_is_not_understood_is_unknown(source, said, write):
    way, found = marked("find-s", write("hw.py", source))
    finding = found["answers"]
    assert (way, verdicts(found)) == (None, {"unknown"})
    assert finding.reason.startswith("could not be called")
    assert said in finding.reason + "".join(finding.evidence["tried"])
    assert finding.evidence["adapter"].startswith("def adapted(rows, labels):")


ONLINE = """
class Learner:
    def __init__(self, n): self.h = [None] * n
    def update(self, x, label):
        if label: self.h = [v if old in (None, v) else "?" for old, v in zip(self.h, x)]
"""
NAMED = """
import os, pandas as pd
if os.path.exists("out.csv"): os.remove("out.csv")
df = pd.read_csv("exam.csv")
threshold = df[df["passed"] == 1]["score"].min()
"""


def test_one_row_at_a_time_and_columns_by_name(write):
    assert verdict("find-s", write("online.py", ONLINE)) == "tested"
    assert verdict("threshold", write("named.py", NAMED), assume="some-positive") == "tested"


def test_the_worst_stump_is_not_read_as_the_best(write):
    worst = STUMP.format(answer="j, t, s", sides="(1, -1)").replace("min(", "max(")
    assert "flip=True" in why_unknown(marked("stump", write("worst.py", worst))[1]["answers"])


@pytest.mark.parametrize(
    ("spec", "answer", "is_idle"),
    [
        ("find-s", "lambda row: 2 * sum(labels) > len(labels)", True),
        ("find-s", "lambda row: row in rows", True),
        ("find-s", "lambda row: row in good", False),
        ("rectangle", "lambda row: len(good) > 1 and all(map(within, row, zip(*good)))", False),
    ],
)
def test_only_code_that_ignores_labels_or_rows_learns_nothing(spec, answer, is_idle, write):
    source = f"""
    def learn(rows, labels):
        good = [row for row, label in zip(rows, labels) if label]
        within = lambda cell, column: min(column) < cell < max(column)
        return {answer}
    """
    (found,) = marked(spec, write("hw.py", source), "same*")[1].values()
    assert (found.verdict, "learns_nothing" in found.evidence) == ("refuted", is_idle)


def test_flags_overrule_each_choice(write):
    path = write("hw.py", function("return h[::-1], h"))
    assert verdict("find-s", path) == "tested"
    assert verdict("find-s", path, read="pattern(answer[0])") == "refuted"
    assert verdict("find-s", path, labels=("No", "Yes")) == "refuted"
    assert verdict("find-s", path, call="f(table[1:] or table)") == "refuted"
    _, found = marked("find-s", path, call="f(rows, labels)")
    assert "could not be called" in why_unknown(found["answers"])


@pytest.mark.parametrize(
    ("flags", "said"),
    [({"call": "f(tabel)"}, "nothing is called tabel"), ({"read": "h = 1"}, "is not Python")],
)
def test_a_slip_in_a_flag_is_the_callers(flags, said, write):
    with pytest.raises(pacverify.InputError, match=said):
        pacverify.test("find-s", str(write("hw.py", "")), **flags)


def test_code_for_one_width_is_held_to_that_and_a_cap_is_no_such_thing(write):
    six = RIGHT.replace("r[:-1]", "r[:6]").replace("r[-1]", "r[6]") + "print(h)"
    way, found = marked("find-s", write("six.py", six))
    assert (way.size, verdicts(found)) == ((("attributes", 6),), {"tested"})
    assert (
        verdict("find-s", write("cap.py", RIGHT + "print(h[:2] + ['?'] * len(h[2:]))")) == "refuted"
    )


def test_a_script_leaves_its_folder_as_it_was(write, tmp_path):
    data = write("days.csv", "mine,Yes\n")
    write("helper.py", "import os\nHERE = os.path.dirname(__file__)\nseen = []")
    source = f"""
import contextlib, os, pathlib, helper, numpy as np, matplotlib.pyplot as plt
{RIGHT}
helper.seen.append(h)
os.mkdir("out")
for folder in ".", "out", helper.HERE, os.path.dirname(__file__):
    open(os.path.join(folder, "days.csv"), "w").close()
pathlib.Path(helper.HERE, "hw.py").write_text("")
np.savetxt(os.path.join(helper.HERE, "days.csv"), [1])
for change in os.remove, os.unlink, lambda path: os.open(path, os.O_WRONLY | os.O_TRUNC):
    with contextlib.suppress(PermissionError):
        change(os.path.join(helper.HERE, "days.csv"))
figure, axes = plt.subplots()
plt.savefig(os.path.join(helper.HERE, "plot.png"))
print(helper.seen[0])
input("Another row? ")
"""
    path = write("hw.py", source)
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    assert verdicts(marked("find-s", path)[1]) == {"tested"}
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
    assert data in before and "helper" not in sys.modules


def test_a_scripts_counterexample_shows_the_file_and_the_output(write):
    source = RIGHT.replace("len(set(c)) == 1", "c") + "print('h is', h)"
    told = marked("find-s", write("hw.py", source), "fits*")[1]["fits_sample"].counterexample
    assert told["python"] is None
    assert told["story"][-5:] == [
        "it was given, as days.csv:",
        *(f"  {'ab'[step['example'][0]]},Yes" for step in told["steps"]),
        "it printed:",
        f"  h is ['{'ab'[told['steps'][0]['example'][0]]}']",
    ]


@pytest.mark.parametrize("ending", ["return h[::-1], 0", "rows.reverse(); return h"])
def test_a_functions_counterexample_runs_as_it_says(ending, write, tmp_path):
    _, found = marked("find-s", write("homework.py", function(ending)))
    assert refuted(found)
    for told in (found[each].counterexample for each in refuted(found)):
        assert told["python"].partition("# prints ")[2].startswith(printed_by(told, tmp_path)[0])


def test_state_in_a_global_is_blamed_once(write):
    source = "seen = []\n" + function("return h").replace("good = [", "good = seen; good += [")
    assert refuted(marked("find-s", write("hw.py", source))[1]) == {"no_shared_state"}


def test_a_notebook_is_read_as_jupyter_runs_it(write):
    cells = "%%bash\nls -l", "files = !ls\nlen?", f"%%time\n{READS}", "x = (5\n%2)", f"{LEARNS}h"
    way, found = marked("find-s", write("HW.IPYNB", notebook(*cells)))
    assert (way.read, verdicts(found)) == ("pattern(printed())", {"tested"})
    (told,) = marked("find-s", write("no.ipynb", RIGHT), "answers")[1].values()
    assert "not a notebook" in told.counterexample["error"]


@pytest.mark.parametrize(
    "text",
    [
        "['a', '?', 'b']",
        "Step 1 ['a', 'a', 'a']\nFinal hypothesis (S): \n\n ['a' '?'\n 'b']\nDone.",
        "h: < a , ? , b , >",
        "h = ('a', '?', 'b')",
        "[np.str_('a'), '?', np.str_('b')]",
        "{'Sky': 'a', 'Air': '?', 'Wind': 'b'}",
        "\x1b[1m[a, ?, b]\x1b[0m",
        "['x']\n" * 2000 + "⟨a, ?, b⟩",
    ],
)
def test_printed_lists(text):
    assert Printed(text, {*"ab?"}, 3)() == ["a", "?", "b"]


@pytest.mark.parametrize("text", ["b ? b a", "a ?", "['a', 'a', '?', 'b']", "x a b"])
def test_a_bare_list_of_the_wrong_length_is_none(text):
    with pytest.raises(LookupError):
        Printed(text, {*"ab?"}, 3)(bare=True)


@pytest.mark.parametrize("word", ["t", "yes", "+"])
def test_a_stray_word_does_not_bring_labels_that_the_code_ignores(word, write):
    text = f"""
    MODE = {word!r}
    def learn(rows, labels):
        least = min([x for (x,), label in zip(rows, labels) if label], default=1e300)
        return lambda row: row[0] > least
    """
    _, found = marked("threshold", f"{write('hw.py', text)}:learn", "one_sided")
    assert found["one_sided"].verdict == "tested"
