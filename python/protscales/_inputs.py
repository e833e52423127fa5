"""Python objects as the inputs of a request."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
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
Omitted: TypeAlias = Literal["knowledge", "order"]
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


def _as_frame(name: str, value: Any, is_network: bool) -> pd.DataFrame:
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
    if not is_network:
        return pd.DataFrame(
            cells.toarray() if hasattr(cells, "toarray") else cells,
            _labels(value.rows),
            _labels(value.columns),
        )
    a, b = cells.nonzero()
    ends = {"protein_a": np.asarray(value.rows)[a], "protein_b": np.asarray(value.columns)[b]}
    return pd.DataFrame({**ends, "weight": np.asarray(cells[a, b]).ravel()})


def _as_column(cells: pd.Series[Any]) -> Any:
    """Numbers as they are, and anything else as codes into its distinct texts."""
    import numpy as np
    import pandas as pd

    if cells.dtype.kind in "iu" and not cells.hasnans:
        return cells.to_numpy("int64")
    if cells.dtype.kind == "f":
        return cells.to_numpy("float64", na_value=np.nan)
    if pd.api.types.infer_dtype(cells) == "mixed":
        cells = cells.map(str, na_action="ignore")
    codes, distinct = pd.factorize(cells)
    return (codes + 1).astype("uint32"), ["", *_labels(distinct)]


def _as_columns(name: str, frame: pd.DataFrame) -> _native.Frame:
    columns = [(str(label), _as_column(cells)) for label, cells in frame.items()]
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        levels = (frame.index.get_level_values(level) for level in range(frame.index.nlevels))
        labels = [("" if own.name is None else str(own.name), own.to_series()) for own in levels]
        columns[:0] = [(label, _as_column(cells)) for label, cells in labels]
    return _native.Frame(name, columns)


def _convert(keyword: str, value: Any, convert: Callable[[str, Any], Any]) -> Any:
    """Converts the objects in a value, a sequence or a mapping. Paths and None stay."""

    def one(item: Any, number: int) -> Any:
        name = f"<{keyword} {number}>" if number > 1 else f"<{keyword}>"
        return item if item is None or isinstance(item, str | os.PathLike) else convert(name, item)

    if isinstance(value, Mapping):
        return {name: one(item, n) for n, (name, item) in enumerate(value.items(), 1)}
    if isinstance(value, list | tuple):
        return [one(item, n) for n, item in enumerate(value, 1)]
    return one(value, 1)


def as_tables(keyword: str, value: Any) -> Any:
    """Frames, graphs and square matrices, as columns."""
    return _convert(keyword, value, lambda name, own: _as_columns(name, _as_frame(name, own, True)))


def as_matrix(keyword: str, value: Any) -> Any:
    """A frame or a labelled array, as columns."""
    return _convert(
        keyword, value, lambda name, own: _as_columns(name, _as_frame(name, own, False))
    )


def as_counts(keyword: str, value: Any) -> Any:
    """Frames, arrays and AnnData objects, as counts."""
    return _convert(keyword, value, _as_counts)


def as_stored(value: Model | Classifier | Path | None) -> _native.Stored | Path | None:
    """A model or a classifier, without its Python wrapper."""
    return value._stored if isinstance(value, Model | Classifier) else value
