"""What the functions return."""

from __future__ import annotations

import html
import json
import logging
from os import PathLike
from typing import TYPE_CHECKING, Any

from protscales import _native
from protscales.errors import DataError, StoredFileError

# pandas and NumPy load on first use, since the `scales` command needs neither.
if TYPE_CHECKING:
    import networkx
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray


def product_of(outcome: _native.Outcome) -> Any:
    """What a run made. Its notes are logged, since no result holds them."""
    for note in json.loads(outcome.record())["notes"]:
        logging.getLogger("protscales").warning(note)
    return outcome.product()


class _StoredFile:
    def __init__(self, file: str | PathLike[str] | _native.Stored) -> None:
        self._stored = file if isinstance(file, _native.Stored) else _native.Stored(file)
        kind = type(self).__name__.lower()
        outcome = _native.info(file=self._stored)
        self.info: dict[str, Any] = json.loads(outcome.record())["results"]
        self._summary = outcome.summary()
        if self.info["kind"] != kind:
            raise StoredFileError(f"{file} is a {self.info['kind']}, not a {kind}; check the path")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the file, whole or not at all."""
        self._stored.save(path)

    def __repr__(self) -> str:
        return self._summary


class Classifier(_StoredFile):
    """A classifier from `train`; `Classifier(path)` opens a stored one."""


class Model(_StoredFile):
    """A model from `fit`; `Model(path)` opens a stored one."""

    @property
    def singular_values(self) -> NDArray[np.float64]:
        """The singular values, descending."""
        return self._stored.singular_values()

    @property
    def u(self) -> pd.DataFrame:
        """The left singular vectors, with a row per genome."""
        return self._vectors(of_genomes=True)

    @property
    def v(self) -> pd.DataFrame:
        """The right singular vectors, with a row per family."""
        return self._vectors(of_genomes=False)

    def _vectors(self, of_genomes: bool) -> pd.DataFrame:
        import pandas as pd

        labels, values = self._stored.vectors(of_genomes)
        return pd.DataFrame(values, labels, range(1, values.shape[1] + 1), copy=False)


def counts_frame(product: tuple[list[str], list[str], NDArray[np.uint16]]) -> pd.DataFrame:
    import pandas as pd

    genomes, families, values = product
    return pd.DataFrame(values, pd.Index(genomes, name="genome"), families, copy=False)


class Result:
    """What a command found. Each table is an attribute, named as its file is: `result.modules`."""

    def __init__(self, outcome: _native.Outcome) -> None:
        self._outcome = outcome
        self._frames: dict[str, pd.DataFrame] = {}
        #: The content of run.json.
        self.record: dict[str, Any] = json.loads(outcome.record())
        #: Remarks on the data, such as what was left out.
        self.notes: list[str] = self.record["notes"]
        #: The messages of the proteomes of a batch that failed.
        self.failures: list[str] = outcome.failures()
        #: The names of the tables.
        self.tables: list[str] = outcome.table_names()
        #: The other text files, such as "tree.nwk", by name.
        self.texts: dict[str, str] = dict(outcome.texts())

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("tables", ()):
            raise AttributeError(f"no table {name!r}; there are {vars(self).get('tables')}")
        import numpy as np
        import pandas as pd

        if name not in self._frames:
            columns = {
                column: cells if levels is None else np.array(levels, dtype=object)[cells]
                for column, cells, levels in self._outcome.table(name)
            }
            self._frames[name] = pd.DataFrame(columns, copy=False)
        return self._frames[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    @property
    def counts(self) -> pd.DataFrame:
        """The counts of a simulation."""
        if not isinstance(product := self._outcome.product(), tuple):
            raise AttributeError
        return counts_frame(product)

    @property
    def model(self) -> Model:
        """The calibrated model of a spectrum."""
        if not isinstance(product := self._outcome.product(), _native.Stored):
            raise AttributeError
        return Model(product)

    def graph(self) -> networkx.Graph:
        """The content of network.graphml. Needs networkx."""
        import networkx

        if (text := self._outcome.graphml()) is None:
            raise DataError(f"{self.record['command']} makes no network; use its tables")
        return networkx.parse_graphml(text)

    def report(self) -> str:
        """The content of report.html."""
        return self._outcome.report()

    def __repr__(self) -> str:
        readings = (f"read {line}" for line in self._outcome.readings())
        notes = (f"note: {note}" for note in self.notes)
        return "\n".join([*readings, *notes, self._outcome.summary()])

    def _repr_html_(self) -> str:
        frame = 'sandbox="allow-scripts allow-downloads allow-popups" width="100%" height="760"'
        return f'<iframe {frame} style="border: 0" srcdoc="{html.escape(self.report())}"></iframe>'
