"""Each kind of report, in Chromium."""

import itertools

import pandas as pd
from playwright.sync_api import expect
from reader import MARKUP, answer, card, drawn_proteins, export, open_tab, save, search, visit_tabs

import protscales


def test_markup_in_names_stays_text(show, simulated, model):
    proteome = simulated.proteome.assign(name="=" + MARKUP, description=MARKUP)
    page = show(
        protscales.hierarchy(proteome, model=model, query="simp00001", terms=simulated.pathways)
    )
    expect(page.locator("dd").nth(1)).to_have_text(MARKUP)
    assert b"\n'=</script>" in save(page, "Partners of", "TSV")
    assert "Enriched terms" in visit_tabs(page)


def test_a_whole_proteome_opens_on_its_modules_and_draws_each_whole(show, whole):
    page = show(whole)
    card(page, "Map of the modules").get_by_role("button", name="Flagellar").first.press("Enter")
    assert "fliC" in drawn_proteins(page)
    page.go_back()
    page.get_by_label("Filter Modules").fill("proton-transporting ATP synthase")
    page.locator("td button").first.click()
    assert {"atpA", "atpD"} <= drawn_proteins(page)
    modules = whole.modules.assign(name=whole.modules.name.astype(str)).query("name > ''")
    for module, members in itertools.islice(modules.groupby("module", observed=True), 0, None, 45):
        page.evaluate("view => { location.hash = view }", f"tab=Network&module={module}")
        expect(answer(page)).to_contain_text(f"Module {module},")
        assert set(members.name) <= drawn_proteins(page)
    assert "Suggested functions" in visit_tabs(page)


def test_colours_are_the_modules_and_the_depth_does_not_stick(show, whole):
    page = show(whole, "tab=Network&module=M1&depth=150")
    fills = page.locator(".node").evaluate_all(
        "all => all.map(own => [own.__data__.id, own.firstChild.getAttribute('fill')])"
    )
    deeper = whole.modules.query("depth == 150 and parent == 'M1'")
    colours = deeper.assign(fill=deeper.protein.astype(str).map(dict(fills)))
    assert set(colours.groupby("module", observed=True).fill.nunique()) == {1}
    assert colours.fill.nunique() == colours.module.nunique() > 3
    page.get_by_role("slider").press("End")
    search(page, "hisG")
    assert page.locator(".edge").count() > 5


def test_a_reader_sees_the_taxa_neighbours_and_events_of_a_query(show, narg):
    page = show(narg, "tab=Taxa")
    share = narg.taxa.query("name == 'narG' and taxon == 'Pseudomonadota'").share.item()
    expect(answer(page)).to_contain_text(f"Pseudomonadota ({share:.0%}")
    figure = card(page, "Presence of narG")
    expect(figure).to_contain_text("inferred by a model")
    figure.get_by_role("button", name="Pseudomonadota").click()
    expect(figure).to_contain_text("Gammaproteobacteria")
    columns = ["protein", "shared_gains", "shared_losses", "phyla"]
    shown = export(page, "Events shared with narG")[columns]
    assert len(shown) == len(shown.merge(narg.events[columns])) > 5
    open_tab(page, "Gene order")
    expect(answer(page)).to_contain_text("narH, narJ and narI downstream")


def test_a_pair_gives_its_chance_of_binding_apart(show, pairs):
    pair = pairs.interactions.query(
        "0.9 > probability > p_direct + 0.2 and `class` == 'direct'"
    ).iloc[0]
    page = show(pairs, f"protein={pair.protein_a}&partner={pair.protein_b}")
    expect(page.locator("strong")).to_have_text([f"{pair.p_direct:.0%}", f"{pair.probability:.0%}"])
    assert "How far to trust them" in visit_tabs(page)
    open_tab(page, "All pairs")
    fills = card(page, "Probabilities").locator('[aria-label="rect"] rect')
    assert len(set(fills.evaluate_all("all => all.map(own => own.getAttribute('fill'))"))) == 2


def test_a_query_says_what_it_holds_and_what_it_leaves_out(show):
    page = show(protscales.predict("builtin:ecoli", query="fliC", top=60))
    network = card(page, "Partners of fliC")
    expect(network).to_contain_text("the 40 likeliest of 60")
    expect(network).to_contain_text("holds only the pairs of the query")
    assert len(export(page, "Evidence")) == 60
    page.locator(".node", has_text="fliD").locator("circle").click()
    expect(card(page, "fliD").get_by_text("The chance that they bind")).to_be_visible()
    assert len(drawn_proteins(page)) == 41


def test_a_dense_module_says_how_many_edges_are_drawn(show):
    edges = pd.DataFrame(itertools.combinations([f"p{n}" for n in range(60)], 2))
    page = show(protscales.cluster(edges.set_axis(["bait", "prey"], axis=1)))
    expect(page.get_by_text("the 1,500 strongest of 1,770 edges")).to_be_visible()
    assert len(export(page, "Edges")) == 1770


