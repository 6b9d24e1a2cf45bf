"""Times CuPy and OpenCV on the benchmark's cases, and appends the times to its CSV file.

The peers' windows, weights and rounding differ slightly from ImageJ's, so their pixels are
not checked. `bin/gpu-filters bench --python tools/bench/peers.py` runs this with the rest.
"""

import argparse
import csv
import functools
import importlib
import math
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
# One run returns its milliseconds by measure.
Run = Callable[[Image], dict[str, float]]

HEADER = "case,contestant,measure,device,gpu,pixels,runs,median,lower,upper,note"
CASES = Path(__file__).parent / "src/main/resources/gpufilters/bench/cases.csv"
TYPES = {8: np.uint8, 16: np.uint16, 32: np.float32}
# These match Kinds, Case and Stopwatch in the Java program.
BASIC_FILTERS = {"gaussian", "box", "median", "convolve"}
SMALLEST_SCALED_SIDE = 32
FEWEST_RUNS, MOST_RUNS, SLOW = 5, 201, 10


@dataclass(frozen=True)
class Step:
    kind: str
    size: float
    size_z: float
    shape: str
    subtracts: bool

    @staticmethod
    def parse(text: str) -> "Step":
        kind, *words = text.split()
        keys = {key: value for key, _, value in (word.partition("=") for word in words)}
        key = {"gaussian": "sigma", "convolve": "side"}.get(kind, "radius")
        shape = keys.get("shape", "disc" if kind == "median" else "square")
        size_z = float(keys.get(key + "_z", 0))
        size = float(keys[key]) if kind in BASIC_FILTERS else 0
        return Step(kind, size, size_z, shape, "subtract" in keys)

    def window(self) -> Image:
        """ImageJ's window, with axes z, y and x."""
        r, rz = int(self.size), int(self.size_z)
        z, y, x = np.mgrid[-rz : rz + 1, -r : r + 1, -r : r + 1]
        if self.shape == "square":
            return np.ones(z.shape, dtype=bool)
        if rz == 0:
            return np.asarray(x * x + y * y <= r * r + 1)
        return np.asarray((x * x + y * y) * rz * rz + z * z * r * r <= r * r * rz * rz)

    def weights(self) -> Image:
        """The normalised mask, or the window of a mean, with axes z, y and x."""
        side, depth = int(self.size), max(1, int(self.size_z))
        if self.kind == "convolve":
            weights = np.random.default_rng(0).uniform(0.1, 1, (depth, side, side))
        else:
            weights = self.window()
        return np.asarray(weights / weights.sum(), dtype=np.float32)


@dataclass(frozen=True)
class Case:
    name: str
    steps: list[Step]
    shape: tuple[int, int, int]
    bits: int
    scene: str
    left_out: list[str]


def read_cases(path: Path, pattern: str, scale: float) -> list[Case]:
    def scaled(side: str) -> int:
        return max(round(int(side) * scale), min(int(side), SMALLEST_SCALED_SIDE))

    lines = path.read_text(encoding="utf-8").splitlines()
    return [
        Case(
            row["name"],
            [Step.parse(text) for text in row["steps"].split(";")],
            (int(row["depth"]), scaled(row["height"]), scaled(row["width"])),
            int(row["bits"]),
            row["scene"],
            row["left_out"].split(),
        )
        for row in csv.DictReader(line for line in lines if not line.startswith("#"))
        if re.search(pattern, row["name"])
    ]


@functools.lru_cache(maxsize=1)
def make_image(shape: tuple[int, int, int], bits: int, scene: str) -> Image:
    """The Java program's Scene, with other random numbers."""
    depth, height, width = shape
    image: Image = np.empty(shape, TYPES[bits])
    x = np.arange(width, dtype=np.float32)
    y = np.arange(height, dtype=np.float32)[:, None]

    def fill(z: int) -> None:
        chance = np.random.default_rng(z).random((height, width), dtype=np.float32)
        if scene == "blobs":
            blob = np.maximum(np.sin(x / 17 + z / 11) * np.sin(y / 23), 0)
            plane = 200 + 300 * y / height + 300 * x / width + 2600 * blob**2 + 600 * chance
        else:
            plane = 4095 * (chance if scene == "noise" else np.floor(2 * chance))
        image[z] = plane / 16 if bits == 8 else plane

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, range(depth)))
    return image


