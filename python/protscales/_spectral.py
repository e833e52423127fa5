"""The commands of SCALES. With `output`, each also writes what the command would."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from protscales._inputs import Counts, Network, Path, Preset, Table, run
from protscales._results import Classifier, Model, Result, counts_frame

if TYPE_CHECKING:
    import pandas as pd


def count(
    counts: Counts | Sequence[Counts],
    *,
    families: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    replace: bool = False,
    threads: int | None = None,
) -> pd.DataFrame:
    """Merge annotation files and matrices into one genome-by-family frame."""
    return counts_frame(run("count", locals(), "counts").product())


def fit(
    counts: Counts | Sequence[Counts],
    *,
    preset: Preset | None = None,
    components: int | None = None,
    min_prevalence: float | None = None,
    families: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    replace: bool = False,
    threads: int | None = None,
) -> Model:
    """Fit a model on annotation files, or on counts with a row per genome."""
    return Model(run("fit", locals(), "counts").product())


def info(file: Model | Classifier | Path) -> dict[str, Any]:
    """Describe a model or a classifier."""
    return dict(json.loads(run("info", locals(), "file").record())["results"])


def hierarchy(
    proteome: Table | Sequence[Table],
    *,
    query: str | None = None,
    depths: Sequence[int] | None = None,
    terms: Table | Sequence[Table] | None = None,
    stability: int | None = None,
    seed: int | None = None,
    preset: Preset | None = None,
    window: str | None = None,
    threshold: float | None = None,
    linkage: Literal["single", "average"] | None = None,
    model: Model | Path | None = None,
    names: Table | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Find nested modules around `query`, or of the whole proteome.

    Tables: proteins, depths, modules, enrichment, uncharacterised, uncovered, anticorrelated.
    """
    return Result(run("hierarchy", locals(), "proteome"))


def spectrum(
    *,
    taxonomy: Table | None = None,
    proteome: Table | None = None,
    direct: Network | Sequence[Network] | None = None,
    indirect: Network | Sequence[Network] | None = None,
    benchmark: Mapping[str, Network] | None = None,
    subsample: int | None = None,
    error_rate: float | None = None,
    bootstraps: int | None = None,
    no_model: bool = False,
    preset: Preset | None = None,
    seed: int | None = None,
    model: Model | Path | None = None,
    names: Table | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Measure information along the spectrum. The result's `model` is calibrated.

    Tables: variance, genomes, information, placement, null.
    """
    return Result(run("spectrum", locals()))


def train(
    proteome: Table,
    *,
    direct: Network | Sequence[Network],
    indirect: Network | Sequence[Network],
    known: Network | Sequence[Network] | None = None,
    preset: Preset | None = None,
    forests: int | None = None,
    seed: int | None = None,
    model: Model | Path | None = None,
    names: Table | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    replace: bool = False,
    threads: int | None = None,
) -> Classifier:
    """Train a classifier on known interactions."""
    return Classifier(run("train", locals(), "proteome").product())


def predict(
    proteome: Table | Sequence[Table],
    *,
    query: str | None = None,
    classifier: Classifier | Path | None = None,
    top: int | None = None,
    model: Model | Path | None = None,
    names: Table | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Call interactions, or rank the partners of `query`. Many proteomes need `output`.

    Tables: interactions, paralogs, proteins.
    """
    return Result(run("predict", locals(), "proteome"))


def simulate(
    *,
    genomes: int | None = None,
    families: int | None = None,
    seed: int | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Simulate genomes with planted complexes. The result has `counts`, and inputs as tables."""
    return Result(run("simulate", locals()))
