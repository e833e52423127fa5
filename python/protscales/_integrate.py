"""The commands that find complexes in networks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from protscales import _native
from protscales._inputs import (
    Network,
    Omitted,
    Path,
    Preset,
    Table,
    as_matrix,
    as_stored,
    as_tables,
)
from protscales._results import Classifier, Model, Result


def cluster(
    network: Network,
    *,
    method: Literal["overlap", "mcl"] | None = None,
    inflation: float | Sequence[float] | None = None,
    names: Table | Sequence[Table] | None = None,
    terms: Table | Sequence[Table] | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Find the modules of one network.

    Tables: modules, enrichment, and for several inflations sweep and sweep_modules.
    """
    outcome = _native.cluster(
        network=as_tables("network", network),
        method=method,
        inflation=inflation,
        names=as_tables("names", names),
        terms=as_tables("terms", terms),
        format=format,
        sheet=sheet,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)


def complexes(
    source: Mapping[str, Network] | None = None,
    *,
    fixed: Mapping[str, float] | None = None,
    proteome: Table | None = None,
    no_prediction: bool = False,
    classifier: Classifier | Path | None = None,
    gff: Path | None = None,
    transfer: Mapping[str, Network] | None = None,
    transfer_proteome: Mapping[str, Table] | None = None,
    expression: Table | None = None,
    go: Table | Sequence[Table] | None = None,
    regulons: Table | None = None,
    modules: Table | None = None,
    objective: Literal["expression", "go", "regulons", "modules"] | None = None,
    reference: Table | None = None,
    essential: Table | None = None,
    unused: Mapping[str, Network] | None = None,
    terms: Table | Sequence[Table] | None = None,
    preset: Preset | None = None,
    measure: Literal["balanced", "ami", "nmi"] | None = None,
    search: Literal["evolution", "harmony"] | None = None,
    iterations: int | None = None,
    inflation: float | None = None,
    held_out: float | None = None,
    seed: int | None = None,
    model: Model | Path | None = None,
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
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
    """Weigh named sources, and find complexes.

    Tables: weights, overlaps, network, modules, hubs, and more for each optional input.
    """
    outcome = _native.complexes(
        source=as_tables("source", source),
        fixed=fixed,
        proteome=as_tables("proteome", proteome),
        no_prediction=no_prediction,
        classifier=as_stored(classifier),
        gff=gff,
        transfer=as_tables("transfer", transfer),
        transfer_proteome=as_tables("transfer_proteome", transfer_proteome),
        expression=as_matrix("expression", expression),
        go=as_tables("go", go),
        regulons=as_tables("regulons", regulons),
        modules=as_tables("modules", modules),
        objective=objective,
        reference=as_tables("reference", reference),
        essential=as_tables("essential", essential),
        unused=as_tables("unused", unused),
        terms=as_tables("terms", terms),
        preset=preset,
        measure=measure,
        search=search,
        iterations=iterations,
        inflation=inflation,
        held_out=held_out,
        seed=seed,
        model=as_stored(model),
        references=references,
        proteins=proteins,
        ko_database=ko_database,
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
