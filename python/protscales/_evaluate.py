"""The three subjects of `scales evaluate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from protscales import _native
from protscales._inputs import Network, Path, Preset, Table, as_stored, as_tables
from protscales._results import Model, Result


def evaluate_features(
    proteome: Table,
    *,
    direct: Network | Sequence[Network],
    indirect: Network | Sequence[Network],
    known: Network | Sequence[Network] | None = None,
    compare: Sequence[str] | None = None,
    scores: Mapping[str, Network] | None = None,
    preset: Preset | None = None,
    split: Literal["families", "pairs"] | None = None,
    repeats: int | None = None,
    exclude: Table | None = None,
    benchmark: Mapping[str, Network] | None = None,
    seed: int | None = None,
    model: Model | Path | None = None,
    references: Path | Sequence[Path] | None = None,
    proteins: Path | Sequence[Path] | None = None,
    ko_database: Path | None = None,
    gff: Path | None = None,
    names: Table | Sequence[Table] | None = None,
    genome: str | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Compare the predictor and simpler scores on known interactions.

    Tables: scores, confusion, and curves and calibration or f_scores.
    """
    outcome = _native.evaluate_features(
        proteome=as_tables("proteome", proteome),
        direct=as_tables("direct", direct),
        indirect=as_tables("indirect", indirect),
        known=as_tables("known", known),
        compare=compare,
        scores=as_tables("scores", scores),
        preset=preset,
        split=split,
        repeats=repeats,
        exclude=as_tables("exclude", exclude),
        benchmark=as_tables("benchmark", benchmark),
        seed=seed,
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


def evaluate_prediction(
    prediction: Network,
    *,
    benchmark: Mapping[str, Network],
    cuts: Sequence[float] | None = None,
    names: Table | Sequence[Table] | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Score pairs against benchmarks at several cuts. Table: scores."""
    outcome = _native.evaluate_prediction(
        prediction=as_tables("prediction", prediction),
        benchmark=as_tables("benchmark", benchmark),
        cuts=cuts,
        names=as_tables("names", names),
        format=format,
        sheet=sheet,
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)


def evaluate_modules(
    modules: Table | Mapping[str, Table],
    *,
    reference: Table,
    network: Network | None = None,
    min_size: int | None = None,
    names: Table | Sequence[Table] | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Score modules or a hierarchy against curated sets. Tables: scores, matches."""
    outcome = _native.evaluate_modules(
        modules=as_tables("modules", modules),
        reference=as_tables("reference", reference),
        network=as_tables("network", network),
        min_size=min_size,
        names=as_tables("names", names),
        output=output,
        no_report=no_report,
        replace=replace,
        threads=threads,
    )
    return Result(outcome)
