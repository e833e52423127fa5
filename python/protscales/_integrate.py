"""The commands that find complexes in networks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal

from protscales._inputs import Network, Path, Preset, Table, run
from protscales._results import Classifier, Model, Result


def cluster(
    network: Network,
    *,
    method: Literal["overlap", "mcl"] | None = None,
    inflation: float | Sequence[float] | None = None,
    names: Table | None = None,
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
    return Result(run("cluster", locals(), "network"))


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
    names: Table | None = None,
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
    return Result(run("complexes", locals()))
