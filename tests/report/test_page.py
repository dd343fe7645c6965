"""What a reader gets from each kind of page, in a real browser, on a desk and on a phone."""

import functools
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import sync_playwright

import pacverify
from pacspec.catalogue import rectangle_vc, supergraph_pac, weighted_majority
from pacspec.lang.provable import claims_under
from tests.report.conftest import HOSTILE, SPEC, find_program

EXAMPLES = Path(__file__).parents[2] / "examples"
WRONG = """
from pacspec import *
from pacspec.catalogue.perceptron import perceptron
from pacspec.catalogue.rectangle import rectangle

class Arc(Pair, ordered=True): ...
class Arcs(Set[Arc]): ...
arcs = Learner(
    "arcs", concept=Arcs, example=Arcs, label=lambda g, x: g <= x,
    start=Arcs.full(), update=lambda h, x, y: ite(y, h & x, h - x),
)
@arcs.invariant
def keeps(s): return s.target <= s.h
@arcs.invariant
def brief(s): return s.count < 14
@rectangle.invariant
def few(s): return s.mistakes <= 2
@perceptron.invariant
def fewer(s): return s.mistakes <= 2
@theorem("мой")
def квадрат(число: Real, 重さ: Real): return given().show(число * число + 重さ >= 重さ).by()
"""
CODE = """
def learn(n, examples):
    h = {(u, v) for u in range(n) for v in range(u + 1, n)}
    for edges, label in examples:
        if label and n < 40:
            h &= edges
    return h


def boxes(rows, labels):
    sides = [(min(c), max(c)) for c in zip(*(r for r, y in zip(rows, labels) if y))]
    return lambda row: bool(sides) and all(a < x <= b for x, (a, b) in zip(row, sides))
"""


def _audit(learner="supergraph", **given):
    return lambda folder, html: pacverify.audit(learner, **given, html=html)


