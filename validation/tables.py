"""Print the tables of docs/validation.md.

Usage: tables.py DATA [PART...], inside the environment that scripts/test makes.
"""

import gzip
import os
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import protscales

DATA = Path(sys.argv[1]).resolve()
ECOLI = DATA / "ecoli"
K12, NAMES = ECOLI / "k12.emapper.annotations.gz", ECOLI / "k12_uniprot.tsv"
GFF = ECOLI / "k12.gff3.gz"
PORTAL = ECOLI / "complexes/complexportal_83333.tsv"
EXPRESSION = ECOLI / "function/precise_log_tpm.csv.gz"
SCREENS = [
    "hu2009.txt",
    "butland2005.tsv",
    "arifuzzaman2006.tsv",
    "rajagopala2014.tsv",
    "babu2018.txt",
]


ORGANISMS = DATA / "organisms"
MTB = str(DATA / "formats/mtb_h37rv.web2.0.emapper.annotations.gz")
# Each organism's annotation, genes and known pairs.
UNSEEN = {
    "P. aeruginosa": ("paeruginosa/ko.tsv", "paeruginosa/genome.gff3.gz", "paeruginosa/pairs.tsv"),
    "M. tuberculosis": (MTB, "mtuberculosis/genome.gff3.gz", "mtuberculosis/pairs.tsv"),
    "its enzymes": (MTB, "mtuberculosis/genome.gff3.gz", "mtuberculosis/enzyme_pairs.tsv"),
    "H. pylori": ("hpylori/ko.tsv", "hpylori/genome.gbff.gz", "hpylori/pairs.tsv"),
}
LISTED_PAIRS = 200_000


def benchmark(name: str) -> Path:
    return ECOLI / f"benchmarks/{name}.tsv"


def sources(*files: str) -> dict[str, Any]:
    return {Path(file).stem: ECOLI / "interactions" / file for file in files}


LABELS: dict[str, Any] = {
    "direct": [benchmark(name) for name in ("coevplus", "pdb", "ecocyc")],
    "indirect": benchmark("string"),
}


@cache
def cog_model(is_paper: bool = False) -> protscales.Model:
    return protscales.fit(
        DATA / "profiles/img_cog_counts.tsv.gz", preset="paper" if is_paper else None
    )


def show(title: str, table: pd.DataFrame) -> None:
    print(f"\n{title}\n{table.round(3).to_string()}", flush=True)


def quality(modules: dict[str, Any], reference: Any = PORTAL) -> pd.DataFrame:
    scores = protscales.evaluate_modules(modules, reference=reference, names=NAMES).scores
    return scores[["input", "modules", "composite", "precision"]]


def hierarchy() -> None:
    book = ECOLI / "published/flic.xlsx"
    table = pd.read_excel(book, "Spectral Depth Table", index_col=1).iloc[:, 1:]
    depths = (
        table.set_axis(table.index, axis=1)
        .melt(ignore_index=False, var_name="b")
        .to_csv(sep="\t", header=False)
    )
    command = ["cargo", "run", "-q", "--release", "--example", "nest", "--", "-", "300"]
    print(
        "Published FliC depths at 300:", subprocess.check_output(command, input=depths, text=True)
    )
    categories = pd.read_excel(book, "Metadata")[["UniProt ID", "BRITE Category"]].set_axis(
        ["protein", "category"], axis=1
    )
    modules = protscales.hierarchy(K12, model=cog_model(), query="P04949").modules
    scores = protscales.evaluate_modules(modules, reference=categories).scores
    show("FliC against KEGG BRITE", scores[["depth", "modules", "ami", "accuracy"]])


def spectrum() -> None:
    found = protscales.spectrum(
        model=cog_model(),
        taxonomy=DATA / "profiles/img_taxonomy.tsv",
        proteome=K12,
        indirect=benchmark("string_nonbinding"),
        direct=benchmark("pdb"),
        subsample=5,
    )
    show(
        "Median component",
        found.placement.pivot(index="benchmark", columns="genomes", values="median"),
    )


def paper() -> None:
    found = protscales.evaluate_features(
        K12,
        model=cog_model(is_paper=True),
        direct=benchmark("gold_direct"),
        indirect=benchmark("gold_indirect"),
        known=[benchmark(name) for name in ("string", "go", "coevplus", "pdb", "ecocyc")],
        preset="paper",
        compare=["bands", "prevalence", "svd-phy:100"],
    )
    show("Median F-score on split pairs", found.scores)


def honest() -> None:
    channel = pd.read_csv(ECOLI / "interactions/string_v12_neighborhood.csv.gz")
    neighbourhood = channel.iloc[:, 1:].set_axis(["protein_a", "protein_b", "score"], axis=1)
    for name, model in {"IMG COG": cog_model(), "built in": None}.items():
        found = protscales.evaluate_features(
            K12,
            gff=GFF,
            model=model,
            exclude=f"{benchmark('folds')}::column=ribosomal",
            scores={"STRING neighbourhood": neighbourhood},
            **LABELS,
        )
        show(name, found.scores.pivot(index="feature", columns="class", values="average_precision"))
        print("chance", found.scores.chance[:2].to_numpy())


