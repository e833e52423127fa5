"""The same jobs in NumPy, SciPy and scikit-learn, written as well as we know how."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.linalg
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import average_precision_score
from timing import seconds

Array = NDArray[Any]
WIDTH, THRESHOLD = 101, 0.29


def standardised(counts: Path) -> Array:
    values = pd.read_csv(counts, sep="\t", index_col=0).to_numpy(float)
    values = values[:, ((values > 0).mean(0) >= 0.01) & (values.std(0) > 0)]
    return np.asarray((values - values.mean(0)) / values.std(0, ddof=1))


def fit_by_svd(counts: Path) -> Array:
    return np.linalg.svd(standardised(counts), full_matrices=False)[2]


def fit_by_gram(counts: Path) -> Array:
    z = standardised(counts)
    short = z if z.shape[0] < z.shape[1] else z.T
    values, vectors = scipy.linalg.eigh(short @ short.T, driver="evd")
    leading = np.ascontiguousarray(vectors[:, -3050:])
    return np.asarray(z.T @ leading / np.sqrt(values[-3050:]) if short is z else leading)


def protein_vectors(proteome: Path, v: pd.DataFrame) -> Array:
    """`proteome` has the columns `protein` and `families`."""
    table = pd.read_csv(proteome, sep="\t", index_col="protein")
    families = table.families.str.split(",").explode()
    families = families[families.isin(v.index)]
    return v.loc[list(families)].groupby(families.index.to_numpy()).mean().to_numpy(float)


def query(vectors: Array, protein: int) -> Array:
    """The depths among one protein's neighbours."""
    near = vectors[np.abs(np.corrcoef(vectors[:, 33:134])[protein]) > THRESHOLD]
    starts = range(near.shape[1] - WIDTH + 1)
    return np.asarray(
        np.argmax([np.corrcoef(near[:, k : k + WIDTH]) < THRESHOLD for k in starts], axis=0)
    )


def forest(vectors: Array, indirect: Array, direct: Array) -> tuple[Any, Array]:
    """The paper's forest, and the features of all pairs."""
    features = band_correlations(vectors)
    negatives = np.random.default_rng(0).integers(len(vectors), size=(1000 * len(direct), 2))
    pairs = np.concatenate([negatives, indirect, direct])
    classes = np.repeat([0, 1, 2], [len(negatives), len(indirect), len(direct)])
    return RandomForestClassifier(100, n_jobs=-1).fit(features[tuple(pairs.T)], classes), features


def held_out_precision(vectors: Array, indirect: Array, direct: Array) -> list[float]:
    """The forest's average precision on each half of the proteins, after training on the other."""
    half, precisions = len(vectors) // 2, []
    for trained, tested in ((0, half), (half, 0)):
        seen, unseen = (
            [pairs[(pairs // half == start // half).all(1)] - start for pairs in (indirect, direct)]
            for start in (trained, tested)
        )
        trees = forest(vectors[trained:][:half], *seen)[0]
        truth, upper = np.zeros((half, half), bool), np.triu_indices(half, 1)
        truth[tuple(np.sort(np.concatenate(unseen)).T)] = True
        scores = trees.predict_proba(band_correlations(vectors[tested:][:half])[upper])
        precisions.append(average_precision_score(truth[upper], 1 - scores[:, 0]))
    return precisions


def band_correlations(vectors: Array) -> Array:
    bands = (slice(0, 33), slice(33, 223), slice(223, 3000))
    return np.stack([np.corrcoef(vectors[:, band]).astype("float32") for band in bands], -1)


def information(window: Array, inside: Array, outside: Array, draws: list[Array]) -> Array:
    """The bootstraps of one window. Each row of `draws` counts how often each pair is drawn."""
    rows = window - window.mean(1, keepdims=True)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    shares = []
    for pairs, counts in zip((inside, outside), draws, strict=True):
        bins = np.minimum((((rows[pairs[:, 0]] * rows[pairs[:, 1]]).sum(1) + 1) * 4).astype(int), 7)
        shares.append(counts @ np.eye(8, dtype="float32")[bins] / len(inside) + 1e-12)
    return np.asarray(
        sum((share * np.log2(2 * share / sum(shares))).sum(1) for share in shares) / 2
    )


def all_depths(vectors: Array) -> Array:
    """The depths of the pairs that pass the first window, by sliding sums over those that last."""
    a, b = np.nonzero(np.triu(np.corrcoef(vectors[:, :WIDTH]) >= THRESHOLD, 1))
    components = np.ascontiguousarray(vectors.T)
    sums, squares = components[:WIDTH].sum(0), (components[:WIDTH] ** 2).sum(0)
    products = sum(component[a] * component[b] for component in components[:WIDTH])
    depths, lasting = np.zeros(len(a), int), np.arange(len(a))
    for start, (old, new) in enumerate(zip(components, components[WIDTH:], strict=False)):
        sums, squares = sums + new - old, squares + new**2 - old**2
        products += new[a] * new[b] - old[a] * old[b]
        spread = np.sqrt(squares - sums**2 / WIDTH)
        lasts = products - sums[a] * sums[b] / WIDTH >= THRESHOLD * spread[a] * spread[b]
        depths[lasting[~lasts]] = start
        a, b, products, lasting = a[lasts], b[lasts], products[lasts], lasting[lasts]
    return depths


def count(annotation: Path) -> "pd.Series[int]":
    """One genome's KOs, from eggNOG-mapper's table."""
    table = pd.read_csv(annotation, sep="\t", usecols=["KEGG_ko"], quoting=3)
    return table["KEGG_ko"].str.split(",").explode().value_counts()


def gigaflops(kind: str) -> float:
    """The rate of the machine's best matrix product."""
    size = 3000
    matrix = np.ones((size, size), kind)
    other = matrix.copy()
    return 2 * size**3 / seconds(lambda: matrix @ other, 3) / 1e9