def _learn(learner, header, row, count=300):
    def make(folder, html):
        rng = Random(0)
        rows = (",".join(map(str, row(rng))) for _ in range(count))
        (folder / "données.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return pacverify.learn(learner, folder / "données.csv", html=html)

    return make


def _labelled(cells, label):
    return [*cells, int(label(cells))]


RIGHT, MISTAKEN = (f"{EXAMPLES / name}_learner.py:learn" for name in ("right", "wrong"))
PAGES = {
    "proofs": lambda folder, html: pacverify.check(
        *(supergraph_pac.pac, weighted_majority.mistake_bound, rectangle_vc.vc_dimension),
        folder / "hostile.py",
        html=html,
    ),
    "wrong": lambda folder, html: pacverify.check(folder / "wrong.py", html=html),
    "dimension": lambda folder, html: pacverify.check(
        EXAMPLES / "interval_spec.py", select="*.vc_dimension", html=html
    ),
    "code": lambda folder, html: pacverify.test("supergraph", MISTAKEN, select="same*", html=html),
    "large": lambda folder, html: pacverify.test(
        "supergraph", f"{folder}/code.py:learn", select="same*", size=40, html=html
    ),
    "boxes": lambda folder, html: pacverify.test(
        "rectangle", f"{folder}/code.py:boxes", select="same*", size=2, html=html
    ),
    "enough": _audit(vertices=8, epsilon="0.05", delta="0.01", samples=1000),
    "short": _audit("threshold", epsilon="0.5", delta="0.3", samples=1),
    "tiny": _audit(vertices=3, epsilon="0.5", delta="1e-40", samples=100_000),
    "measured": _audit(vertices=3, epsilon="0.1", delta="0.05", samples=20, code=RIGHT, runs=300),
    "wide": _learn(
        "find-s",
        ",".join(f"a{at}" for at in range(601)),
        lambda rng: _labelled(rng.choices("xy", k=600), lambda cells: cells[400] == "x"),
        count=80,
    ),
    "three": _learn(
        "rectangle",
        "height,weight,age,tall",
        lambda rng: _labelled([rng.randrange(100) for _ in range(3)], lambda cells: cells[2] > 50),
    ),
}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The file of a page, and the command's own result."""
    folder = tmp_path_factory.mktemp("pages")
    for name, text in ("hostile", SPEC), ("wrong", WRONG), ("code", CODE):
        (folder / f"{name}.py").write_text(text, encoding="utf-8")

    @functools.cache
    def make(name):
        return (file := folder / f"{name}.html"), PAGES[name](folder, file)

    return make


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = find_program("chromium")
        yield playwright.chromium.launch(executable_path=path, args=["--no-sandbox"])


@pytest.fixture(params=[1280, 360], ids=["desk", "phone"])
def visit(request, browser, made):
    """Every page that is visited must fit the screen, ask for nothing and raise no error."""
    page, problems = browser.new_page(viewport={"width": request.param, "height": 700}), []
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda problem: problems.append(problem))
    page.on("request", lambda asked: asked.is_navigation_request() or problems.append(asked.url))

    def go(name):
        page.goto(made(name)[0].as_uri())
        return page

    yield go
    if (page.url, request.param) not in _EXAMINED:
        _EXAMINED.add((page.url, request.param))
        open_all(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
        targets = page.locator("a").evaluate_all("all => all.map(each => each.hash.slice(1))")
        assert len(ids) == len({*ids}) and {*targets} <= {*ids}
        assert page.evaluate(BROKEN_NUMBERS) == []
    page.close()
    assert problems == []


_EXAMINED = set()
BROKEN_NUMBERS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode())
        for (const number of texts.currentNode.data.matchAll(/\\d[\\d,.]{0,18}\\d/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, number.index);
            range.setEnd(texts.currentNode, number.index + number[0].length);
            const tops = new Set([...range.getClientRects()].map(each => each.top));
            if (tops.size > 1) broken.push(number[0]);
        }
    return broken;
}"""
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
# For each point that is drawn: its label, and whether the target's region and h's have it.
POINTS = """svg => [...svg.querySelectorAll("circle:not(.ring)")].map(dot => {
    const at = new DOMPoint(dot.cx.baseVal.value, dot.cy.baseVal.value);
    const has = path => path && (path.isPointInFill(at) || path.isPointInStroke(at));
    const paths = [".target", ".edge-of-h, .raster .accepted"].map(name => svg.querySelector(name));
    return [dot.classList.contains("positive"), ...paths.map(has)];
})"""


def open_all(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def claim(page, id):
    return page.locator(f"details.claim:has(> summary > code:text-is('{id}'))")


def table_of(element):
    return [row.split("\t") for row in element.locator("table").first.inner_text().splitlines()]


def test_a_reader_steps_through_a_run_by_keyboard(visit):
    page = visit("proofs")
    first = page.locator("details.claim").first
    assert "✗ refuted" in first.inner_text() and HOSTILE[:30] in first.inner_text()
    assert first.locator(".current line.missing").count() == 1

    run = page.locator("#runs .run").first
    assert run.locator(".frame:visible").inner_text().startswith("Start")
    run.get_by_role("button", name="Next").focus()
    for key in "Enter", "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    frame = run.locator(".frame:visible")
    assert frame.inner_text().startswith("Example 2")
    edges = [svg.locator("line:not(.missing)").count() for svg in frame.locator("svg").all()]
    assert [a + b for a, b in zip(edges[:3], edges[3:], strict=True)] == [10] * 3
    page.emulate_media(media="print")
    assert run.locator(".frame:visible").count() == run.locator(".frame").count() > 3


def test_a_theorem_shows_all_that_it_rests_on_and_each_name_is_a_link(visit, made):
    page = visit("proofs")
    pac = claim(page, "supergraph.pac")
    pac.locator("> summary").click()
    pac.get_by_text("All that it rests on").click()
    listed = {*pac.locator(".grounds a").all_inner_texts()}
    assert listed >= {each.id for each in claims_under(supergraph_pac.pac)} - {"supergraph.pac"}
    axioms = {*re.findall(r"(\S+) \(axiom\)", pac.locator(".grounds").inner_text())}
    assert axioms == {*made("proofs")[1]["supergraph.pac"].assumes}
    assert axioms == {*pac.locator(".assumes a").all_inner_texts()}

    pac.locator(".grounds a", has_text="base.pr_either").first.focus()
    page.keyboard.press("Enter")
    assert page.locator("details:target[open] code").first.inner_text() == "base.pr_either"
    assert page.locator("details:target math").first.bounding_box()["width"] > 10
    unlinked = """() => { const main = document.querySelector("main").cloneNode(true);
        main.querySelectorAll("a, summary, math, svg").forEach(each => each.remove());
        return main.textContent; }"""
    assert re.findall(r"\b(?:base|sum|real|supergraph)\.[a-z_]+", page.evaluate(unlinked)) == []


def test_formulas_are_large_enough_and_wrap_or_show_that_they_scroll(visit):
    open_all(page := visit("proofs"))
    sizes = "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.locator("mfrac mfrac mn").evaluate_all(sizes)) >= 16
    assert min(page.locator("mi, mn").evaluate_all(sizes)) >= 11
    cut = """all => all.filter(each => each.scrollWidth > each.clientWidth + 1)
        .map(each => getComputedStyle(each)).map(css => css.overflowX + css.backgroundImage)"""
    scrolling = page.locator(".line").evaluate_all(cut)
    assert all(each.startswith("autolinear-gradient") for each in scrolling)
    assert len(scrolling) < page.locator(".line").count() / 20
    assert "shows the example X[w]" in page.locator("#glossary").inner_text()


def test_names_in_other_scripts_are_shown_as_they_are(visit):
    open_all(page := visit("wrong"))
    formulas = "".join(claim(page, "мой.квадрат").locator("math").all_text_contents())
    assert "число" in formulas and "重さ" in formulas and "U+" not in formulas


def test_arrows_stay_at_every_step_and_a_long_run_says_that_it_is_cut(visit):
    page = visit("wrong")
    run = claim(page, "arcs.keeps").locator(".run")
    for _ in range(run.locator(".frame").count()):
        heads = run.locator(".current .head")
        assert heads.count() == run.locator(".current line").count() > 0
        assert min(each["height"] for each in heads.evaluate_all(BOXES)) > 3
        run.get_by_role("button", name="Back").dispatch_event("click")
    long = claim(page, "arcs.brief")
    assert "has 14 examples, and only its last 12 moments" in long.inner_text()
    assert long.locator(".current h4").inner_text() == "Example 14"


@pytest.mark.parametrize("name", ["rectangle", "perceptron"])
def test_the_regions_of_a_run_agree_with_its_points(visit, name):
    run = visit("wrong").locator(f"#runs > section:has(> h3:text-is('{name}'))")
    errs = 0
    for seen in range(run.locator(".frame").count()):
        points = run.locator(".current svg").evaluate(POINTS)
        assert len(points) >= seen and all(label == in_target for label, in_target, _ in points)
        if name == "rectangle":
            assert all(label == in_h for label, _, in_h in points)
        errs += run.locator(".current .errors").get_attribute("d") != ""
        run.get_by_role("button", name="Next").dispatch_event("click")
    assert errs > 3 and {label for label, *_ in points} == {True, False}


def test_a_perceptrons_counterexample_has_its_line_and_its_weights(visit, made):
    open_all(page := visit("wrong"))
    shown, told = claim(page, "perceptron.fewer"), made("wrong")[1]["perceptron.fewer"]
    assert "weights after each example" in shown.locator("figure.plot").inner_text()
    memories = [told.counterexample["start"], *(s["memory"] for s in told.counterexample["steps"])]
    drawn = [float(cell.replace("−", "-")) for row in table_of(shown)[1:] for cell in row[1:]]
    assert drawn == pytest.approx([float(Fraction(w)) for h in memories for w in h], rel=0.01)
    assert shown.locator(".current .edge-of-h").count() or "not drawn" in shown.inner_text()


@pytest.mark.parametrize(("name", "points"), [("proofs", 4), ("dimension", 2)])
def test_a_shattered_set_is_drawn_with_every_labelling(visit, name, points):
    open_all(page := visit(name))
    ways = page.locator(".labellings svg").evaluate_all(f"all => all.map({POINTS})")
    assert len({tuple(label for label, *_ in way) for way in ways}) == len(ways) == 2**points
    assert all(label == in_h for way in ways for label, _, in_h in way)


def test_a_page_about_code_marks_the_fault_and_its_program_runs_when_copied(visit):
    page = visit("code")
    figures = page.locator(".current figure").all()
    assert [each.locator("line:not(.edge)").count() for each in figures] == [1, 1, 1]
    assert [each.locator("figcaption").inner_text() for each in figures][1:] == [
        "the spec's h",
        "the code's h",
    ]
    assert page.locator("#plot, #runs").count() == 0  # they would be the spec's, and not the code's
    page.locator("pre.code").click()
    copied = page.evaluate("getSelection().toString()")
    quiet = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    printed = subprocess.check_output([sys.executable, "-c", copied], cwd=EXAMPLES, env=quiet)
    assert f"# prints {printed.decode().strip()}" in copied


def test_code_that_learns_boxes_has_the_point_at_fault_ringed(visit):
    figure = visit("boxes").locator("figure.plane")
    assert figure.locator(".at-fault").count() == 1 and "the spec's h" in figure.inner_text()
    *_, (the_codes_label, _, is_in_h) = figure.locator("svg").evaluate(POINTS)
    assert is_in_h and not the_codes_label


def test_a_graph_that_is_too_large_says_so(visit):
    page = visit("large")
    assert "not drawn: it has 40 vertices" in page.inner_text("main")


def test_an_audit_plots_what_was_asked(visit):
    open_all(page := visit("enough"))
    plot, asked = page.locator("#plot"), {"vertices": 8, "epsilon": "0.05", "delta": "0.01"}
    assert "supergraph (vertices: 8), at ε = 0.05" in plot.locator("figcaption").inner_text()
    bounds = pacverify.bound(**asked)
    crossings = {name: int(m.replace(",", "")) for name, m, _ in table_of(plot)[1:]}
    assert crossings["the spec"] == bounds.lower_bound
    assert crossings["supergraph.pac"] == bounds["edge"].samples
    assert crossings["supergraph.antichain_pac"] == bounds["antichain"].samples
    labels = {*plot.locator("svg text").all_text_contents()}
    assert labels >= {"audited: m = 1,000", "δ = 0.01", *(f"{m:,}" for m in crossings.values())}
    rows = table_of(plot.locator("details"))[1:]
    logs = [[float(c.lstrip("≤ ").replace("none", "inf")) for c in row[1:]] for row in rows]
    assert all(row[0] == min(row) for row in logs)


@pytest.mark.parametrize("name", ["enough", "short", "tiny", "measured"])
def test_no_plot_is_empty_and_its_text_can_be_read(visit, name):
    svg = visit(name).locator("#plot svg")
    whole, curve = svg.bounding_box(), svg.locator("[id*=curve] path").first.bounding_box()
    assert curve["width"] > whole["width"] / 2 and whole["height"] / 8 < curve["height"]
    assert curve["y"] + curve["height"] < whole["y"] + whole["height"]
    boxes = svg.locator("text").evaluate_all(BOXES)
    assert min(each["height"] for each in boxes) > 7
    assert all(
        whole["x"] - 1 <= b["x"] <= whole["x"] + whole["width"] - b["width"] + 1 for b in boxes
    )


def test_an_audit_of_code_tells_the_code_from_the_spec(visit):
    labels = visit("measured").locator("#plot svg text").all_text_contents()
    assert {"the spec, exactly", "the code, m = 20"} <= {*labels}


def test_a_learned_page_names_its_file_and_leads_with_the_one_condition(visit):
    page = visit("wide")
    assert "données.csv" in page.title() and "données.csv" in page.inner_text("h1")
    condition = page.get_by_text("a400 = x")
    assert condition.bounding_box()["y"] < 700 and not page.locator("table").is_visible()


def test_a_plot_of_some_attributes_says_which(visit):
    caption = visit("three").inner_text("figcaption")
    assert "on height and weight. That is 2 of 3 attributes" in caption
