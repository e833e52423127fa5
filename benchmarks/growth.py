"""Every command on simulated inputs of three sizes, as a process and as a Python call."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from timing import scales, seconds

import protscales

# Genomes, families, edges and annotation files. The last has ten times the usual genomes, edges
# and files, and as many proteins as the largest bacteria.
SIZES = [(200, 400, 10_000, 70), (2000, 4000, 100_000, 700), (20_000, 12_000, 1_000_000, 7000)]
SCREENS = ("good", "fair", "poor")


def write_network(path: Path, edges: int) -> None:
    """Groups of 50 proteins, with 20 edges a protein, of which 30% go anywhere."""
    random, proteins = np.random.default_rng(0), max(edges // 20, 50)
    a = np.sort(random.integers(proteins, size=edges))
    inside = a // 50 * 50 + random.integers(50, size=edges)
    b = np.where(random.random(edges) < 0.7, inside, random.integers(proteins, size=edges))
    weights = random.uniform(0.1, 1, edges)
    rows = zip(a.tolist(), b.tolist(), weights.tolist(), strict=True)
    path.write_text("".join(f"p{a:05}\tp{b:05}\t{weight:.3f}\n" for a, b, weight in rows))


def link_annotations(folder: Path, files: int) -> None:
    """Links to one table in eggNOG-mapper's layout, with 4,000 proteins in 3 MB."""
    random = np.random.default_rng(0)
    terms = ",".join(f"GO:{term:07}" for term in range(60))
    table = pd.DataFrame(
        {"#query": [f"p{number}" for number in range(4000)], "seed_ortholog": "1.a"}
    )
    table["eggNOG_OGs"] = [
        f"COG{n:04}@1|root,COG{n:04}@2|Bacteria" for n in random.integers(4000, size=4000)
    ]
    table["Description"], table["GOs"] = "a simulated protein", terms
    table["KEGG_ko"] = [f"ko:K{number:05}" for number in random.integers(6000, size=4000)]
    table.to_csv(f"{folder}.tsv", sep="\t", index=False)
    folder.mkdir()
    for number in range(files):
        os.link(f"{folder}.tsv", folder / f"{number}.emapper.annotations")


def sources(folder: str) -> str:
    return " ".join(f"--source {name}={folder}/screen_{name}.tsv" for name in SCREENS)


def jobs(
    genomes: int, families: int
) -> dict[str, tuple[str, Callable[..., object], dict[str, Any]]]:
    """Each job's command, and its function with its arguments."""
    proteome: dict[str, Any] = {"proteome": "in/proteome.tsv", "model": "model"}
    labels = {"direct": "in/direct.tsv", "indirect": "in/indirect.tsv"}
    own, known = (
        "in/proteome.tsv --model model",
        "--direct in/direct.tsv --indirect in/indirect.tsv",
    )
    screens = {name: f"in/screen_{name}.tsv" for name in SCREENS}
    return {
        "simulate": (
            f"simulate --genomes {genomes} --families {families} -o in",
            protscales.simulate,
            {"genomes": genomes, "families": families},
        ),
        "count": ("count genomes -o counts", protscales.count, {"counts": "genomes"}),
        "fit": ("fit in/counts.tsv -o model", protscales.fit, {"counts": "in/counts.tsv"}),
        "hierarchy --query": (
            f"hierarchy {own} --query simp00001 -o out",
            protscales.hierarchy,
            proteome | {"query": "simp00001"},
        ),
        "hierarchy": (f"hierarchy {own} -o out", protscales.hierarchy, proteome),
        "spectrum": (
            f"spectrum --proteome {own} {known} --taxonomy in/taxonomy.tsv -o out",
            protscales.spectrum,
            proteome | labels | {"taxonomy": "in/taxonomy.tsv"},
        ),
        "train": (f"train {own} {known} -o classifier", protscales.train, proteome | labels),
        "predict": (
            f"predict {own} --classifier classifier -o out",
            protscales.predict,
            proteome | {"classifier": "classifier"},
        ),
        "evaluate features": (
            f"evaluate features {own} {known} -o out",
            protscales.evaluate_features,
            proteome | labels,
        ),
        "evaluate prediction": (
            "evaluate prediction network --benchmark a=network -o out",
            protscales.evaluate_prediction,
            {"prediction": "network", "benchmark": {"a": "network"}},
        ),
        "cluster": ("cluster network -o out", protscales.cluster, {"network": "network"}),
        "cluster --method mcl": (
            "cluster network --method mcl -o out",
            protscales.cluster,
            {"network": "network", "method": "mcl"},
        ),
        "complexes": (
            f"complexes {sources('in')} --expression in/expression.tsv -o found",
            protscales.complexes,
            {"source": screens, "expression": "in/expression.tsv"},
        ),
        "evaluate modules": (
            "evaluate modules found/modules.tsv --reference in/complexes.tsv -o out",
            protscales.evaluate_modules,
            {"modules": "found/modules.tsv", "reference": "in/complexes.tsv"},
        ),
    }


def growth() -> None:
    cells: dict[str, list[str]] = {}
    for genomes, families, edges, files in SIZES:
        folder = Path(f"size{families}")
        folder.mkdir()
        os.chdir(folder)
        write_network(Path("network"), edges)
        link_annotations(Path("genomes"), files)
        for job, (line, function, arguments) in jobs(genomes, families).items():
            command, memory = scales(line)
            call = seconds(partial(function, **arguments))
            cells.setdefault(job, []).append(
                f"{command:.2f}, {call:.2f}; {memory.removesuffix(' GB')}"
            )
            print(f"{job}: {cells[job][-1]}", file=sys.stderr)
        os.chdir("..")
    for job, row in cells.items():
        print(f"| `{job}` | {' | '.join(row)} |")
    scales("simulate --genomes 70000 --families 10000 --no-report -o tall")
    print(
        "| `fit`, 70,000 x 10,000 | | | {:.0f} s, {} |".format(
            *scales("fit tall/counts.tsv -o model")
        )
    )
