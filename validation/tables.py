"""Print the tables of docs/validation.md.

Usage: tables.py DATA [PART...], inside the environment that scripts/test makes.
"""

import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd

import protscales

DATA = Path(sys.argv[1]).resolve()
ECOLI = DATA / "ecoli"
K12, NAMES = ECOLI / "k12.emapper.annotations.gz", ECOLI / "k12_uniprot.tsv"
PORTAL = ECOLI / "complexes/complexportal_83333.tsv"
EXPRESSION = ECOLI / "function/precise_log_tpm.csv.gz"
SCREENS = [
    "hu2009.txt",
    "butland2005.tsv",
    "arifuzzaman2006.tsv",
    "rajagopala2014.tsv",
    "babu2018.txt",
]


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
    for name, model in {"IMG COG": cog_model(), "built in": None}.items():
        found = protscales.evaluate_features(
            K12, model=model, exclude=f"{benchmark('folds')}::column=ribosomal", **LABELS
        )
        show(name, found.scores.pivot(index="feature", columns="class", values="average_precision"))
        print("chance", found.scores.chance[:2].to_numpy())


def distant() -> None:
    """Gene order plays no part in a prediction, so it tests one where there is no benchmark."""
    found = protscales.predict(DATA / "formats/mtb_h37rv.web2.0.emapper.annotations.gz")
    pairs = found.interactions
    a, b = (
        pairs[side].str.extract(r"Rv(\d+)")[0].astype(float) for side in ("protein_a", "protein_b")
    )
    show(
        "M. tuberculosis",
        pairs.assign(near=(a - b).abs() <= 5).groupby("class").near.agg(["size", "mean"]),
    )
    genes = (
        found.proteins.protein[found.proteins.covered]
        .str.extract(r"Rv(\d+)")[0]
        .dropna()
        .to_numpy(float)
    )
    print("chance", (abs(genes[:, None] - genes) <= 5).mean() - 1 / len(genes))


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


def table1() -> None:
    """A quarter of the paper's search, which takes minutes."""
    found = protscales.complexes(
        sources(*SCREENS, "cong2019.txt"),
        names=NAMES,
        expression=EXPRESSION,
        preset="paper",
        iterations=2400,
    )
    show("Paper preset", found.weights[["source", "weight", "low", "high"]])
    show("Complex Portal", quality({"paper": found.modules}))


def joined() -> None:
    """Each fold's pairs are predicted by a classifier that saw only the other fold's families."""
    folds = pd.read_csv(benchmark("folds"), sep="\t").set_index("protein").fold
    proteins = protscales.predict(K12, top=1).proteins[["protein", "families"]]
    halves = [proteins[proteins.protein.map(folds) == fold] for fold in (0, 1)]
    shared = set.intersection(*(set(half.families.str.split(",").explode()) for half in halves))
    halves = [half[half.families.str.split(",").map(shared.isdisjoint)] for half in halves]
    portal = (
        pd.read_csv(PORTAL, sep="\t", index_col=0)
        .iloc[:, 3]
        .str.findall(r"[OPQ]\d\w{3}\d")
        .explode()
    )
    known = portal.rename("protein").rename_axis("complex").reset_index().dropna().drop_duplicates()
    scores = []
    for trained, tested in (halves, halves[::-1]):
        own: dict[str, Any] = {
            "proteome": tested,
            "classifier": protscales.train(trained, **LABELS),
            "names": NAMES,
        }
        with tempfile.NamedTemporaryFile("w") as names:
            table = pd.read_csv(NAMES, sep="\t")
            table[table.Entry.isin(tested.protein)].to_csv(names.name, sep="\t", index=False)
            own["names"], gff = names.name, ECOLI / "k12.gff3.gz"
            screens: dict[str, Any] = {"source": sources(*SCREENS), "expression": EXPRESSION}
            runs = {
                "prediction": protscales.complexes(**own),
                "neighbourhood": protscales.complexes(gff=gff, names=names.name),
                "both": protscales.complexes(gff=gff, **own),
                "screens": protscales.complexes(names=names.name, **screens),
                "screens and both": protscales.complexes(gff=gff, **own, **screens),
            }
        scores.append(
            quality(
                {name: run.modules for name, run in runs.items()},
                known[known.protein.isin(tested.protein)],
            )
        )
    show("Mean of the folds", pd.concat(scores).groupby("input", sort=False).mean())


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            hierarchy,
            spectrum,
            paper,
            honest,
            distant,
            yeast,
            integration,
            joined,
            table1,
        )
    }
    for name in sys.argv[2:] or parts:
        parts[name]()
