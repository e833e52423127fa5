"""Time `scales` beside its peers, in one run, and print the rows of docs/performance.md.

Usage: run.py [PART...], inside the environment that scripts/test makes, with mcl installed.
Peers are timed without Python's start-up, and `scales` as a whole process.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import peers

import protscales

SCALES = str(Path(__file__).resolve().parent.parent / "target/release/scales")


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


def scales(line: str, repeats: int = 1) -> tuple[float, str]:
    """The best wall time of a command, and its peak memory."""
    command = ["/usr/bin/time", "-f", "%M", "-o", "peak", SCALES, *line.split(), "--quiet"]
    best = seconds(lambda: subprocess.run(command, check=True, stderr=subprocess.DEVNULL), repeats)
    return best, f"{int(Path('peak').read_text()) / 1e6:.2f} GB"


def row(job: str, ours: tuple[float, str], peer: str = "", theirs: float = 0) -> None:
    ratio = f"{theirs / ours[0]:.1f}" if peer else ""
    print(f"| {job} | {ours[0]:.2f} s | {ours[1]} | {peer} | {ratio} |", flush=True)


@cache
def reference() -> tuple[pd.DataFrame, pd.Series]:
    """Writes the built-in data as files; returns V, and each covered protein's row."""
    scales("count builtin:counts -o counts.tsv")
    scales("fit counts.tsv --preset paper -o paper")
    found = protscales.predict("builtin:ecoli", top=200_000)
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
    scales("simulate --genomes 7047 --families 10177 --no-report -o wide")
    row("`fit`, simulated 7,047 x 10,177", scales("fit wide/counts.tsv -o model"))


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
    row("`hierarchy`, whole proteome", scales("hierarchy builtin:ecoli -o out", 5))
    row("the same without its report", scales("hierarchy builtin:ecoli --no-report -o out", 5))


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


def cluster() -> None:
    reference()
    command = ["mcl", "network", "--abc", "-te", str(os.cpu_count()), "-o", "clusters"]
    theirs = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    row("`cluster`, 100,000 edges", scales("cluster network -o out", 3), "mcl", theirs)
    random = np.random.default_rng(0)
    a = random.integers(50_000, size=1_000_000)
    b = np.where(
        random.random(len(a)) < 0.7,
        a // 50 * 50 + random.integers(50, size=len(a)),
        random.permutation(a),
    )
    pd.DataFrame({"protein_a": a, "protein_b": b, "weight": random.random(len(a)).round(3)}).to_csv(
        "million", sep="\t", index=False
    )
    row("`cluster`, a million simulated edges", scales("cluster million -o out"))


def read() -> None:
    reference()
    theirs = seconds(lambda: pd.read_csv("counts.tsv", sep="\t", index_col=0))
    row(
        "`count`, reading and writing the matrix",
        scales("count counts.tsv -o /dev/null", 3),
        "pandas, reading",
        theirs,
    )
    links = np.random.default_rng(0).integers(1, 4000, size=(1_000_000, 3))
    text = [f"b{a:04}\tb{b:04}\t{score / 4000:.3f}\n" for a, b, score in sorted(links.tolist())]
    Path("links").write_text("".join(text))
    Path("few").write_text("".join(text[:100]))
    theirs = seconds(lambda: pd.read_csv("links", sep="\t", header=None), 3)
    ours = scales("evaluate prediction links --benchmark few -o out", 3)
    row("`evaluate prediction`, a million simulated pairs", ours, "pandas, reading", theirs)


def python() -> None:
    calls: dict[str, Callable[[], object]] = {
        "hierarchy builtin:ecoli": lambda: protscales.hierarchy("builtin:ecoli", output="out"),
        "predict builtin:ecoli": lambda: protscales.predict("builtin:ecoli", output="out"),
    }
    for line, call in calls.items():
        row(
            f"`{line}` from Python",
            (seconds(call, 5), ""),
            "the command",
            scales(f"{line} -o out", 5)[0],
        )


def large() -> None:
    for genomes in (20_000, 100_000):
        scales(f"simulate --genomes {genomes} --families 10000 --no-report -o tall")
        row(f"`fit`, simulated {genomes:,} x 10,000", scales("fit tall/counts.tsv -o model"))


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (fit, hierarchy, predict, spectrum, cluster, read, python, large)
    }
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()
