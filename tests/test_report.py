"""Each view of the report, driven in Chromium."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

import protscales

CHROMIUM = shutil.which("chromium")
MARKUP = "</script><img src=x onerror=alert(1)>"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result, or other HTML; the test fails on any console error, dialog or request."""
    page, problems = browser.new_page(viewport={"width": 1366, "height": 768}), []
    page.set_default_timeout(10_000)
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("dialog", problems.append)
    page.on(
        "request",
        lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url),
    )

    def show(result):
        (tmp_path / "report.html").write_text(
            result if isinstance(result, str) else result.report()
        )
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield show
    page.close()
    assert not problems


def visit_tabs(page):
    """The headings of all tabs, the last of which stays open."""
    headings = []
    for tab in page.locator("nav button").all():
        tab.click()
        expect(tab).to_have_attribute("aria-current", "true")
        headings += page.locator("h2").all_inner_texts()
    return headings


def save(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=kind, exact=True).first.click()
    return Path(download.value.path()).read_bytes()


def test_a_hierarchy_splits_by_keyboard_and_keeps_its_view(show, simulated, model):
    proteome = simulated.proteome.assign(name="=" + MARKUP, description=MARKUP)
    page = show(
        protscales.hierarchy(proteome, model=model, query="simp00001", terms=simulated.pathways)
    )
    expect(page.locator("dd").nth(1)).to_have_text(MARKUP)
    page.get_by_role("slider").press("Home")
    shallow = save(page, "SVG")
    page.get_by_role("slider").press("End")
    expect(page.locator("output")).to_contain_text("0 groups")
    assert shallow.count(b"<path") > save(page, "SVG").count(b"<path") == 0
    assert ElementTree.fromstring(shallow).tag == "{http://www.w3.org/2000/svg}svg"
    assert save(page, "PNG").startswith(b"\x89PNG")
    assert b"\n'=</script>" in save(page, "TSV")
    page.locator("td button").first.click()
    page.reload()
    expect(page.locator("output")).to_contain_text("0 groups")
    expect(page.get_by_text("They stay above the threshold")).to_be_visible()
    assert "Enriched terms" in visit_tabs(page)


def test_a_whole_proteome_is_searched(show, simulated, model):
    page = show(protscales.hierarchy(simulated.proteome, model=model, stability=2))
    expect(page.locator("header")).to_contain_text("The model covers")
    label = page.locator("td button").first.inner_text()
    page.locator("td button").first.click()
    expect(page.locator(".tree")).to_contain_text(label)
    page.get_by_label("Find a protein").fill("SIMP00020")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Partners of simp00020")).to_be_visible()
    expect(page.locator(".tree")).to_contain_text("support")
    assert {"Spectral depth around simp00020", "Suggested functions"} <= set(visit_tabs(page))


def test_the_spectrum(show, simulated, model, labels):
    page = show(
        protscales.spectrum(
            model=model,
            taxonomy=simulated.taxonomy,
            proteome=simulated.proteome,
            **labels,
            bootstraps=20,
        )
    )
    assert b"phylum" in save(page, "SVG")
    assert {"Information on direct", "Variance of each component", "Settings of the model"} <= set(
        visit_tabs(page)
    )


def test_a_prediction(show, simulated, model, classifier):
    page = show(protscales.predict(simulated.proteome, model=model, classifier=classifier))
    partner = page.locator("td button").first.inner_text()
    page.locator("td button").first.click()
    expect(page.get_by_role("heading", name=partner)).to_be_visible()
    assert "How far to trust them" in visit_tabs(page)


def test_evaluations(show, simulated, model, labels):
    def features(**options):
        return protscales.evaluate_features(simulated.proteome, model=model, **labels, **options)

    for result, heading in [
        (features(compare=["predictor", "jaccard"]), "Calibration"),
        (features(compare=["jaccard"], split="pairs", repeats=2), "F-scores: direct interactions"),
        (
            protscales.evaluate_prediction(simulated.screen_good, benchmark=labels),
            "Precision and recall at each cut",
        ),
        (
            protscales.evaluate_modules(simulated.pathways, reference=simulated.complexes),
            "Composite score",
        ),
    ]:
        assert heading in visit_tabs(show(result))


def test_complexes(show, simulated):
    sources = {"good": simulated.screen_good, MARKUP[9:13]: simulated.screen_poor}
    essential = simulated.complexes.protein[::3]
    page = show(
        protscales.complexes(
            sources,
            expression=simulated.expression,
            reference=simulated.complexes,
            essential=essential,
            iterations=50,
        )
    )
    page.get_by_role("button", name="M2", exact=True).click()
    expect(page.get_by_text("M2: ")).to_be_visible()
    assert {"Search", "Overlap of the sources", "Fates of the known complexes"} <= set(
        visit_tabs(page)
    )


def test_empty_results_explain_themselves(show, simulated, model):
    lonely = protscales.hierarchy(
        simulated.proteome, model=model, query="simp00600", threshold=0.99
    )
    page = show(lonely)
    expect(page.get_by_text("so there is no module")).to_be_visible()
    visit_tabs(page)
    expect(
        show(protscales.spectrum(model=model)).get_by_text("Nothing was measured")
    ).to_be_visible()


def test_a_notebook_shows_the_report(show):
    result = protscales.cluster(
        pd.DataFrame({"bait": ["a", "b"], "prey": ["b", "c"]}), inflation=[2, 3]
    )
    frame = show(result._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="Sweep").click()
    expect(frame.get_by_role("heading", name="Inflation sweep")).to_be_visible()


def test_a_batch_leads_to_its_reports(show, simulated, model, tmp_path):
    for name in ("a #1", "b"):
        simulated.proteome.to_csv(tmp_path / f"{name}.tsv", sep="\t", index=False)
    files = sorted(tmp_path.glob("*.tsv"))
    page = show(protscales.hierarchy(files, model=model, query="simp00001", output=tmp_path))
    page.get_by_role("button", name="a #1").click()
    expect(page.locator("h1")).to_have_text("Hierarchy of simp00001 in a #1")


def test_the_papers_first_cut_is_one_group_as_in_the_table(show, simulated):
    model = protscales.fit(simulated.counts, preset="paper")
    found = protscales.hierarchy(simulated.proteome, model=model, query="simp00001", depths=[50])
    assert found.modules.module.nunique() == 1
    expect(show(found).locator("output")).to_have_text("> 50: 1 group")
