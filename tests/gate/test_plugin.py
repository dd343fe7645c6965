import subprocess
import sys

from tests.gate.test_baseline import SPEC


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_each_claim_is_a_test_under_xdist_and_undecided_ones_fail(write, tmp_path):
    write(
        "my_spec.py", SPEC.replace("ite(y, h & x, h)", "h & x").replace("by(positive(t))", "by()")
    )
    write("another_frameworks_spec.py", "raise SystemExit('not ours')")
    write(
        "test_mine.py",
        """
        import pacverify
        def lazy(n, examples): return [(u, v) for v in range(n) for u in range(v)]
        test_lazy = pacverify.conformance_tests("supergraph", lazy, select="fits_sample")
        """,
    )
    done = pytest_in(tmp_path, "-n", "2", "--import-mode=importlib")
    assert "3 failed, 1 passed" in done.stdout
    assert "negative example {} deleted true edge 0-1" in done.stdout
    assert "mistakes on this sample: 1 by the code" in done.stdout


def test_a_run_with_no_claims_in_it_is_never_broken(write, tmp_path):
    write("empty_spec.py", "import pacspec")
    write("mentions_spec.py", "raise SystemExit('not pacspec')")
    write("shared/__init__.py", "")
    write("conftest.py", "import builtins; builtins.RUNS = []")
    write("test_skipped_spec.py", "import pacspec, pytest\npytest.importorskip('no_such_thing')")
    write("test_my_spec.py", "import pacspec\nRUNS.append(1)\ndef test_once(): assert RUNS == [1]")
    done = pytest_in(tmp_path)
    assert (done.returncode, "1 passed, 1 skipped" in done.stdout) == (0, True), done.stdout


def test_a_spec_in_a_package_may_use_relative_imports(cli, write, tmp_path):
    write("course/__init__.py", "")
    write("course/week/__init__.py", "")
    write("course/steps.py", "STEP = 1")
    claim = "@theorem('u')\ndef {}(t: Real): return given().show(t + STEP > t).by()"
    for name in "a", "test_b":
        text = f"from pacspec import *\nfrom ..steps import STEP\n{claim.format(name[-1])}"
        write(f"course/week/{name}_spec.py", text)
    assert "2 passed" in pytest_in(tmp_path).stdout
    write("course/steps.py", "STEP = -1")
    assert cli("check", "course/week/a_spec.py").returncode == 1


def test_an_unrelated_run_loads_almost_nothing(write, tmp_path):
    write(
        "test_other.py",
        """
        import sys
        def test_modules():
            ours = {name for name in sys.modules if name.startswith(("pacverify", "pacspec"))}
            assert ours == {"pacverify", "pacverify.plugin"}
        """,
    )
    assert "1 passed" in pytest_in(tmp_path).stdout


def test_two_claims_with_one_id_in_one_folder_are_an_error(write, tmp_path):
    spec = (
        "from pacspec import *\n@theorem('u')\ndef x(t: Real): return given().show(t + {} > t).by()"
    )
    for step, name in enumerate(["a_spec.py", "b_spec.py", "apart/c_spec.py"], 1):
        write(name, spec.format(step))
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "b_spec.py:2: u.x is already claimed at a_spec.py:2" in done.stdout
    assert "2 tests collected, 1 error" in done.stdout
