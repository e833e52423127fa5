"""What all reports share: search, tables, the address and saved figures."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from reader import answer, card, download, export, open_tab, save, search

import protscales


def test_names_come_before_descriptions_and_families_are_found(show, simulated, model):
    proteome = simulated.proteome.assign(name="", description="membrane protein")
    proteome.loc[[4, 5], "name"] = ["embR2", "embR"]
    page = show(protscales.hierarchy(proteome, model=model, stability=2))
    for text, name in [("EMBR ", "embR"), ("simf00020", "simp00020"), ("embr2", "embR2")]:
        search(page, text)
        expect(page.get_by_role("heading", name=f"Partners of {name}", exact=True)).to_be_visible()
    expect(page.locator(".tree")).to_contain_text("support")


def test_search_says_why_a_protein_is_not_shown(show, narg, whole):
    page = show(narg)
    assert "not in this genome" in search(page, "nosuchgene")
    assert "has no profile" in search(page, "flgB")
    assert "not in this hierarchy" in search(page, "tar")
    alone = whole.proteins[~whole.proteins.protein.isin(whole.modules.protein)].protein.iloc[0]
    assert "in no module" in search(show(whole), alone)


def test_filters_apply_to_the_export(show, pairs):
    page, every = show(pairs, "tab=All+pairs"), pairs.interactions
    table = card(page, "Interactions")
    assert len(export(page, "Interactions")) == len(every)
    expect(table.get_by_role("columnheader", name="protein b")).to_be_visible()
    table.get_by_role("combobox", name="class").select_option("direct")
    table.get_by_label("chance of binding from").fill("0.555")
    wanted = every.query("`class` == 'direct' and p_direct >= 0.555")
    assert list(export(page, "Interactions").protein_b) == list(wanted.protein_b)
    page.go_back()
    page.go_back()
    table.get_by_label("Filter Interactions").fill("direct b1224 ")
    found = export(page, "Interactions")
    assert set(found["class"]) == {"direct"}
    assert ((found.protein_a == "b1224") | (found.protein_b == "b1224")).all()


def test_a_sort_shows_and_is_natural_and_keeps_the_keyboard(show, simulated):
    page = show(protscales.cluster(simulated.screen_good))
    table = card(page, "Modules")
    table.get_by_role("button", name="module", exact=True).press("Enter")
    expect(table.locator("th[aria-sort=ascending]")).to_have_text("module")
    assert table.locator("td button").all_inner_texts() == [f"M{n}" for n in range(1, 16)]
    page.keyboard.press("Enter")
    expect(table.locator("th[aria-sort=descending]")).to_have_text("module")
    table.locator("td button").nth(2).click()
    expect(table.locator("tbody tr").nth(2)).to_have_attribute("aria-current", "true")


def test_the_address_holds_the_view_and_back_undoes_a_step(show, narg):
    page = show(narg)
    first = page.inner_text("main")
    page.get_by_role("slider").press("End")
    card(page, "Partners of").get_by_role("button", name="narH").click()
    expect(page.get_by_text("They vary together across genomes to depth")).to_be_visible()
    chosen = page.inner_text("main")
    open_tab(page, "Taxa")
    expect(answer(page)).to_contain_text("narG and narH were gained together")
    page.go_back()
    page.reload()
    assert page.inner_text("main") == chosen != first
    page.go_back()
    page.go_back()
    expect(page.locator("main")).to_have_text(first, use_inner_text=True)


@pytest.mark.parametrize(
    ("view", "title", "words"),
    [
        ("depth=150&protein=b1225", "Network of", ["at depth 150", "selected", "nitrate reduct"]),
        ("", "Modules", ["Nested modules", "narG narH narI narJ |"]),
        ("tab=Taxa", "Presence of", ["Bacillota", "lost together"]),
        ("tab=Gene+order", "Genes around", ["narK", "1 kb"]),
    ],
)
def test_a_saved_figure_stands_alone(show, narg, view, title, words):
    page = show(narg, view)
    text = " ".join(ElementTree.fromstring(save(page, title, "SVG")).itertext())
    assert all(word in text for word in words), text
    assert save(page, title, "PNG").startswith(b"\x89PNG")
    assert "narG" in download(page, title, "SVG").suggested_filename


def test_a_heat_map_holds_long_ids_whole(show, simulated, model):
    proteome = simulated.proteome.assign(protein="x" * 40 + simulated.proteome.protein.astype(str))
    page = show(protscales.hierarchy(proteome, model=model, query="simf00001"), "tab=Heat+map")
    figure = page.locator(".figure svg")
    assert figure.locator("text").first.bounding_box()["x"] >= figure.bounding_box()["x"]


def test_a_network_fills_its_panel_and_a_narrow_screen_holds_the_page(show, narg):
    page = show(narg)
    places = [node.bounding_box()["x"] for node in page.locator(".node circle").all()]
    assert max(places) - min(places) > 0.8 * page.locator("svg.network").bounding_box()["width"]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.get_by_role("heading", name="Modules").bounding_box()["height"] < 30
