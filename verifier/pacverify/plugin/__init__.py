"""The pytest plugin. It loads in every pytest run, so it imports nothing until a spec turns up."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest

_IMPORT = re.compile(
    rb"(?m)^(?:\xef\xbb\xbf)?[ \t]*(?:from|import)[ \t]+(?:[\w., ]+,[ \t]*)?pacspec\b"
)


def pytest_addoption(parser: pytest.Parser) -> None:
    help = "the files whose pacverify claims are tests"
    parser.addini("pacverify_specs", help, type="args", default=["*_spec.py", "spec.py"])


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    def is_among(setting: str) -> bool:
        return any(map(file_path.match, parent.config.getini(setting)))

    if file_path.suffix != ".py":
        return None
    is_a_test = is_among("python_files")
    named = parent.session.isinitpath(file_path) and not is_a_test
    # Other test frameworks have files called *_spec.py too.
    if not (named or is_among("pacverify_specs")) or not _IMPORT.search(file_path.read_bytes()):
        return None
    from pacverify.plugin.items import SpecFile

    return SpecFile.from_parent(parent, path=file_path, is_a_test=is_a_test)
