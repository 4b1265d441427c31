"""A small fully connected network, and its weights on disk."""

import os
import struct
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Final, Self, TypeAlias

# These matrices are too small to share out, and idle BLAS threads spin. BLAS reads this on loading.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import NDArray

Matrix: TypeAlias = NDArray[np.float32]

WEIGHTS: Final = Path(__file__).with_name("weights")
_VERSION: Final = 1
# By the number of inputs. Python passes more than 15 keywords in a much slower way.
_PACKERS: Final = [struct.Struct(f"{count}f").pack for count in range(16)]
_ZERO: Final = np.zeros((), np.float32)  # NumPy would convert a plain 0 at every use


def pack(**features: float) -> bytes:
    """At most 15 inputs of a row. The names are for the reader: the network goes by the order."""
    return _PACKERS[len(features)](*features.values())


class Network:
    """Each layer is a matrix whose last row is the bias. All but the last end in a ReLU."""

    def __init__(self, layers: list[Matrix]) -> None:
        self.layers = layers
        self._parts = [(layer[:-1], layer[-1]) for layer in layers]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as saved:
            if saved["version"] != _VERSION:
                raise ValueError(f"{path} holds weights for another version of the bots.")
            return cls([saved[f"arr_{n}"].astype(np.float32) for n in range(len(saved) - 1)])

    def save(self, path: Path) -> None:
        np.savez(path, *(layer.astype(np.float16) for layer in self.layers), version=_VERSION)

    def inputs(self, rows: Iterable[bytes]) -> Matrix:
        return np.frombuffer(b"".join(rows), np.float32).reshape(-1, len(self.layers[0]) - 1)

    def activations(self, inputs: Matrix) -> list[Matrix]:
        """The inputs, then the output of each layer."""
        values = [inputs]
        for depth, (weights, bias) in enumerate(self._parts, 1):
            value = values[-1].dot(weights)
            value += bias
            if depth < len(self._parts):
                np.maximum(value, _ZERO, out=value)
            values.append(value)
        return values

    def __call__(self, rows: Iterable[bytes]) -> Matrix:
        return self.activations(self.inputs(rows))[-1]


@cache
def shipped(name: str) -> Network:
    return Network.load(WEIGHTS / f"{name}.npz")
