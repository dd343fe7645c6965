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


def test_a_spec_with_no_claims_is_an_error(write, tmp_path):
    write("empty_spec.py", "import pacspec")
    done = pytest_in(tmp_path)
    assert (done.returncode, "makes no claims" in done.stdout) == (2, True)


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
