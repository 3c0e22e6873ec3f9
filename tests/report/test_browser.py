"""The page in headless Chromium. Only local files are opened, and the browser is offline."""

import os
import shutil
from pathlib import Path

import committed_report
import pytest
from playwright.sync_api import expect, sync_playwright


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
    assert [event.partition("#")[0] for event in events] == opened


@pytest.fixture(params=["sample", "committed"])
def folder(request):
    return request.getfixturevalue("sample") if request.param == "sample" else committed_report.FOLDER


def test_the_filter_shows_each_verdict(visit, folder):
    page, claims = visit(folder), committed_report.read(folder)["claims"]
    for choice in [*dict.fromkeys(claim["verdict"] for claim in claims), "new", "all"]:
        page.click(f"#filter [value={choice}]")
        wanted = [c["id"] for c in claims if choice in ("all", c["verdict"], "new" * c["new"])]
        assert page.locator(".claim:visible h3 a").all_text_contents() == wanted


def test_links_and_images_resolve_and_a_phone_needs_no_sideways_scroll(visit, folder):
    page = visit(folder, width=360)
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    links = page.evaluate("[...document.querySelectorAll('[href]:not(link)')].map(a => a.getAttribute('href'))")
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => '#' + element.id)")
    assert links and set(links) <= set(ids) and len(ids) == len(set(ids))
    assert page.evaluate("document.images.length > 0 && [...document.images].every(image => image.naturalWidth)")
    assert page.locator("figure").count() == page.locator("figure > figcaption").count()


def test_the_summary_fits_the_first_screen(visit):
    box = visit(committed_report.FOLDER).locator("#summary").bounding_box()
    assert box["y"] + box["height"] <= 800


def test_a_link_reaches_its_claim_even_when_the_filter_hides_it(visit, sample):
    page = visit(sample, "#doubling/never-a-four")
    expect(page.locator(".claim:target .game")).to_be_in_viewport()
    page.click("#filter [value=tested]")
    page.click(".claim:visible dd a")
    expect(page.locator(".claim:target h3 a")).to_have_text("doubling/lengths")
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
