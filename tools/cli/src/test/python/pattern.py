"""The pixels of every sample, as in Noise.java, and a filter of them that NumPy computes."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Pixels = NDArray[Any]
Shape = tuple[int, int, int, int, int]


def pixels(shape: Shape, dtype: str) -> Pixels:
    """Noise on the axes t, c, z, y and x. The top rows are flat, so that they compress."""
    t, c, z, y, x = np.indices(shape, dtype=np.int64)
    noise = (7 * x * x + 131 * y * y + 17 * x * y + 1009 * z + 4001 * c + 9001 * t) % 65521
    values = np.where(y < 9, 7, noise)
    if dtype == "uint8":
        return (values % 256).astype(dtype)
    if dtype == "int16":
        return (values - 32768).astype(dtype)
    return (values / 8 - 100 if dtype == "float32" else values).astype(dtype)


def name(label: str, dtype: str, shape: Shape, ending: str) -> str:
    """A file name that says what the file holds."""
    return f"{label}_{dtype}_{'x'.join(map(str, shape))}{ending}"


def pixels_of(path: Path) -> Pixels:
    """What a file with such a name holds."""
    _, dtype, sizes = path.name.split(".")[0].split("_")
    t, c, z, y, x = map(int, sizes.split("x"))
    return pixels((t, c, z, y, x), dtype)


def median(image: Pixels) -> Pixels:
    """The median of 3x3x3 pixels, along z, or along t where there is one slice."""
    axes = (0 if image.shape[2] == 1 else 2, 3, 4)
    padded = np.pad(image, [(1, 1) if axis in axes else (0, 0) for axis in range(5)], mode="edge")
    windows = sliding_window_view(padded, (3, 3, 3), axes)
    return np.sort(windows.reshape(*image.shape, 27))[..., 13]


def on_five_axes(image: Pixels, axes: str) -> Pixels:
    """Puts an array whose axes have these letters into the order TCZYX."""
    missing = "".join(axis for axis in "TCZYX" if axis not in axes)
    expanded = image.reshape((1,) * len(missing) + image.shape)
    return expanded.transpose([(missing + axes).index(axis) for axis in "TCZYX"])