class Peer(Protocol):
    device: str
    gpu: bool

    def prepare(self, case: Case) -> Run | None:
        """A run of the case, or None if the peer has no such filter."""


class Ndimage:
    """CuPy, or SciPy, whose interface CuPy copies."""

    def __init__(self, gpu: bool) -> None:
        self.gpu = gpu
        self.arrays = importlib.import_module("cupy" if gpu else "numpy")
        self.ndimage = importlib.import_module("cupyx.scipy.ndimage" if gpu else "scipy.ndimage")
        if gpu:
            self.device = self.arrays.cuda.runtime.getDeviceProperties(0)["name"].decode()
        else:
            self.device = "1 thread"

    def prepare(self, case: Case) -> Run | None:
        # A single plane goes in as a 2D array, which spares the kernels an axis.
        axes = 0 if case.shape[0] == 1 else slice(None)
        filters = [(self.filter(step, axes), step.subtracts) for step in case.steps]

        def run(image: Image) -> dict[str, float]:
            start = self.now()
            resident = self.arrays.asarray(image[axes])
            uploaded = self.now()
            for apply, subtracts in filters:
                result = apply(resident)
                if subtracts:
                    floor = resident if case.bits == 32 else self.arrays.maximum(resident, result)
                    result = floor - result
                resident = result
            filtered = self.now()
            if self.gpu:
                self.arrays.asnumpy(resident)
            return {"end-to-end": self.now() - start, "kernel": filtered - uploaded}

        return run

    def filter(self, step: Step, axes: int | slice) -> Callable[[Any], Any]:
        first_axis = 1 if axes == 0 else 0
        call = functools.partial(functools.partial, mode="nearest")
        if step.kind == "gaussian":
            sigma = (step.size_z, step.size, step.size)[first_axis:]
            return call(self.ndimage.gaussian_filter, sigma=sigma)
        if step.kind == "convolve" or (step.kind == "box" and step.shape != "square"):
            return call(self.ndimage.correlate, weights=self.arrays.asarray(step.weights()[axes]))
        window = step.window()[axes]
        if step.kind == "box":
            return call(self.ndimage.uniform_filter, size=window.shape)
        if window.all():
            return call(self.ndimage.median_filter, size=window.shape)
        return call(self.ndimage.median_filter, footprint=self.arrays.asarray(window))

    def now(self) -> float:
        if self.gpu:
            self.arrays.cuda.Device().synchronize()
        return 1000 * time.perf_counter()


