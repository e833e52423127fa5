"""The three subjects of `scales evaluate`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from protscales._inputs import Network, Path, Preset, Table, run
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
    names: Table | None = None,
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
    return Result(run("evaluate features", locals(), "proteome"))


def evaluate_prediction(
    prediction: Network,
    *,
    benchmark: Mapping[str, Network],
    cuts: Sequence[float] | None = None,
    names: Table | None = None,
    format: str | None = None,
    sheet: str | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Score pairs against benchmarks at several cuts. Table: scores."""
    return Result(run("evaluate prediction", locals(), "prediction"))


def evaluate_modules(
    modules: Table | Mapping[str, Table],
    *,
    reference: Table,
    network: Network | None = None,
    min_size: int | None = None,
    names: Table | None = None,
    output: Path | None = None,
    no_report: bool = False,
    replace: bool = False,
    threads: int | None = None,
) -> Result:
    """Score modules or a hierarchy against curated sets. Tables: scores, matches."""
    return Result(run("evaluate modules", locals(), "modules"))
