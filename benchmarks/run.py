"""Time `scales` beside its peers, in one run, and print the rows of docs/performance.md.

Usage: run.py [PART...], inside the environment that scripts/test makes, with mcl installed.
Peers are timed without Python's start-up, and `scales` as a whole process.
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import growth
import numpy as np
import pandas as pd
import peers
from timing import program, scales, seconds

import protscales


def row(job: str, ours: tuple[float, str], peer: str = "", theirs: float = 0) -> None:
    ratio = f"{theirs / ours[0]:.1f}" if peer else ""
    print(f"| {job} | {ours[0]:.2f} s | {ours[1]} | {peer} | {ratio} |", flush=True)


@cache
def reference() -> tuple[pd.DataFrame, pd.Series]:
    """Writes the built-in data as files; returns V, and each covered protein's row."""
    scales("count builtin:counts -o counts.tsv")
    scales("fit counts.tsv --preset paper -o paper")
    found = protscales.predict("builtin:ecoli", top=200_000, without=["knowledge", "order"])
    found.proteins.to_csv("ecoli.tsv", sep="\t", index=False)
    # Predicted pairs stand in for a network and for benchmarks, of the paper's sizes.
    pairs = found.interactions[["protein_a", "protein_b", "probability"]]
    for name, part in {
        "network": pairs[:100_000],
        "direct": pairs[:1500:20],
        "indirect": pairs[1500:2900],
        "many": pairs[:5000],
    }.items():
        part.to_csv(name, sep="\t", header=False, index=False)
    covered = found.proteins.protein[found.proteins.covered]
    return protscales.Model("paper").v, pd.Series(range(len(covered)), covered)


def pairs_of(name: str) -> peers.Array:
    return pd.read_csv(name, sep="\t", header=None)[[0, 1]].map(reference()[1].get).to_numpy()


def fit() -> None:
    reference()
    ours, counts = scales("fit counts.tsv --preset paper -o model"), Path("counts.tsv")
    row("`fit`, 4,949 x 6,909", ours, "numpy.linalg.svd", seconds(lambda: peers.fit_by_svd(counts)))
    row("the same", ours, "SciPy's Gram route", seconds(lambda: peers.fit_by_gram(counts)))
    short, kept = 4949, 3050
    double, single = (peers.gigaflops(kind) for kind in ("float64", "float32"))
    floor = (4 / 3 * short**3 / double + 2 * short**2 * kept / single) / 1e9
    limit = f"its dense products alone, at {double:.0f} and {single:.0f} GFLOP/s"
    row("the same", ours, limit, floor)
    scales("simulate --genomes 7047 --families 10177 --no-report -o wide")
    row(
        "`fit`, simulated 7,047 x 10,177",
        scales("fit wide/counts.tsv -o model"),
        "SciPy's Gram route",
        seconds(lambda: peers.fit_by_gram(Path("wide/counts.tsv"))),
    )


def hierarchy() -> None:
    v, rows = reference()
    flic = pd.read_csv("ecoli.tsv", sep="\t").query("name == 'fliC'").protein.iloc[0]
    theirs = seconds(lambda: peers.query(peers.protein_vectors(Path("ecoli.tsv"), v), rows[flic]))
    row(
        "`hierarchy --query`",
        scales("hierarchy ecoli.tsv --model paper --query fliC --no-report -o out", 5),
        "NumPy",
        theirs,
    )
    theirs = seconds(lambda: peers.all_depths(peers.protein_vectors(Path("ecoli.tsv"), v)))
    ours = scales("hierarchy ecoli.tsv --model paper -o out", 5)
    row("`hierarchy`, whole proteome", ours, "NumPy, the depths alone", theirs)


