"""Which proteins of a bacterium work together, from complex to pathway.

Each function is the `scales` command of its name, and its keywords are that command's flags.

>>> import protscales
>>> found = protscales.hierarchy("builtin:ecoli", query="fliC")
>>> found.proteins.name[0]
'fliC'
"""

from protscales import errors
from protscales._evaluate import evaluate_features, evaluate_modules, evaluate_prediction
from protscales._inputs import Matrix
from protscales._integrate import cluster, complexes
from protscales._native import VERSION
from protscales._results import Classifier, Model, Result
from protscales._spectral import (
    cache,
    count,
    fit,
    hierarchy,
    info,
    predict,
    simulate,
    spectrum,
    train,
)

__version__ = VERSION
__all__ = [
    "Classifier",
    "Matrix",
    "Model",
    "Result",
    "cache",
    "cluster",
    "complexes",
    "count",
    "errors",
    "evaluate_features",
    "evaluate_modules",
    "evaluate_prediction",
    "fit",
    "hierarchy",
    "info",
    "predict",
    "simulate",
    "spectrum",
    "train",
]
