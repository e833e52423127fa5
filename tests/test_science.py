"""Results beside NumPy, SciPy, scikit-learn and mcl, on simulated data."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from sklearn.metrics import (
    adjusted_mutual_info_score,
    adjusted_rand_score,
    average_precision_score,
    normalized_mutual_info_score,
)

import protscales


def test_the_model_is_the_svd_of_standardised_log_counts(simulated, model):
    counts = np.log1p(simulated.counts[model.v.index].astype(float))
    _, values, right = np.linalg.svd((counts - counts.mean()) / counts.std(), full_matrices=False)
    right = right[: len(model.singular_values)].T
    right *= np.sign(right[np.abs(right).argmax(0), range(right.shape[1])])
    np.testing.assert_allclose(model.singular_values, values[: right.shape[1]], rtol=1e-6)
    np.testing.assert_allclose(model.v, right, atol=1e-4)


def test_depths_are_where_the_windowed_correlation_falls(simulated):
    model = protscales.fit(simulated.counts, preset="paper")
    found = protscales.hierarchy(simulated.proteome, model=model, query="simp00001")
    vectors = model.v.loc[found.proteins.families].set_axis(found.proteins.protein)
    last = vectors.shape[1] - 50
    assert len(found.depths) > 10
    for a, b, depth in found.depths[["protein_a", "protein_b", "depth"]].to_numpy()[:60]:
        pair = vectors.loc[[a, b]].to_numpy()
        fallen = (k for k in range(51, last) if np.corrcoef(pair[:, k - 51 : k + 50])[0, 1] < 0.29)
        assert depth == next(fallen, last)


def test_enrichment_is_hypergeometric(simulated, model):
    rows = protscales.hierarchy(
        simulated.proteome, model=model, terms=simulated.pathways
    ).enrichment
    tail = scipy.stats.hypergeom.sf(
        rows.in_module - 1, rows.background_size, rows.in_background, rows.module_size
    )
    assert len(rows) > 20
    np.testing.assert_allclose(rows.p, tail, rtol=1e-6)


def test_average_precision_is_scikit_learns(simulated, model, classifier):
    pairs = protscales.predict(
        simulated.proteome, model=model, classifier=classifier, top=3000
    ).interactions
    truth = set(map(tuple, simulated.direct.to_numpy()))
    pairs = pairs[
        pairs[["protein_a", "protein_b"]].isin(simulated.direct.to_numpy().ravel()).all(axis=1)
    ]
    is_true = np.array(
        [pair in truth for pair in zip(pairs.protein_a, pairs.protein_b, strict=True)]
    )
    expected = average_precision_score(is_true, pairs.probability) * is_true.sum() / len(truth)
    scores = protscales.evaluate_prediction(pairs, benchmark={"direct": simulated.direct}).scores
    assert scores.average_precision[0] == pytest.approx(expected, abs=1e-4)


def test_mutual_information_is_scikit_learns(simulated):
    modules = protscales.cluster(simulated.screen_fair, method="mcl").modules
    scores = protscales.evaluate_modules(modules, reference=simulated.complexes).scores
    truth = simulated.complexes
    found = truth.protein.map(modules.set_index("protein").module).fillna(truth.protein)
    assert scores.nmi[0] == pytest.approx(normalized_mutual_info_score(truth.complex, found))
    assert scores.ami[0] == pytest.approx(adjusted_mutual_info_score(truth.complex, found))


@pytest.mark.skipif(not shutil.which("mcl"), reason="needs the mcl program")
def test_clusters_are_those_of_mcl(simulated):
    edges = pd.concat(
        [simulated.screen_fair, simulated.screen_poor, simulated.indirect]
    ).drop_duplicates()
    edges["weight"] = np.random.default_rng(0).uniform(0.1, 1, len(edges))
    text = edges.to_csv(sep="\t", header=False, index=False)
    printed = subprocess.check_output(["mcl", "-", "--abc", "-o", "-"], input=text, text=True)
    theirs = {protein: n for n, line in enumerate(printed.splitlines()) for protein in line.split()}
    ours = (
        protscales.cluster(edges.reset_index(drop=True), method="mcl")
        .modules.set_index("protein")
        .module
    )
    assert adjusted_rand_score(list(theirs.values()), [ours.get(p, p) for p in theirs]) > 0.99
