"""The page in headless Chromium. Only local files are opened, and the browser is offline."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import committed_report
import pytest
from playwright.sync_api import expect, sync_playwright

from zeckproof import Spec, indices, verify
from zeckproof.logic import lemma
from zeckproof.report.writing import write_report

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = [*map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))]
        path = next((p for p in [*found, playwright.chromium.executable_path] if p and Path(p).exists()), None)
        if path is None:
            (pytest.fail if "CI" in os.environ else pytest.skip)("no Chromium was found: install the package chromium")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Opens a report. Afterwards, it must have asked for nothing else and complained of nothing."""
    context, events, opened = browser.new_context(offline=True), [], []

    def visit(folder, fragment="", width=1280):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        opened.append((folder / "index.html").resolve().as_uri())
        page.goto(opened[-1] + fragment)
        return page

    yield visit
    context.close()
    assert {event.partition("#")[0] for event in events} == set(opened)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    """The folder of the paper's report, made now."""
    out = tmp_path_factory.mktemp("paper")
    subprocess.run([sys.executable, "-m", "zeckproof", "report", "ordered", "--out", out], check=True)
    return out


@pytest.fixture(params=["sample", "paper"])
def folder(request):
    return request.getfixturevalue(request.param)


def test_the_filter_shows_each_verdict(visit, sample):
    page, claims = visit(sample), committed_report.read(sample)["claims"]
    for choice in [*dict.fromkeys(claim["verdict"] for claim in claims), "new", "all"]:
        page.click(f"#filter [value={choice}]")
        wanted = [c["id"] for c in claims if choice in ("all", c["verdict"], "new" * c["new"])]
        assert page.locator(".claim:visible .id").all_text_contents() == wanted


def test_links_and_images_resolve_and_a_phone_needs_no_sideways_scroll(visit, folder):
    page = visit(folder, width=360)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    links = page.eval_on_selector_all("[href^='#']", "all => all.map(a => a.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => '#' + element.id)")
    assert links and set(links) <= set(ids) and len(ids) == len(set(ids))
    assert page.evaluate("document.images.length > 0 && [...document.images].every(image => image.naturalWidth)")
    assert page.locator("figure").count() == page.locator("figure > figcaption").count()


@pytest.mark.parametrize("width", [1280, 360])
def test_the_first_screen_says_that_the_papers_theorems_hold(visit, paper, width):
    page = visit(paper, width=width)
    proved, gap, *_ = page.locator(".result > span").all_inner_texts()
    assert all(name in proved for name in ("Proved", "Theorem 1.3", "Conjecture 1.7", "Theorem 1.11", "Corollary 1.12"))
    assert "proof of Lemma 1.9 is false, but Lemma 1.9 itself is proved" in gap
    for part in (".result", "h1 a[href*='arxiv.org']", "header .note:has-text('restored from its prose')"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#again p code")).to_have_text("zeckproof verify ordered")
    expect(page.locator(".contents .judged").first).to_contain_text("refuted")


def test_a_symbol_leads_to_its_definition_and_a_node_to_its_claim(visit, paper):
    page = visit(paper, "#ordered/refined-upper-bound")
    page.locator(".claim:target .theorem math a", has_text="plays").first.click()
    expect(page.locator("[id='ordered/refined-upper-bound'] .definition:target b")).to_have_text("plays(P, G)")
    expect(page.locator(".definition:target")).to_be_in_viewport()
    page.locator(".graph text", has_text="lgs-is-longest").click()
    expect(page.locator(".claim:target h3")).to_contain_text("Conjecture 1.7")


def test_the_refutation_marks_where_it_goes_wrong(visit, paper):
    page = visit(paper, "#ordered/repetition-transitions-as-printed")
    expect(page.locator(".claim:target .marked:visible").last).to_contain_text("has no N→2")
    expect(page.locator(".claim:target .outcome")).to_contain_text("Lemma 1.9 itself is proved")


@pytest.mark.parametrize("width", [1280, 360])
def test_history_keeps_the_filter_the_folds_and_the_place(visit, paper, width):
    page = visit(paper, "#ordered/terminates", width)

    def is_at(choice, top):
        expect(page.locator("#filter [aria-pressed=true]")).to_have_attribute("value", choice)
        page.wait_for_function("top => Math.abs(scrollY - top) < 3", arg=top, timeout=5000)

    page.click("#filter [value=refuted]")
    page.click(".claim:visible summary:has-text('Evidence')")
    (link := page.locator(".claim:visible .outcome a").last).scroll_into_view_if_needed()
    here = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".claim:target h3")).to_be_in_viewport()
    there = page.evaluate("scrollY")
    assert abs(there - here) > 1000
    page.go_back()
    is_at("refuted", here)
    page.reload()
    is_at("refuted", here)
    expect(page.locator(".claim:visible .evidence")).to_be_visible()
    page.go_forward()
    is_at("all", there)
    page.click("#filter [value=proved]")
    page.evaluate("scrollTo(0, 5000)")
    page.reload()
    is_at("proved", 5000)