def predict() -> None:
    vectors = peers.protein_vectors(Path("ecoli.tsv"), reference()[0])
    start = time.perf_counter()
    forest, features = peers.forest(vectors, pairs_of("indirect"), pairs_of("direct"))
    training = time.perf_counter() - start
    calling = seconds(lambda: forest.predict_proba(features[np.triu_indices(len(vectors), 1)]))
    train = scales("train ecoli.tsv --model paper --direct direct --indirect indirect -o forest")
    ours = scales("predict ecoli.tsv --model paper --classifier forest -o out")
    row(
        "`train` + `predict`, paper preset",
        (train[0] + ours[0], ours[1]),
        "scikit-learn",
        training + calling,
    )
    row(
        "`predict`, default",
        scales("predict builtin:ecoli -o out", 2),
        "scikit-learn's forest",
        calling,
    )
    Path("batch").mkdir()
    proteins = pd.read_csv("ecoli.tsv", sep="\t")
    for number in range(200):
        proteins.sample(frac=0.98, random_state=number).to_csv(
            f"batch/{number}.tsv", sep="\t", index=False
        )
    row(
        "`predict`, 200 proteomes",
        scales("predict batch -o batch_out"),
        "the same, times 200",
        200 * calling,
    )


def features() -> None:
    vectors = peers.protein_vectors(Path("ecoli.tsv"), reference()[0])
    pairs = [pairs_of(name) for name in ("indirect", "direct")]
    theirs = seconds(lambda: peers.held_out_precision(vectors, *pairs))
    labels = "--direct direct --indirect indirect"
    ours = scales(f"evaluate features ecoli.tsv --model paper {labels} --compare bands -o out")
    row("`evaluate features`, the paper's forest", ours, "scikit-learn", theirs)


def spectrum() -> None:
    vectors = peers.protein_vectors(Path("ecoli.tsv"), reference()[0]).astype("float32")
    random, inside = np.random.default_rng(0), pairs_of("many")
    outside = random.integers(len(vectors), size=(2 * len(inside), 2))
    draws = [
        random.multinomial(len(inside), [1 / len(own)] * len(own), 1000).astype("float32")
        for own in (inside, outside)
    ]
    theirs = seconds(
        lambda: [
            peers.information(vectors[:, k : k + 5], inside, outside, draws) for k in range(300)
        ]
    )
    ours = scales("spectrum --model paper --proteome ecoli.tsv --indirect many --no-model -o out")
    row("`spectrum`, 1,000 bootstraps", ours, "NumPy, a twentieth timed", 20 * theirs)


def mcl(network: str) -> float:
    command = ["mcl", network, "--abc", "-te", str(os.cpu_count()), "-o", "clusters"]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def cluster() -> None:
    reference()
    row(
        "`cluster`, 100,000 predicted edges",
        scales("cluster network --method mcl -o out", 3),
        "mcl",
        mcl("network"),
    )
    growth.write_network(Path("planted"), 200_000)
    row(
        "`cluster`, 200,000 simulated edges",
        scales("cluster planted --method mcl -o out"),
        "mcl",
        mcl("planted"),
    )


def complexes() -> None:
    scales("simulate --families 4000 --no-report -o sim")
    line = f"complexes {growth.sources('sim')} --expression sim/expression.tsv -o out"
    ours = scales(f"{line} --preset paper --iterations 1000")
    network = pd.read_csv("out/network.tsv", sep="\t")
    network[["protein_a", "protein_b", "confidence"]].to_csv(
        "merged", sep="\t", header=False, index=False
    )
    theirs = 1000 * min(mcl("merged") for _ in range(3))
    row("`complexes`, simulated, 1,000 of the paper's iterations", ours, "mcl, times 1,000", theirs)


def read() -> None:
    reference()
    theirs = seconds(lambda: pd.read_csv("counts.tsv", sep="\t", index_col=0))
    row(
        "`count`, reading and writing the matrix",
        scales("count counts.tsv -o /dev/null", 3),
        "pandas, reading",
        theirs,
    )
    growth.write_network(Path("links"), 1_000_000)

    theirs = seconds(lambda: pd.read_csv("links", sep="\t", header=None), 5)
    ours = program("examples/read links", 5)
    row("Reading a million simulated edges", ours, "pandas", theirs)
    growth.link_annotations(Path("genomes"), 7000)
    theirs = seconds(lambda: [peers.count(path) for path in sorted(Path("genomes").iterdir())[:70]])
    ours = scales("count genomes --families ko -o /dev/null")
    row("`count`, 7,000 annotation files", ours, "pandas, a hundredth timed", 100 * theirs)


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (
            fit,
            hierarchy,
            predict,
            features,
            spectrum,
            cluster,
            complexes,
            read,
            growth.growth,
        )
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()
