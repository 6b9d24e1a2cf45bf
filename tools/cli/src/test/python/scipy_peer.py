"""Writes an image, and measures how far our derivatives of it are from SciPy's."""

import sys
from pathlib import Path

import numpy as np
import tifffile
from pattern import Pixels
from scipy import ndimage


def spots() -> Pixels:
    """Bright spots of several sizes on a noisy slope."""
    z, y, x = np.indices((24, 40, 48))
    random = np.random.default_rng(1)
    image = 900 + 4.0 * x + random.normal(0, 30, x.shape)
    for size in (1, 2, 4):
        at = random.integers(0, 24, 3)
        image += 9000 * np.exp(-((z - at[0]) ** 2 + (y - at[1]) ** 2 + (x - at[2]) ** 2) / size**2)
    return np.asarray(image, dtype="uint16")


def derivative(image: Pixels, name: str, sigma: list[float], mode: str) -> Pixels:
    """Of the last axes, one for each sigma."""
    if image.ndim > len(sigma):
        return np.stack([derivative(plane, name, sigma, mode) for plane in image])
    if name == "log":
        return np.asarray(ndimage.gaussian_laplace(image, sigma, mode=mode, truncate=8))
    if name == "gradient":
        return np.asarray(ndimage.gaussian_gradient_magnitude(image, sigma, mode=mode, truncate=8))
    units = np.eye(image.ndim, dtype=int)
    rows = [
        [ndimage.gaussian_filter(image, sigma, a + b, mode=mode, truncate=8) for b in units]
        for a in units
    ]
    rising = np.linalg.eigvalsh(np.moveaxis(np.array(rows), (0, 1), (-2, -1)))
    return rising[..., {"smallest": 0, "middle": 1, "largest": -1}[name]]


def main(verb: str, path: Path, arguments: list[str]) -> None:
    if verb == "write":
        tifffile.imwrite(path, spots(), imagej=True, metadata={"axes": "ZYX"})
        return
    name, mode, *sigma = arguments
    expected = derivative(spots().astype(float), name, list(map(float, sigma)), mode)
    print(np.abs(tifffile.imread(path) - expected).max() / np.abs(expected).max())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