@pytest.mark.parametrize("width", [1280, 360])
def test_the_bar_hides_no_focus(visit, paper, width):
    page = visit(paper, "#ordered/asymptotics", width)
    below = "document.activeElement.getBoundingClientRect().top >= filter.getBoundingClientRect().bottom"
    page.focus(".claim:target .id")
    for _ in range(50):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(below)
    page.focus("#filter [value=tested]")
    page.keyboard.press("Enter")
    expect(page.locator(".claim.proved:visible")).to_have_count(0)


def test_a_phone_shows_every_filter_and_says_when_a_table_scrolls(visit, paper):
    page = visit(paper, "#ordered/random-length-is-lognormal", 320)
    for button in page.locator("#filter button").all():
        expect(button).to_be_in_viewport(ratio=1)
    expect(sign := page.locator(".claim:target figure .sideways")).to_be_visible()
    page.focus(".claim:target figure .scroll[tabindex]")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("() => document.activeElement.scrollLeft > 0")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(sign).to_be_hidden()


def test_a_printout_has_the_definitions_and_cuts_nothing_off(visit, paper):
    page = visit(paper, width=660)  # an A4 page between its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator(".glossary .definition").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 660
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(page.locator(".glossary .definition").first).to_be_hidden()


def test_a_link_reaches_its_claim_even_when_the_filter_hides_it(visit, sample):
    page = visit(sample, "#doubling/never-a-four")
    expect(page.locator(".claim:target .game").first).to_be_in_viewport()
    page.click("#filter [value=tested]")
    page.click(".claim:visible dd a")
    expect(page.locator(".claim:target .id")).to_have_text("doubling/lengths")
    expect(page.locator(".claim:target h3")).to_be_in_viewport()
    page.click("#failures a")
    expect(page.locator(".claim:target")).to_contain_text("divides by zero")


def test_steps_are_folded_and_print_drops_the_filter(visit, sample):
    page = visit(sample, "#doubling/terminates")
    steps = page.locator(".claim:target .steps")
    expect(steps).to_be_hidden()
    page.click(".claim:target details:has(.steps) summary")
    expect(steps).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator("#filter")).to_be_hidden()
    expect(steps).to_be_visible()


def test_a_specs_text_stays_text(visit, sample, sample_specs):
    page, odd = visit(sample), sample_specs[1].name
    assert odd in page.locator(".statement").all_text_contents()
    assert odd in page.locator(".spec > h2").all_text_contents()
    assert page.locator("script").count() == 1 and page.locator("img[src=x]").count() == 0


def test_the_page_runs_no_script_but_its_own(browser, sample, tmp_path):
    text = (sample / "index.html").read_text("utf-8")
    (tmp_path / "index.html").write_text(text.replace("</footer>", "<script>document.title = 42</script>"), "utf-8")
    page = browser.new_context(offline=True).new_page()
    page.goto((tmp_path / "index.html").as_uri())
    assert page.title().startswith("Verification report")


def test_a_printout_breaks_no_number_and_marks_what_it_leaves_out(visit, paper):
    page = visit(paper, width=660)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    lines = "cell => { const r = new Range(); r.selectNodeContents(cell); return r.getClientRects().length }"
    assert max(page.eval_on_selector_all("figure td.n:not(.long)", f"cells => cells.map({lines})")) == 1
    closed = page.locator(".claim details:not([open]) > summary").first
    assert "not printed" in closed.evaluate("summary => getComputedStyle(summary, '::after').content")


