import re
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import pacverify
from pacspec.catalogue import supergraph_pac
from pacverify.report.drawing import frames_of
from tests.conform.wrong import ToleratesOneMissingEdge, empty_means_unset

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_reader_steps_through_a_run_with_no_error_and_no_request(hostile, program, tmp_path):
    chromium, file, (spec, name) = program("chromium"), tmp_path / "report.html", hostile
    pacverify.check(supergraph_pac.pac, spec, html=file)
    problems, requests = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-sandbox"])
        page = browser.new_page(viewport={"width": 360, "height": 700})
        for event in "console", "pageerror", "dialog":
            page.on(event, lambda problem: problems.append(problem))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())

        first = page.locator("details.claim").first
        assert "✗ refuted" in first.inner_text() and name[:30] in first.inner_text()
        assert first.locator(".current line.missing").count() == 1

        run = page.locator("#runs + .run")
        assert run.locator(".frame:visible").inner_text().startswith("Start")
        run.get_by_role("button", name="Next").focus()
        for key in "Enter", "ArrowRight", "ArrowRight", "ArrowLeft":
            page.keyboard.press(key)
        frame = run.locator(".frame:visible")
        assert frame.inner_text().startswith("Example 2")
        edges = [svg.locator("line:not(.missing)").count() for svg in frame.locator("svg").all()]
        assert [a + b for a, b in zip(edges[:3], edges[3:], strict=True)] == [10] * 3

        page.locator(".map a", has_text="supergraph.error_sum").focus()
        lit = page.locator(".map a.lit text").all_text_contents()
        assert "base.pr_either" in lit and "base.exp_ln" not in lit
        page.keyboard.press("Enter")
        assert page.locator("details:target math").first.bounding_box()["width"] > 10

        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.emulate_media(media="print")
        assert run.locator(".frame:visible").count() == run.locator(".frame").count() > 3
        browser.close()
    assert (problems, requests) == ([], [file.as_uri()])


def test_an_audit_plots_the_exact_probability_under_each_bound(tmp_path):
    file = tmp_path / "audit.html"
    report = pacverify.audit(
        "supergraph", vertices=4, epsilon="0.1", delta="0.05", samples=40, html=file
    )
    page = file.read_text(encoding="utf-8")
    for label in "exact", "edge bound", "antichain bound", "realizable bound", "δ = 0.05":
        assert f">{label}</text>" in page
    rows = {int(m): row for m, row in re.findall(r"<tr><td>(\d+)</td>(.*)</tr>", page)}
    table = {m: [float(cell) for cell in re.findall(">([^<]+)<", row)] for m, row in rows.items()}
    assert table[40][0] == pytest.approx(report.results[0].failure["high"], rel=0.01)
    assert all(row[0] == min(row) for row in table.values())


@pytest.mark.parametrize("code", [empty_means_unset, ToleratesOneMissingEdge])
def test_the_edge_at_fault_is_marked_for_code_too(code, tmp_path):
    (result,) = pacverify.test("supergraph", code, select="same*", html=tmp_path / "test.html")
    ((_, drawings),) = frames_of(result.counterexample)[-1].rows
    assert [sum(line.style != "edge" for line in each.lines) for each in drawings] == [1, 1, 1]
    assert "the code" in drawings[2].caption
    assert drawings[2].caption.replace("'", "&#39;") in (tmp_path / "test.html").read_text("utf-8")
