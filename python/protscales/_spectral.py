"""The commands of SCALES. With `output`, each also writes what the command would."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from protscales import _native
from protscales._inputs import (
    Counts,
    Network,
    Omitted,
    Path,
    Preset,
    Table,
    as_counts,
    as_stored,
    as_tables,
)
from protscales._results import Classifier, Model, Result, counts_frame, product_of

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
    outcome = _native.count(
        counts=as_counts("counts", counts),
        families=families,
        format=format,
        sheet=sheet,
        output=output,
        replace=replace,
        threads=threads,
    )
    return counts_frame(product_of(outcome))


def fit(
    counts: Counts | Sequence[Counts],
    *,
    references: Path | Sequence[Path] | None = None,
    taxonomy: Table | None = None,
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
    """Fit a model on annotation files, or on counts with a row per genome.

    With `references`, `counts` is one genome's sequences, and the model holds their profiles.
    """
    outcome = _native.fit(
        counts=as_counts("counts", counts),
        references=references,
        taxonomy=as_tables("taxonomy", taxonomy),
        preset=preset,
        components=components,
        min_prevalence=min_prevalence,
        families=families,
        format=format,
        sheet=sheet,
        output=output,
        replace=replace,
        threads=threads,
    )
    return Model(product_of(outcome))


def info(file: Model | Classifier | Path) -> dict[str, Any]:
    """Describe a model or a classifier."""
    outcome = _native.info(file=as_stored(file))
    return dict(json.loads(outcome.record())["results"])


def cache(*, clear: bool = False, threads: int | None = None) -> dict[str, Any]:
    """List the models and searches that earlier runs have kept, and with `clear`, delete them."""
    return dict(json.loads(_native.cache(clear=clear, threads=threads).record())["results"])


def hierarchy(
    proteome: Table | Sequence[Table],
    *,
    query: str | Sequence[str] | None = None,
    depths: Sequence[int] | None = None,
    terms: Table | Sequence[Table] | None = None,
    stability: int | None = None,
    seed: int | None = None,
    preset: Preset | None = None,
    window: str | None = None,
    threshold: float | None = None,
    linkage: Literal["single", "average"] | None = None,
    model: Model | Path | None = None,
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
    gff: Path | Sequence[Path] | None = None,
    names: Table | Sequence[Table] | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Find nested modules around `query`, or of the whole proteome.

    Tables: proteins, depths, modules, enrichment, uncharacterised, uncovered. A query adds
    anticorrelated, taxa, events and neighbours; over many genomes, comparison and completeness.
    """
    outcome = _native.hierarchy(
        proteome=as_tables("proteome", proteome),
        query=query,
        depths=depths,
        terms=as_tables("terms", terms),
        stability=stability,
        seed=seed,
        preset=preset,
        window=window,
        threshold=threshold,
        linkage=linkage,
        model=as_stored(model),
        references=references,
        proteins=proteins,
        ko_database=ko_database,
        gff=gff,
        names=as_tables("names", names),
        genome=genome,
        format=format,
        sheet=sheet,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)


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
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
    names: Table | Sequence[Table] | None = None,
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
    outcome = _native.spectrum(
        taxonomy=as_tables("taxonomy", taxonomy),
        proteome=as_tables("proteome", proteome),
        direct=as_tables("direct", direct),
        indirect=as_tables("indirect", indirect),
        benchmark=as_tables("benchmark", benchmark),
        subsample=subsample,
        error_rate=error_rate,
        bootstraps=bootstraps,
        no_model=no_model,
        preset=preset,
        seed=seed,
        model=as_stored(model),
        references=references,
        proteins=proteins,
        ko_database=ko_database,
        names=as_tables("names", names),
        genome=genome,
        format=format,
        sheet=sheet,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)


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
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
    gff: Path | None = None,
    also_model: Model | Path | Sequence[Model | Path] = (),
    organism: str | None = None,
    names: Table | Sequence[Table] | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    replace: bool = False,
    threads: int | None = None,
) -> Classifier:
    """Train a classifier on known interactions."""
    others = [also_model] if isinstance(also_model, Model | str | PathLike) else also_model
    outcome = _native.train(
        proteome=as_tables("proteome", proteome),
        direct=as_tables("direct", direct),
        indirect=as_tables("indirect", indirect),
        known=as_tables("known", known),
        preset=preset,
        forests=forests,
        seed=seed,
        model=as_stored(model),
        references=references,
        proteins=proteins,
        ko_database=ko_database,
        gff=gff,
        also_model=[as_stored(other) for other in others],
        organism=organism,
        names=as_tables("names", names),
        genome=genome,
        format=format,
        sheet=sheet,
        output=output,
        replace=replace,
        threads=threads,
    )
    return Classifier(product_of(outcome))


def predict(
    proteome: Table | Sequence[Table],
    *,
    query: str | Sequence[str] | None = None,
    classifier: Classifier | Path | None = None,
    top: int | None = None,
    model: Model | Path | None = None,
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
    gff: Path | Sequence[Path] | None = None,
    without: Omitted | Sequence[Omitted] | None = None,
    names: Table | Sequence[Table] | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Call interactions, or rank the partners of `query`. Many proteomes need `output`.

    Tables: interactions, paralogs, proteins. A query adds taxa, events and neighbours; over many
    genomes, comparison and completeness.
    """
    outcome = _native.predict(
        proteome=as_tables("proteome", proteome),
        query=query,
        classifier=as_stored(classifier),
        top=top,
        model=as_stored(model),
        references=references,
        proteins=proteins,
        ko_database=ko_database,
        gff=gff,
        without=without,
        names=as_tables("names", names),
        genome=genome,
        format=format,
        sheet=sheet,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)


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
    outcome = _native.simulate(
        genomes=genomes,
        families=families,
        seed=seed,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)
