"""What the platform and the libraries do, where it is easy to assume otherwise."""

import subprocess
import sys
import textwrap
import threading

from flint import ctx

from pacverify.support.precision import precision


def python(text, folder):
    command = [sys.executable, "-c", textwrap.dedent(text)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_windows_gets_one_line(tmp_path):
    text = """
    import click, os, select, signal, subprocess, sys
    sys.modules.update(dict.fromkeys(["fcntl", "resource", "termios"]))
    del select.poll, signal.SIGHUP, signal.SIGALRM, os.pread, os.killpg
    from pacverify.cli import main
    sys.platform = "win32"
    main(["check"])
    """
    done = python(text, tmp_path)
    said = "error: pacverify runs on Linux and macOS. On Windows, run it in WSL.\n"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", said)


def test_a_process_may_have_over_a_thousand_open_files(tmp_path):
    text = """
    import os, resource, pacverify
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2048, most))
    held = [os.dup(1) for _ in range(1100)]
    print(pacverify.check(select="supergraph.contains_target").ok)
    """
    assert python(text, tmp_path).stdout == "True\n"


def test_numbers_in_local_modules_do_not_change_the_draws(write, tmp_path):
    write("local.py", f"NUMBERS = {list(range(1001, 1200))}")
    text = """
    {}
    from hypothesis import stateful, strategies
    from pacverify.support.stateful import explore
    class Machine(stateful.RuleBasedStateMachine):
        @stateful.rule(n=strategies.integers(0, 2**32))
        def show(self, n): print(n)
    explore(Machine, runs=20, steps=20, seed_=0)
    """
    alone, beside = (python(text.format(line), tmp_path).stdout for line in ("", "import local"))
    assert alone == beside
    assert len(alone.split()) > 100


def test_threads_do_not_disturb_each_others_precision():
    inside, seen = threading.Event(), []

    def other():
        with precision(64):
            inside.set()

    with precision(512):
        (thread := threading.Thread(target=other)).start()
        seen += [inside.wait(0.05), ctx.prec]
    thread.join()
    assert (seen, inside.is_set()) == ([False, 512], True)