def binding_scores(found: protscales.Result, everything: protscales.Result, known: Path) -> str:
    """Average precision, and recall among as many pairs as there are genes.

    Ribosomal proteins, and pairs that share a family in `everything`, are left out.
    """
    proteins = everything.proteins.set_index("protein")
    kept = proteins[~proteins.description.str.contains(r"ribosomal protein [SL]\d", na=False)]
    families = {id: set(str(own).split(",")) - {"", "nan"} for id, own in kept.families.items()}

    def judged(pairs: pd.DataFrame) -> list[frozenset[str]]:
        ends = zip(pairs.protein_a, pairs.protein_b, strict=True)
        inside = ((a, b) for a, b in ends if a != b and a in families and b in families)
        return [frozenset((a, b)) for a, b in inside if not families[a] & families[b]]

    truth = set(judged(pd.read_csv(known, sep="\t")))
    shuffled = found.interactions.sample(frac=1, random_state=0)
    ranked = shuffled.sort_values("p_direct", ascending=False, kind="stable")
    hits = np.array([pair in truth for pair in judged(ranked)])
    precision = (hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / len(truth)
    return f"{precision:.3f}, {hits[: len(proteins)].sum() / len(truth):.2f}"


def organisms() -> None:
    rows = {}
    for name, files in UNSEEN.items():
        annotation, gff, known = (ORGANISMS / file for file in files)
        predict = partial(protscales.predict, gff=gff, top=LISTED_PAIRS)
        everything = predict(annotation)
        # With only two proteins left in the annotation, all others have nothing but their places.
        bare = everything.proteins.query("covered")[["protein", "families"]].head(2)
        runs = {
            "all": everything,
            "without knowledge": predict(annotation, without="knowledge"),
            "co-occurrence": predict(annotation, without=["knowledge", "order"]),
            "gene order": predict(bare, without="knowledge"),
        }
        rows[name] = {run: binding_scores(found, everything, known) for run, found in runs.items()}
    show("Average precision and recall of binding", pd.DataFrame(rows))


def sequences() -> None:
    """Needs the reference proteomes, in the folder that the variable PROTEOMES names."""
    references, rows = os.environ["PROTEOMES"], {}
    for name, files in UNSEEN.items():
        annotation, gff, known = (ORGANISMS / file for file in files)
        proteins = gff if "gbff" in gff.name else gff.with_name("proteins.faa.gz")
        predict = partial(protscales.predict, references=references, gff=gff, top=LISTED_PAIRS)
        joined = partial(predict, annotation, proteins=proteins)
        runs = {
            "sequences": predict(proteins, without=["knowledge", "order"]),
            "with order": predict(proteins, without="knowledge"),
            "with KOs": joined(without=["knowledge", "order"]),
            "with both": joined(without="knowledge"),
            "all": joined(),
        }
        # Without references, `families` holds the KOs, so the same pairs are judged as above.
        kos = protscales.predict(annotation, gff=gff, top=1)
        rows[name] = {run: binding_scores(found, kos, known) for run, found in runs.items()}
        rows[name]["covered"] = f"{runs['sequences'].proteins.covered.mean():.2f}"
    show("Average precision and recall of binding, with sequences", pd.DataFrame(rows))


def suggestions() -> None:
    genomes = {"E. coli": (K12, GFF)} | {
        name: (ORGANISMS / files[0], ORGANISMS / files[1]) for name, files in UNSEEN.items()
    }
    del genomes["its enzymes"]
    tests = {
        name: protscales.hierarchy(annotation, gff=gff).record["results"]["suggestion_test"]
        for name, (annotation, gff) in genomes.items()
    }
    show("Suggestions that were made, and right", pd.DataFrame(tests))


def portable() -> None:
    """The built-in classifier never saw this model, and neither of the two saw this organism."""
    trained = protscales.train(K12, gff=GFF, model=cog_model(), **LABELS)
    _, gff, known = (ORGANISMS / file for file in UNSEEN["its enzymes"])
    predict = partial(protscales.predict, MTB, gff=gff, model=cog_model(), top=LISTED_PAIRS)
    omissions: dict[str, Any] = {"all": [], "co-occurrence": ["knowledge", "order"]}
    rows = {}
    for name, classifier in {"built in": None, "trained there": trained}.items():
        runs = {run: predict(classifier=classifier, without=own) for run, own in omissions.items()}
        rows[name] = {run: binding_scores(found, found, known) for run, found in runs.items()}
    show("M. tuberculosis enzymes on the IMG COG model", pd.DataFrame(rows))


def yeast() -> None:
    for network in sorted((DATA / "yeast").glob("[bck]*.txt")):
        modules = {
            "mcl": protscales.cluster(network, method="mcl").modules,
            "overlap": protscales.cluster(network, method="overlap").modules,
        }
        scores = protscales.evaluate_modules(
            modules, reference=DATA / "yeast/mips_3_100.txt", network=network, min_size=3
        ).scores
        show(network.stem, scores[["input", "modules", "composite", "precision"]])


def integration() -> None:
    for files in (SCREENS, [*SCREENS, "cong2019.txt"]):
        found = protscales.complexes(sources(*files), names=NAMES, expression=EXPRESSION)
        show(
            "Weights",
            found.weights[["source", "pairs", "mean_coexpression", "weight", "low", "high"]],
        )
        show("Agreement", found.scores[:2])
        alone = {
            name: protscales.cluster(file, method="mcl", names=NAMES).modules
            for name, file in sources(*files[-2:]).items()
        }
        show("Complex Portal", quality({"integrated": found.modules, **alone}))


def splits() -> None:
    """Ten seeds hold out each functional module twice."""
    search = partial(protscales.complexes, sources(*SCREENS), names=NAMES, expression=EXPRESSION)
    runs = [search(seed=seed) for seed in range(10)]
    held = pd.DataFrame([run.scores.set_index("weights").held_out[:2] for run in runs])
    show("Held-out agreement", held.assign(gain=held.tuned - held.equal).agg(["mean", "sem"]))
    print("tuned wins", (held.tuned > held.equal).sum())


def table1() -> None:
    """A quarter of the paper's search and the whole of it, which take minutes."""
    for iterations in (2400, 10_000):
        found = protscales.complexes(
            sources(*SCREENS, "cong2019.txt"),
            names=NAMES,
            expression=EXPRESSION,
            preset="paper",
            iterations=iterations,
        )
        show(f"Paper preset, {iterations} iterations", found.weights[["source", "weight"]])
        if len(found.modules):
            show("Complex Portal", quality({"paper": found.modules}))


def anchored() -> None:
    """The paper's whole search with DIP fixed at 1, as the paper had it."""
    found = protscales.complexes(
        sources(*SCREENS, "dip2010.tsv"),
        fixed={"dip2010": 1},
        names=NAMES,
        expression=EXPRESSION,
        preset="paper",
    )
    show("Paper preset, DIP fixed", found.weights[["source", "weight", "low", "high"]])
    show("Complex Portal", quality({"paper": found.modules}))


def half_genome(proteins: pd.DataFrame, lines: list[str], folder: Path) -> dict[str, Any]:
    """The annotation, genes and names of only these proteins."""
    ids, table = set(proteins.protein), pd.read_csv(NAMES, sep="\t")
    folder.mkdir()
    (folder / "genes").write_text("".join(line for line in lines if accession(line) in ids))
    table[table.Entry.isin(ids)].to_csv(folder / "names", sep="\t", index=False)
    return {"proteome": proteins, "gff": folder / "genes", "names": folder / "names"}


def accession(gff_line: str) -> str:
    return gff_line.partition("Swiss-Prot:")[2].partition(",")[0]


def joined() -> None:
    """Each half of the chromosome is predicted by a classifier that saw only the other half.

    Training also loses the proteins that share a family or a complex with the tested half.
    """
    with gzip.open(GFF, "rt") as text:
        lines = [line for line in text if "\tCDS\t" in line]
    proteins = protscales.predict(K12, top=1).proteins[["protein", "families"]]
    is_early = proteins.protein.isin([accession(line) for line in lines[: len(lines) // 2]])
    subunits = pd.read_csv(PORTAL, sep="\t", index_col=0).iloc[:, 3]
    portal = subunits.str.findall(r"[OPQ]\d\w{3}\d").explode()
    known = portal.rename("protein").rename_axis("complex").reset_index().dropna().drop_duplicates()
    scores = []
    for is_tested in (is_early, ~is_early):
        tested, rest = proteins[is_tested], proteins[~is_tested]
        inside = known[known.protein.isin(tested.protein)]
        families = set(tested.families.str.split(",").explode()) - {""}
        rest = rest[rest.families.str.split(",").map(families.isdisjoint)]
        rest = rest[~rest.protein.isin(known.protein[known.complex.isin(inside.complex)])]
        with tempfile.TemporaryDirectory() as folder:
            own = half_genome(tested, lines, Path(folder) / "tested")
            classifier = protscales.train(
                **half_genome(rest, lines, Path(folder) / "rest"), **LABELS
            )
            predict = partial(protscales.complexes, **own, classifier=classifier)
            screens: dict[str, Any] = {"source": sources(*SCREENS), "expression": EXPRESSION}
            runs = {
                "co-occurrence": predict(without=["knowledge", "order"]),
                "gene order": protscales.complexes(gff=own["gff"], names=own["names"]),
                "both": predict(without="knowledge"),
                "both and knowledge": predict(),
                "screens": protscales.complexes(names=own["names"], **screens),
                "everything": predict(**screens),
            }
        scores.append(quality({name: run.modules for name, run in runs.items()}, inside))
    show("Mean of the halves", pd.concat(scores).groupby("input", sort=False).mean())


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            hierarchy,
            spectrum,
            paper,
            honest,
            organisms,
            sequences,
            suggestions,
            portable,
            yeast,
            integration,
            joined,
            splits,
            table1,
            anchored,
        )
    }
    for name in sys.argv[2:] or parts:
        parts[name]()
