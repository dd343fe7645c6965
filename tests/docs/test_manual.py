"""Every example in the README and the manual is run. docs/development.md gives the conventions."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from pacverify.results import evidence
from tests.docs import lemmas

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:`([\w./-]+)`:\n\n)?^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def starts_as_shown(shown, output):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n"
        for line in shown.splitlines()
    )
    return re.match(pattern, output.lstrip("\n")) is not None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_a_transcript_that_differs_is_noticed():
    assert starts_as_shown("a\n...\nd\n", "a\nb\nc\nd\ne\n")
    assert not starts_as_shown("a\nd\n", "a\nb\nd\n")
    assert not starts_as_shown("...\nx\n", "a\nxy\n")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path):
    text = page.read_text(encoding="utf-8")
    for link, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", text):
        target = page.parent / link if link else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{link}#{anchor}"
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run(*command):
        return subprocess.run(
            command,
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "COLUMNS": "80"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )

    for name, language, body in BLOCK.findall(text):
        if named := re.match(r"# ([\w/]+\.py)(, continued)?\n", body):
            with (tmp_path / named[1]).open("a" if named[2] else "w", encoding="utf-8") as file:
                file.write(body)
        elif language == "python":
            done = run(sys.executable, "-c", body)
            assert done.returncode == 0, done.stdout
        elif language == "console":
            for exchange in re.split(r"^\$ ", body, flags=re.MULTILINE)[1:]:
                command, _, shown = exchange.partition("\n")
                done = run("sh", "-c", command)
                assert starts_as_shown(shown, done.stdout), f"$ {command}\n{done.stdout}"
                assert done.returncode == int(command.partition("# status ")[2] or 0), command
        elif name:
            (tmp_path / name).write_text(body, encoding="utf-8")


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_lemma_reference_is_up_to_date():
    assert (ROOT / "docs/lemmas.md").read_text(encoding="utf-8") == lemmas.page(), lemmas.__doc__


def test_every_field_of_evidence_is_described():
    """`line` goes into a result's location, and is not kept."""
    described = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/results.md").read_text("utf-8"), re.M)
    records = [each for each in vars(evidence).values() if isinstance(each, type)]
    fields = {name for record in records for name in getattr(record, "_fields", ())}
    assert len(fields) > 50 and fields - {*re.findall(r"\w+", " ".join(described))} == {"line"}
