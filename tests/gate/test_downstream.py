"""The example project, with pacverify installed from a wheel."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_breaking_the_learner_fails_pytest_and_the_gate(tmp_path):
    project, venv = tmp_path / "project", tmp_path / "venv"
    shutil.copytree(ROOT / "examples" / "downstream", project)

    def python(*arguments):
        subprocess.run(
            [sys.executable, "-m", *map(str, arguments)], check=True, capture_output=True
        )

    workflow = (project / ".github" / "workflows" / "verify.yml").read_text()
    (checkout,), (wanted,) = (
        re.findall(f"{each} (.*)", workflow) for each in ("path:", "pip install")
    )
    for part in "spec", "verifier":
        shutil.copytree(ROOT / part, project / checkout / part)
    for part in "pyproject.toml", "README.md":
        shutil.copy(ROOT / part, project / checkout)
    offline = "--no-deps", "--no-index"
    python(
        "pip", "wheel", *offline, "--no-build-isolation", "-w", tmp_path / "dist", project / wanted
    )
    python("venv", "--without-pip", venv)
    python(
        "pip",
        "--python",
        venv / "bin" / "python",
        "install",
        *offline,
        *(tmp_path / "dist").iterdir(),
    )
    # The libraries are borrowed, so that no network is needed.
    (packages,) = venv.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    environment = {**os.environ, "PATH": f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"}

    def run(command):
        options = {"cwd": project, "env": environment, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(
            re.sub("^pytest", "python -m pytest", command), shell=True, check=False, **options
        )

    assert str(packages) in run("python -c 'import pacverify; print(pacverify.__file__)'").stdout
    tests, proofs, gate = re.findall(r"- run: (?!pip)(.*)", workflow)
    assert "7 passed" in run(tests).stdout
    assert run(proofs).returncode == run(gate).returncode == 0

    code = project / "finder.py"
    code.write_text(code.read_text().replace("if positive:", "if positive or h is None:"))
    failed, stopped = run(tests), run(gate)
    assert (failed.returncode, stopped.returncode) == (1, 1)
    assert "FAILED test_finder.py::test_find_s[one_sided]" in failed.stdout
    assert "its verdict has weakened from tested to refuted" in stopped.stdout
