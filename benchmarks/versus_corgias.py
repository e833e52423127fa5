"""Time and score `scales` beside CORGIAS, on the built-in counts of E. coli's KOs.

Usage: versus_corgias.py DATA, with the data of docs/validation.md and `corgias` on the path
(pip install corgias six 'polars<2'). It uses the cotransition method, CORGIAS's fastest that
corrects for phylogeny. The genomes have no species tree, so it gets one of their gene content.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from scipy.cluster.hierarchy import linkage
from scipy.stats import hypergeom
from timing import scales, seconds

import protscales

ECOLI = Path(sys.argv[1]).resolve() / "ecoli"
K12 = ECOLI / "k12.emapper.annotations.gz"


def newick(presence: pd.DataFrame) -> str:
    nodes = [(str(name), 0.0) for name in presence.index]
    for *children, height, _ in linkage(presence.to_numpy(bool), "average", "jaccard"):
        below = (nodes[int(child)] for child in children)
        nodes.append((f"({','.join(f'{text}:{height - own}' for text, own in below)})", height))
    return f"{nodes[-1][0]};"


def compare() -> None:
    proteins = protscales.predict(K12, top=1).proteins.query("covered")
    owners = proteins.assign(ko=proteins.families.str.split(",")).explode("ko")[["protein", "ko"]]
    counts = protscales.count("builtin:counts")
    counts = counts.loc[:, counts.columns.isin(owners.ko)].rename(index=lambda own: f"g{own}")
    counts.to_csv("counts.tsv", sep="\t")
    (counts > 0).astype(int).to_csv("presence.csv")
    Path("tree.nwk").write_text(newick(counts > 0))

    line = (
        f"corgias profiling -m cotr -og presence.csv -t tree.nwk -o pairs.csv -c {os.cpu_count()}"
    )
    theirs = seconds(lambda: subprocess.run(line.split(), check=True, capture_output=True))
    os.environ["SCALES_CACHE"] = "cache"
    ours = scales("fit counts.tsv -o model")[0] + scales(f"predict {K12} --model model -o out")[0]
    print(f"{counts.shape}: fit and predict take {ours:.1f} s, and CORGIAS {theirs:.1f} s")

    pairs = pd.read_csv("pairs.csv")
    pairs = pairs[pairs.k * pairs.N > pairs.num_change1 * pairs.num_change2]
    # CORGIAS ranks by Fisher's test, whose p-value underflows; its leading term does not.
    pairs["score"] = -hypergeom.logpmf(pairs.k, pairs.N, pairs.num_change1, pairs.num_change2)
    for end, column in [("a", "OG1"), ("b", "OG2")]:
        pairs = pairs.merge(owners.set_axis([f"protein_{end}", column], axis=1))
    best = pairs.groupby(["protein_a", "protein_b"], as_index=False, observed=True).score.max()
    found = protscales.evaluate_features(
        K12,
        gff=ECOLI / "k12.gff3.gz",
        model="model",
        direct=[ECOLI / f"benchmarks/{name}.tsv" for name in ("coevplus", "pdb", "ecocyc")],
        indirect=ECOLI / "benchmarks/string.tsv",
        exclude=f"{ECOLI}/benchmarks/folds.tsv::column=ribosomal",
        compare=["cooccurrence", "predictor"],
        scores={"CORGIAS": best},
    )
    print(found.scores.pivot(index="feature", columns="class", values="average_precision"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        compare()
