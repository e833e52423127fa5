"""Give the built-in genomes, which have no names, the taxa of their nearest named genome.

Usage: infer_taxa.py DATA, where DATA is laid out as docs/validation.md describes.
It also prints how often the rule is right for named genomes whose whole genus is left out.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import zstandard

BUILT_IN = Path(__file__).resolve().parent.parent / "crates/protscales-reference/data"
RANKS = ["phylum", "class", "order"]
LEAST_COSINE = 0.6


def presence(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", index_col=0) > 0


def nearest(cosines: np.ndarray, lineages: pd.DataFrame) -> pd.DataFrame:
    """The taxa of each row's nearest genome, or nothing where that is not close."""
    found = lineages.iloc[cosines.argmax(1)].reset_index(drop=True)
    close: pd.DataFrame = found[cosines.max(1) >= LEAST_COSINE]
    return close


def main(data: Path) -> None:
    genera = pd.read_csv(BUILT_IN / "genera.tsv.zst", sep="\t", index_col=0)
    genus = pd.read_csv(data / "profiles/refseq_taxonomy.tsv", sep="\t", index_col=0).genus
    # The names of that time are brought up to date through their genus.
    genus = genus[genus.isin(genera.index)]
    lineages = genera.loc[genus, RANKS]
    named = presence(data / "profiles/refseq_ko_counts.tsv.gz").loc[genus.index]
    unnamed = presence(BUILT_IN / "ko_counts.tsv.xz")
    shared = named.columns.intersection(unnamed.columns)

    def unit_rows(table: pd.DataFrame) -> np.ndarray:
        centred: np.ndarray = table[shared].to_numpy() - named[shared].to_numpy().mean(0)
        return np.asarray(centred / np.linalg.norm(centred, axis=1, keepdims=True))

    cosines = unit_rows(named) @ unit_rows(named).T
    cosines[genus.to_numpy()[:, None] == genus.to_numpy()] = -1
    tested = nearest(cosines, lineages)
    is_right = tested == lineages.iloc[tested.index].to_numpy()
    print("Right for left-out genera:", is_right.mean().round(3).to_dict())

    found = nearest(unit_rows(unnamed) @ unit_rows(named).T, lineages)
    found.index = unnamed.index[found.index]
    print(f"{len(found)} of {len(unnamed)} built-in genomes have a close neighbour")
    text = found.to_csv(sep="\t").encode()
    (BUILT_IN / "taxa.tsv.zst").write_bytes(zstandard.compress(text, 19))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