class Fourier(Ndimage):
    """Masks by fftconvolve. It works in float, so dark pixels err with the brightest."""

    def __init__(self, gpu: bool) -> None:
        super().__init__(gpu)
        self.signal = importlib.import_module("cupyx.scipy.signal" if gpu else "scipy.signal")

    def prepare(self, case: Case) -> Run | None:
        only_masks = all(step.kind == "convolve" for step in case.steps)
        return super().prepare(case) if only_masks else None

    def filter(self, step: Step, axes: int | slice) -> Callable[[Any], Any]:
        flipped = self.arrays.asarray(np.flip(step.weights()[axes]).copy())
        margins = [(side // 2, (side - 1) // 2) for side in flipped.shape]

        def apply(image: Any) -> Any:
            padded = self.arrays.pad(image, margins, mode="edge").astype(np.float32, copy=False)
            result = self.signal.fftconvolve(padded, flipped, mode="valid")
            return result if image.dtype == np.float32 else (result + 0.5).astype(image.dtype)

        return apply


class OpenCv:
    """2D filters on all cores. Its median window is always a square."""

    gpu = False

    def __init__(self) -> None:
        self.cv = importlib.import_module("cv2")
        self.device = f"{self.cv.getNumThreads()} threads"

    def prepare(self, case: Case) -> Run | None:
        step = case.steps[0]
        too_wide = step.kind == "median" and step.size > 2 and case.bits != 8
        if len(case.steps) > 1 or step.subtracts or step.size_z > 0 or too_wide:
            return None
        apply = self.filter(step)

        def run(image: Image) -> dict[str, float]:
            start = time.perf_counter()
            result = np.empty_like(image)
            for plane, target in zip(image, result, strict=True):
                apply(plane, dst=target)
            return {"end-to-end": 1000 * (time.perf_counter() - start)}

        return run

    def filter(self, step: Step) -> Callable[..., Any]:
        side = 2 * int(step.size) + 1
        call = functools.partial(functools.partial, borderType=self.cv.BORDER_REPLICATE)
        if step.kind == "median":
            return functools.partial(self.cv.medianBlur, ksize=side)
        if step.kind == "gaussian":
            return call(self.cv.GaussianBlur, ksize=(0, 0), sigmaX=step.size)
        if step.kind == "box" and step.shape == "square":
            return call(self.cv.blur, ksize=(side, side))
        return call(self.cv.filter2D, ddepth=-1, kernel=step.weights()[0])


PEERS: dict[str, Callable[[], Peer]] = {
    "cupy": lambda: Ndimage(gpu=True),
    "cupy-fft": lambda: Fourier(gpu=True),
    "opencv": OpenCv,
    "scipy": lambda: Ndimage(gpu=False),
    "scipy-fft": lambda: Fourier(gpu=False),
}


def warm_runs(run: Run, image: Image, allowed_ms: float) -> list[dict[str, float]]:
    # Kernels are compiled on a corner of the image, so that a slow case needs only one full run.
    run(np.ascontiguousarray(image[:, :64, :64]))
    last = run(image)
    if last["end-to-end"] > SLOW * allowed_ms and last.get("kernel", math.inf) > allowed_ms:
        return [last]
    spent = last["end-to-end"]
    while spent < allowed_ms:
        last = run(image)
        spent += last["end-to-end"]
    share = allowed_ms / last["end-to-end"]
    count = min(max(share, min(FEWEST_RUNS, math.ceil(SLOW * share))), MOST_RUNS)
    return [run(image) for _ in range(max(1, int(count)))]


def measure(name: str, peer: Peer, case: Case, allowed_ms: float) -> list[list[object]]:
    def row(what: str, figures: list[object], note: str) -> list[object]:
        gpu = str(peer.gpu).lower()
        return [case.name, name, what, peer.device, gpu, math.prod(case.shape), *figures, note]

    nothing: list[object] = [0, "NaN", "NaN", "NaN"]
    if any(step.kind not in BASIC_FILTERS for step in case.steps):
        return [row("end-to-end", nothing, "not timed")]
    if name.replace("scipy", "cupy") in case.left_out:
        return [row("end-to-end", nothing, "left out")]
    try:
        run = peer.prepare(case)
        if run is None:
            return [row("end-to-end", nothing, "none")]
        runs = warm_runs(run, make_image(case.shape, case.bits, case.scene), allowed_ms)
    except Exception as failure:  # noqa: BLE001 (the other cases are still wanted)
        return [row("end-to-end", nothing, f"failed: {failure!r}"[:300])]
    return [
        row(what, [len(runs), *np.percentile([r[what] for r in runs], [50, 25, 75])], "")
        for what in runs[0]
    ]


def append(path: Path, rows: list[list[object]]) -> None:
    with path.open("a", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        if file.tell() == 0:
            writer.writerow(HEADER.split(","))
        writer.writerows(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("csv", type=Path, help="the results file to append to")
    parser.add_argument("--cases", default="", help="a regular expression found in the names")
    parser.add_argument("--case-file", type=Path, default=CASES)
    parser.add_argument("--scale", type=float, default=1, help="a factor on width and height")
    parser.add_argument("--seconds", type=float, default=0.1, help="to warm up, then to time")
    parser.add_argument("--limit", type=float, default=300, help="start no case after this time")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=["opencv", "cupy", "cupy-fft"])
    options = parser.parse_args()
    deadline = time.monotonic() + options.limit
    peers: dict[str, Peer] = {}
    for name in options.peers:
        try:
            peers[name] = PEERS[name]()
        except (ImportError, RuntimeError) as failure:
            print(f"{name} is left out: {failure}", file=sys.stderr)
    for case in read_cases(options.case_file, options.cases, options.scale):
        if time.monotonic() > deadline:
            sys.exit(f"Stopped before {case.name}: --limit is {options.limit:g} s")
        if "all" not in case.left_out:
            for name, peer in peers.items():
                append(options.csv, measure(name, peer, case, 1000 * options.seconds))


if __name__ == "__main__":
    main()