def test_a_printout_has_the_formulas_that_the_screen_folds(visit, tmp_path):
    spec, (n,) = Spec("many"), indices("n")
    spec.state("ten", "Ten bounds hold.", by=[lemma(f"bound {k}", n < n + k) for k in range(1, 11)])
    write_report(tmp_path, [spec], verify(spec), deep=False)
    page = visit(tmp_path)
    expect(last := page.locator(".more .theorem").last).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(last).to_be_visible()
    expect(last).to_contain_text("bound 10")


def test_the_notes_on_a_source_follow_a_link_and_a_filter(visit, paper):
    page = visit(paper, "#ordered/terminates")
    expect(page.locator(".claim:target")).to_contain_text("restored from its prose", use_inner_text=True)
    page.click("#filter [value=refuted]")
    expect(page.locator(".when-filtered:visible").first).to_contain_text("restored from its prose")
    expect(page.locator(".claim:visible .statement")).to_contain_text("Its state is N if")


def test_the_opening_names_both_gaps_and_leads_to_the_graph_and_the_citation(visit, paper):
    page = visit(paper)
    expect(page.locator(".opening")).to_contain_text("proof of Theorem 1.11 has a gap")
    page.click("#again a:has-text('graph')")
    expect(page.locator(":target .graph")).to_be_visible()
    page.click("#again a:has-text('cite')")
    expect(page.locator("footer")).to_contain_text("claims of “The Ordered Zeckendorf Game (arXiv:2508.20222)”")
    expect(page.locator("footer")).to_contain_text("sympy, it is trusted for")


def test_the_place_outlasts_a_filter_and_a_resize(visit, paper):
    page = visit(paper, "#ordered/lgs-is-longest")
    heading = page.locator("[id='ordered/lgs-is-longest'] h3")
    page.click("#filter [value=proved]")
    expect(heading).to_be_in_viewport()
    page.evaluate("remember(); location.hash = 'run'")
    page.set_viewport_size({"width": 360, "height": 800})
    page.go_back()
    expect(heading).to_be_in_viewport()


def test_a_phone_hides_no_rows_and_the_keyboard_can_skip_to_the_filter(visit, paper):
    page = visit(paper, width=360)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("#filter [value=all]")).to_be_focused()
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert max(page.eval_on_selector_all(".scroll", "all => all.map(box => box.scrollHeight - box.clientHeight)")) <= 1


def test_a_proof_in_words_stands_under_its_claim(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "zeckproof", "study", "classical", "--out", tmp_path], check=True)
    page = visit(tmp_path, "#classical/eventual-winner", 360)
    page.click(".claim:target .in-words summary")
    expect(page.locator(".claim:target .in-words")).to_contain_text("is both won and lost")
    expect(page.locator(".claim:target .opening-moves .lost").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click(".claim:target .in-words a")
    expect(page.locator(".claim:target .id")).to_have_text("classical/terminates")


def test_the_page_of_all_claims_can_be_mailed_and_its_specs_can_be_found(visit, tmp_path):
    subprocess.run([sys.executable, "-m", "zeckproof", "report", "--out", tmp_path], check=True)
    assert (tmp_path / "index.html").stat().st_size < 18_000_000  # 25 MB once it is encoded as an attachment
    report = committed_report.read(tmp_path)
    page = visit(tmp_path, width=360)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".claim .id").all_text_contents() == [claim["id"] for claim in report["claims"]]
    links = page.evaluate("[...document.querySelectorAll(`[href^='#']`)].map(link => link.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => '#' + element.id)")
    assert set(links) <= set(ids) and len(ids) == len(set(ids))

    specs = page.locator("#specs li > a")
    assert specs.all_text_contents() == [spec["title"] for spec in report["specs"]]
    page.click("#filter [value=refuted]")  # which hides the last spec
    page.click("#filter a")
    expect(specs.first).to_be_in_viewport()
    specs.last.click()
    expect(page.locator(".spec > h2").last).to_be_in_viewport()
    expect(page.locator("#filter a")).to_be_in_viewport()