def test_the_spectrum(show, simulated, model, labels):
    options = {"taxonomy": simulated.taxonomy, "proteome": simulated.proteome, "bootstraps": 20}
    page = show(protscales.spectrum(model=model, **labels, **options))
    expect(answer(page)).to_contain_text("Phylogeny ends at component")
    assert b"phylum" in save(page, "Where each signal lies", "SVG")
    assert {"Information on direct", "Variance of each component"} <= set(visit_tabs(page))


def test_evaluations(show, simulated, model, labels):
    def features(**options):
        return protscales.evaluate_features(simulated.proteome, model=model, **labels, **options)

    for result, heading in [
        (features(compare=["jaccard"], split="pairs", repeats=2), "F-scores: direct interactions"),
        (
            protscales.evaluate_prediction(simulated.screen_good, benchmark=labels),
            "Precision and recall at each cut",
        ),
        (
            protscales.evaluate_modules(simulated.pathways, reference=simulated.complexes),
            "Composite score",
        ),
        (features(), "Calibration"),
    ]:
        page = show(result)
        expect(answer(page)).to_contain_text("best")
        assert heading in visit_tabs(page)

    open_tab(page, "Scores")
    curves = card(page, "Precision and recall: any")
    colours = "all => new Set(all.map(own => own.getAttribute('fill'))).size"
    assert curves.locator(".key circle").evaluate_all(colours) == 12
    curves.get_by_role("button", name="Show only jaccard").click()
    assert curves.locator(".key circle").evaluate_all(colours) == 2
    curve = curves.locator('[aria-label="line"] path').last.bounding_box()
    page.mouse.move(curve["x"] + 2, curve["y"] + 2)
    expect(curves.locator('[aria-label="tip"]')).to_contain_text("recall")


def test_complexes(show, simulated):
    found = protscales.complexes(
        {"good": simulated.screen_good, MARKUP[9:13]: simulated.screen_poor},
        expression=simulated.expression,
        reference=simulated.complexes,
        essential=simulated.complexes.protein[::3],
        iterations=50,
    )
    page = show(found)
    page.get_by_role("button", name="M2", exact=True).click()
    card(page, "Edges").locator("td button").first.click()
    expect(page.get_by_text("This pair is reported by")).to_contain_text("(weight")
    assert {"Search", "Overlap of the sources"} <= set(visit_tabs(page))
    open_tab(page, "Sources")
    expect(answer(page)).to_contain_text("Merging")
    open_tab(page, "Findings")
    expect(card(page, "Subunits of")).to_contain_text("the screens could")
    assert len(export(page, "Subunits of")) == found.known["size"][0]


def test_empty_results_explain_themselves(show, simulated, model):
    lonely = protscales.hierarchy(
        simulated.proteome, model=model, query="simp00600", threshold=0.99
    )
    page = show(lonely)
    expect(page.get_by_text("so there is no module")).to_be_visible()
    visit_tabs(page)
    expect(answer(show(protscales.spectrum(model=model)))).to_contain_text("Nothing was measured")


def test_a_notebook_shows_the_report(show):
    result = protscales.cluster(
        pd.DataFrame({"bait": ["a", "b"], "prey": ["b", "c"]}), inflation=[2, 3]
    )
    frame = show(result._repr_html_()).frame_locator("iframe")
    frame.get_by_role("button", name="Sweep").click()
    expect(frame.get_by_role("heading", name="Inflation sweep")).to_be_visible()
    visit_tabs(show(result))


def test_a_batch_compares_its_genomes_and_leads_to_their_reports(show, simulated, model, tmp_path):
    simulated.proteome.to_csv(tmp_path / "a #1.tsv", sep="\t", index=False)
    simulated.proteome.drop(1).to_csv(tmp_path / "b.tsv", sep="\t", index=False)
    (tmp_path / "c.tsv").write_text(">c\nMKV\n")
    files = sorted(tmp_path.glob("*.tsv"))
    found = protscales.hierarchy(files, model=model, query="simf00002", output=tmp_path)
    page = show(found)
    expect(answer(page)).to_contain_text("1 of 2 genomes have simf00002")
    visit_tabs(page)
    open_tab(page, "Genomes")
    expect(card(page, "Genomes that failed")).to_contain_text(found.batch.message[2][-30:])
    page.get_by_role("button", name="a #1").click()
    expect(page.locator("h1")).to_contain_text("in a #1")


def test_the_papers_first_cut_is_one_group_as_in_the_table(show, simulated):
    model = protscales.fit(simulated.counts, preset="paper")
    found = protscales.hierarchy(simulated.proteome, model=model, query="simp00001", depths=[50])
    assert found.modules.module.nunique() == 1
    expect(show(found).locator("output")).to_have_text("> 50: 1 group")
