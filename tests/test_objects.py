"""Python's objects in, frames and exceptions out."""

import _thread
import inspect
import re
import signal
import subprocess
import threading
from pathlib import Path

import anndata
import networkx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import protscales
from protscales import Matrix, errors

RELEASED = Path(__file__).parent / "released"


def test_every_form_of_counts_gives_one_model(simulated, model, tmp_path):
    counts = simulated.counts
    labels = list(counts.index), list(counts.columns)
    sparse = scipy.sparse.csc_matrix(counts.to_numpy("float32"))
    data = anndata.AnnData(sparse, pd.DataFrame(index=labels[0]), pd.DataFrame(index=labels[1]))
    data.write_h5ad(tmp_path / "counts.h5ad")
    with pd.ExcelWriter(tmp_path / "counts.xlsx") as book:
        counts.iloc[:2, :2].to_excel(book, sheet_name="notes")
        counts.T.rename_axis("family").to_excel(book, sheet_name="counts", startrow=2)
    for form in (
        counts.astype(float),
        [counts[:100], counts[100:]],
        Matrix(np.asfortranarray(counts, "int16"), *labels),
        Matrix(sparse, *labels),
        anndata.read_h5ad(tmp_path / "counts.h5ad"),
        f"{tmp_path}/counts.xlsx::sheet=counts",
    ):
        assert protscales.fit(form).info["fingerprint"] == model.info["fingerprint"]


def test_every_form_of_a_network_gives_the_same_modules(simulated):
    graph = networkx.from_pandas_edgelist(simulated.screen_fair, "protein_a", "protein_b")
    expected = protscales.cluster(simulated.screen_fair).modules
    for form in (
        graph,
        Matrix(networkx.to_scipy_sparse_array(graph), list(graph), list(graph)),
        Matrix(networkx.to_numpy_array(graph), list(graph), list(graph)),
        simulated.screen_fair.set_axis(["left", "right"], axis=1),
        simulated.screen_fair.set_axis([0, 1], axis=1),
        simulated.screen_fair.set_axis(simulated.screen_fair.index * 1000),
    ):
        pd.testing.assert_frame_equal(protscales.cluster(form).modules, expected)


def test_graphml_reads_back_with_its_attributes(tmp_path):
    edges = pd.DataFrame(
        {"protein_a": ["<a>&", "b"], "protein_b": ['"c"', '"c"'], "weight": [0.5, 1]}
    )
    protscales.cluster(edges, output=tmp_path)
    graph = networkx.read_graphml(tmp_path / "network.graphml")
    assert graph.edges["<a>&", '"c"'] == {"weight": 0.5}
    assert graph.nodes["b"]["module"] == "M1"


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        (
            pd.DataFrame({"K00001": [1, np.nan]}, ["g1", "g2"]),
            "'g2' in column 'K00001' is not a number",
        ),
        (pd.DataFrame({"K00001": [1, -2]}, ["g1", "g2"]), "negative"),
        (pd.DataFrame({"K00001": [1, 2]}, ["g1", "g1"]), "listed twice"),
        (pd.DataFrame(np.ones((3, 3))), "lacks labels"),
        (np.ones((3, 3)), "lacks labels"),
        (Matrix(np.ones((3, 3)), ["g1"], ["f1"]), "shape"),
        (Matrix(np.ones(3), ["g1"], ["f1"]), "dimensions"),
    ],
)
def test_bad_counts_are_explained(counts, words):
    with pytest.raises(errors.InputError, match=words):
        protscales.fit(counts)


def test_errors_are_specific(simulated, model, classifier, tmp_path):
    with pytest.raises(errors.QueryError, match="Did you mean"):
        protscales.hierarchy(simulated.proteome, model=model, query="simq00001")
    with pytest.raises(errors.ParameterError, match="possible values"):
        protscales.cluster(simulated.direct, method="best")
    with pytest.raises(OSError, match="missing"):
        protscales.cluster(tmp_path / "missing")
    classifier.save(tmp_path / "saved")
    with pytest.raises(errors.StoredFileError, match="not a model"):
        protscales.Model(tmp_path / "saved")


def test_ctrl_c_from_another_thread_stops_a_search(simulated):
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        protscales.complexes(
            {"fair": simulated.screen_fair},
            modules=simulated.complexes,
            search="harmony",
            iterations=1_000_000,
        )


@pytest.mark.parametrize(
    "name",
    [name for name in protscales.__all__ if name.islower() and name not in ("errors", "info")],
)
def test_keywords_are_the_flags_of_the_command(name):
    printed = subprocess.check_output(["scales", *name.split("_"), "--help"], text=True)
    flags = {
        flag.replace("-", "_") for flag in re.findall(r"^ +(?:-\w, )?--([\w-]+)", printed, re.M)
    }
    parameters = inspect.signature(getattr(protscales, name)).parameters.values()
    keywords = {
        own.name for own in parameters if own.kind == own.KEYWORD_ONLY or own.name == "source"
    }
    assert keywords == flags - {"help", "quiet"}


@pytest.mark.parametrize("classifier", ["default", "paper"])
def test_files_of_format_1_still_give_their_results(classifier):
    found = protscales.predict(
        RELEASED / "proteome.tsv",
        model=RELEASED / "model-1.scales",
        classifier=RELEASED / f"{classifier}-1.scales",
        top=1_000_000,
    ).interactions
    # The released program's own rows, from the most probable pair down to improbable ones.
    expected = pd.read_csv(RELEASED / f"{classifier}-1.tsv", sep="\t")
    assert expected.probability.between(0.2, 0.8).sum() >= 10
    both = expected.merge(found, on=["protein_a", "protein_b"], suffixes=("", "_found"))
    assert list(both["class"]) == list(both.class_found) == list(expected["class"])
    for column in ("p_direct", "p_indirect"):
        np.testing.assert_allclose(both[f"{column}_found"], both[column], atol=1e-4)


def test_a_frame_is_read_cell_by_cell():
    ids = ["#1", 'say "x"', "a,b", "tab\there"]
    edges = pd.DataFrame({"protein_a": ids, "protein_b": [*ids[1:], None], "score": 1 / 3})
    found = protscales.cluster(edges, method="mcl")
    assert set(found.modules.protein) == set(ids)
    assert found.record["inputs"][0]["rows_dropped"] == {"no partner": 1}


def test_notes_reach_the_user_of_a_function_without_a_result(simulated, caplog):
    counts = simulated.counts.copy()
    counts.iloc[0, 1:] = 0
    protscales.fit(counts)
    assert "nearly empty" in caplog.text
