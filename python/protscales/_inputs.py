"""Python objects as the inputs of a command."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from protscales import _native
from protscales._results import Classifier, Model
from protscales.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

#: The element types that are read in place.
COUNT_TYPES = ("uint8", "uint16", "int32", "int64", "float32", "float64")


@dataclass(frozen=True)
class Matrix:
    """A NumPy array or SciPy sparse matrix with the labels that it lacks.

    As counts, its rows are genomes and its columns families. As a network, both are proteins.
    """

    values: Any
    rows: Sequence[str]
    columns: Sequence[str]


class AnnotatedData(Protocol):
    """An AnnData object with genomes as observations and families as variables."""

    X: Any
    obs_names: Any
    var_names: Any


class Graph(Protocol):
    """A networkx graph. Its edges' `weight`, if they have one, is their score."""

    edges: Any


Path: TypeAlias = "str | os.PathLike[str]"
Table: TypeAlias = "Path | pd.DataFrame"
Counts: TypeAlias = "Table | Matrix | AnnotatedData"
Network: TypeAlias = "Table | Matrix | Graph"
Preset: TypeAlias = Literal["default", "paper"]


def _labels(labels: Any) -> list[str]:
    return [str(label) for label in labels]


def _is_unlabelled(labels: Any) -> bool:
    return bool(
        labels.name is None and labels.dtype.kind in "iu" and labels.max() < 10 * len(labels)
    )


def _as_counts(name: str, value: Any) -> _native.Counts:
    import numpy as np

    if hasattr(value, "obs_names"):
        value = Matrix(value.X, value.obs_names, value.var_names)
    elif hasattr(value, "to_csv"):
        if value.size == 0 or _is_unlabelled(value.index) or _is_unlabelled(value.columns):
            raise InputError(
                f"{name}: it lacks labels; index it by genome, with a column per family"
            )
        if words := [column for column, kind in value.dtypes.items() if kind.kind not in "iufb"]:
            raise InputError(
                f"{name}: column {words[0]!r} is not of numbers; drop it, or make it the index"
            )
        value = Matrix(value.to_numpy(), value.index, value.columns)
    elif not isinstance(value, Matrix):
        raise InputError(f"{name}: it lacks labels; give Matrix(values, genomes, families)")
    labels = (name, _labels(value.rows), _labels(value.columns))
    if hasattr(value.values, "tocsr"):
        rows = value.values.tocsr(copy=not getattr(value.values, "has_canonical_format", False))
        rows.sum_duplicates()
        cells = (
            np.ascontiguousarray(rows.indices, "int32"),
            np.ascontiguousarray(rows.data, "float32"),
        )
        return _native.Counts.sparse(*labels, rows.shape, rows.indptr.tolist(), *cells)
    values = np.asarray(value.values)
    try:
        if str(values.dtype) not in COUNT_TYPES:
            values = values.astype("float64")
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{name}: a count is not a number; write 0 where a family is absent"
        ) from error
    if values.ndim != 2:
        raise InputError(f"{name}: it has {values.ndim} dimensions; give genomes by families")
    return _native.Counts.dense(*labels, values)


def _as_frame(name: str, flag: str, value: Any) -> pd.DataFrame:
    import numpy as np
    import pandas as pd

    if isinstance(value, pd.DataFrame | pd.Series):
        return pd.DataFrame(value)
    if hasattr(value, "edges"):
        edges = pd.DataFrame(
            list(value.edges(data="weight")), columns=["protein_a", "protein_b", "weight"]
        )
        return edges.drop(columns="weight") if edges.weight.isna().all() else edges
    if not isinstance(value, Matrix):
        raise InputError(
            f"{name}: it is a {type(value).__name__}; give a path, frame, graph or Matrix"
        )
    if np.shape(value.values) != (len(value.rows), len(value.columns)):
        raise InputError(
            f"{name}: its shape is {np.shape(value.values)}, with {len(value.rows)} and "
            f"{len(value.columns)} labels; give one for each row and column"
        )
    cells = value.values.tocsr() if hasattr(value.values, "tocsr") else np.asarray(value.values)
    if flag == "expression":
        return pd.DataFrame(
            cells.toarray() if hasattr(cells, "toarray") else cells,
            _labels(value.rows),
            _labels(value.columns),
        )
    a, b = cells.nonzero()
    ends = {"protein_a": np.asarray(value.rows)[a], "protein_b": np.asarray(value.columns)[b]}
    return pd.DataFrame({**ends, "weight": np.asarray(cells[a, b]).ravel()})


class _Call:
    """The objects of one call, under the names that stand for them in its arguments."""

    def __init__(self, takes_counts: bool) -> None:
        self.takes_counts = takes_counts
        self.texts: dict[str, str] = {}
        self.stores: dict[str, _native.Stored] = {}
        self.counts: dict[str, _native.Counts] = {}

    def word(self, flag: str, value: Any) -> str:
        if isinstance(value, os.PathLike):
            return str(os.fspath(value))
        if isinstance(value, str | int | float) or getattr(value, "ndim", None) == 0:
            return str(value)
        taken = sum(name.startswith(f"<{flag}") for name in [*self.texts, *self.counts])
        name = f"<{flag} {taken + 1}>" if taken else f"<{flag}>"
        if isinstance(value, Model | Classifier):
            self.stores[name] = value._stored
        elif self.takes_counts:
            self.counts[name] = _as_counts(name, value)
        else:
            frame = _as_frame(name, flag, value)
            is_labelled = frame.index.name is not None or frame.index.dtype.kind not in "iu"
            self.texts[name] = frame.to_csv(sep="\t", index=is_labelled)
            return f"{name}::header=yes"
        return name

    def words(self, flag: str, value: Any) -> list[str]:
        if isinstance(value, Mapping):
            return [f"{name}={self.word(flag, item)}" for name, item in value.items()]
        is_many = isinstance(value, list | tuple | range)
        return [self.word(flag, item) for item in (value if is_many else [value])]


def run(command: str, arguments: Mapping[str, Any], main: str = "") -> _native.Outcome:
    """Run a command. `main` names the argument that has no flag."""
    call = _Call(takes_counts=main == "counts")
    words = ["scales", *command.split()]
    for name, value in arguments.items():
        flag = name.replace("_", "-")
        if value is True:
            words.append(f"--{flag}")
        elif name != main and value is not None and value is not False:
            words += [f"--{flag}={word}" for word in call.words(flag, value)]
    if main:
        words += ["--", *call.words(main, arguments[main])]
    return _native.run(words, call.texts, call.stores, call.counts)
