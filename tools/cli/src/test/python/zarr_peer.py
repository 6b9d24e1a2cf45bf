"""Writes OME-Zarr samples with zarr-python, and checks our results of them.

Usage: zarr_peer.py write FOLDER | write-large ZARR | compare ZARR ZARR | check INPUT_FOLDER ZARR...
"""

import sys
from pathlib import Path
from typing import Any

import numcodecs
import numpy as np
import zarr
from pattern import Pixels, Shape, median, name, on_five_axes, pixels, pixels_of
from zarr import codecs

SHAPE: Shape = (2, 3, 9, 37, 45)
VOLUME: Shape = (1, 1, 9, 37, 45)
STEPS = {"t": 2.5, "c": 1.0, "z": 0.5, "y": 0.25, "x": 0.125}
AXES = {
    "t": {"type": "time", "unit": "second"},
    "c": {"type": "channel"},
    **{axis: {"type": "space", "unit": "micrometer"} for axis in "zyx"},
}
WINDOW = {"min": 0, "max": 255, "start": 10, "end": 200}


def halved(image: Pixels, rounds_up: bool) -> Pixels:
    """The means of 2x2 pixels. An odd edge is left out, or averaged on its own."""
    height, width = ((size + rounds_up) // 2 * 2 for size in image.shape[-2:])
    edges = [(0, 0)] * (image.ndim - 2) + [(0, 1), (0, 1)]
    even = np.pad(image.astype("float64"), edges, mode="edge")[..., :height, :width]
    mean = even.reshape(*image.shape[:-2], height // 2, 2, width // 2, 2).mean(axis=(-3, -1))
    result: Pixels = mean if image.dtype.kind == "f" else np.floor(mean + 0.5)
    return result.astype(image.dtype)


def store(path: Path, image: Pixels, axes: str, version: int, **options: Any) -> Any:
    """Writes a pyramid of three levels. Odd sizes round up in v3 and down in v2."""
    group: Any = zarr.open_group(path, mode="w", zarr_format=3 if version == 3 else 2)
    datasets = []
    options.setdefault("dtype", image.dtype)
    for level in range(3):
        group.create_array(f"s/{level}", shape=image.shape, **options)[:] = image
        scale = [STEPS[axis] * (2**level if axis in "yx" else 1) for axis in axes]
        steps = [{"type": "scale", "scale": scale}]
        datasets.append({"path": f"s/{level}", "coordinateTransformations": steps})
        image = halved(image, version == 3)
    entry = {"axes": [{"name": axis, **AXES[axis]} for axis in axes], "datasets": datasets}
    channels = [{"label": f"Grün {c}", "color": "00FF80", "window": WINDOW} for c in range(3)]
    ome = {"omero": {"channels": channels}} if "c" in axes else {}
    if version == 2:
        group.attrs.update({"multiscales": [{"version": "0.4", **entry}], **ome})
    else:
        group.attrs["ome"] = {"version": "0.5", "multiscales": [entry], **ome}
    group.attrs["lab"] = "kept as it is"
    return group


def write_readable(folder: Path) -> None:
    def sample(label: str, kind: str, shape: Shape, version: int, **options: Any) -> None:
        axes = "".join(axis for axis, size in zip("tczyx", shape, strict=True) if size > 1)
        path = folder / name(label, kind, shape, ".zarr")
        store(path, pixels(shape, kind).squeeze(), axes, version, **options)

    small = (4, 8, 16)
    nested = {"name": "v2", "separator": "/"}
    blosc = numcodecs.Blosc("lz4", shuffle=1)
    sample("v2-blosc", "uint16", SHAPE, 2, chunks=(1, 2, 5, 20, 32), compressors=blosc)
    blosc = numcodecs.Blosc("zstd", shuffle=2)
    sample("v2-bits", "uint8", VOLUME, 2, chunks=small, compressors=blosc, fill_value=7)
    zstd = numcodecs.Zstd()
    sample("v2-zstd", "float32", VOLUME, 2, chunks=small, compressors=zstd, fill_value=np.nan)
    gzip = numcodecs.GZip()
    sample("v2-gzip", "int16", VOLUME, 2, chunks=small, compressors=gzip, chunk_key_encoding=nested)
    zlib = numcodecs.Zlib()
    sample("v2-zlib", "uint16", (1, 1, 1, 37, 45), 2, chunks=(8, 16), compressors=zlib)
    sample("v2-raw", "uint16", (5, 1, 1, 37, 45), 2, chunks=small, compressors=None, dtype=">u2")
    sample("v3-zstd", "uint8", VOLUME, 3, chunks=small, fill_value=7)
    sample("v3-blosc", "int16", VOLUME, 3, chunks=small, compressors=codecs.BloscCodec())
    sample(
        "v3-gzip-crc",
        "float32",
        VOLUME,
        3,
        chunks=small,
        serializer=codecs.BytesCodec(endian="big"),
        compressors=[codecs.GzipCodec(), codecs.Crc32cCodec()],
        chunk_key_encoding={"name": "default", "separator": "."},
    )
    shards = (2, 2, 8, 24, 32)
    sample("v3-sharded", "uint16", SHAPE, 3, chunks=(1, 1, *small), shards=shards, fill_value=7)
    first = {"shape": (8, 16, 32), "index_location": "start"}
    sample("v3-index-first", "uint8", VOLUME, 3, chunks=small, shards=first)


def write_refused(folder: Path) -> None:
    image = pixels((1, 1, 1, 64, 64), "uint16")[0, 0, 0]
    store(folder / "bz2.zarr", image, "yx", 2, compressors=numcodecs.BZ2())
    store(folder / "delta.zarr", image, "yx", 2, filters=numcodecs.Delta("<u2"))
    store(folder / "fortran.zarr", image, "yx", 2, order="F")
    store(folder / "transpose.zarr", image, "yx", 3, filters=codecs.TransposeCodec(order=(1, 0)))
    store(folder / "complex.zarr", image, "yx", 3, dtype="complex64")
    store(folder / "xy.zarr", image, "xy", 3)
    store(folder / "plate.zarr", image, "yx", 2).attrs["plate"] = {}
    zarr.create_array(folder / "array.zarr", data=image)
    for label, change in ("new", {"version": "0.9"}), ("outside", {"datasets": [{"path": "../x"}]}):
        group = store(folder / f"{label}.zarr", image, "yx", 2)
        group.attrs["multiscales"] = [group.attrs["multiscales"][0] | change]
    store(folder / "cut-blosc.zarr", image, "yx", 3, compressors=codecs.BloscCodec())
    store(folder / "cut-zstd.zarr", image, "yx", 3)
    store(folder / "cut-shard.zarr", image, "yx", 3, chunks=(32, 32), shards=(64, 64))
    for chunk in folder.glob("cut-*/s/0/c/0/0"):
        chunk.write_bytes(chunk.read_bytes()[:-10])
    store(folder / "garbled-blosc.zarr", image, "yx", 3, compressors=codecs.BloscCodec())
    chunk = folder / "garbled-blosc.zarr/s/0/c/0/0"
    chunk.write_bytes(chunk.read_bytes()[:16] + b"\x7f" * (chunk.stat().st_size - 16))


def check(path: Path, original: Path) -> None:
    """Level 0 must be the median of the pattern, and each further level the means of the last."""
    group = zarr.open_group(path, mode="r")
    attributes: Any = group.attrs.asdict()
    ome = attributes.get("ome", attributes)
    entry = ome["multiscales"][0]
    axes = "".join(axis["name"] for axis in entry["axes"])
    expected = median(pixels_of(path))
    if ".float." in path.name:
        expected = expected.astype("float32")
    for dataset in entry["datasets"]:
        array = zarr.open_array(path / dataset["path"], mode="r")
        assert array.dtype.name == expected.dtype.name, path
        found = on_five_axes(np.asarray(array[:]), axes.upper())
        np.testing.assert_array_equal(found, expected, f"{path} {dataset['path']}")
        expected = halved(expected, "ome" in attributes)
        if original.exists():
            before = zarr.open_array(original / dataset["path"], mode="r")
            assert (array.chunks, array.shards) == (before.chunks, before.shards), path
            assert list(map(type, array.compressors)) == list(map(type, before.compressors)), path
    assert entry["axes"] == [{"name": axis, **AXES[axis]} for axis in axes], path
    assert entry["datasets"][0]["coordinateTransformations"][0]["scale"] == [STEPS[a] for a in axes]
    if original.exists():
        earlier: Any = zarr.open_group(original, mode="r").attrs.asdict()
        earlier.get("ome", earlier)["multiscales"][0]["type"] = "mean"
        for level, dataset in enumerate(earlier.get("ome", earlier)["multiscales"][0]["datasets"]):
            # The centre of a mean of pixels lies in their middle.
            shift = [STEPS[axis] * (2**level - 1) / 2 * (axis in "yx") for axis in axes]
            if level > 0:
                step = {"type": "translation", "translation": shift}
                dataset["coordinateTransformations"].append(step)
        assert "median" in attributes.pop("gpu-filters")[0].lower(), path
        assert attributes == earlier, path


def compare(first: Path, second: Path) -> int:
    """Two images must have the same pixels. Returns the number of levels."""
    members = zarr.open_group(first, mode="r").members(max_depth=None)
    levels = [(key, member) for key, member in members if isinstance(member, zarr.Array)]
    for key, array in levels:
        np.testing.assert_array_equal(array[:], zarr.open_array(second / key, mode="r")[:], key)
    return len(levels)


def check_projected(original: Path, path: Path) -> None:
    """Level 0 must be the maximum along the third axis from the end, and the others its means."""
    expected = np.asarray(zarr.open_array(original / "s/0", mode="r")[:]).max(-3, keepdims=True)
    for level in range(3):
        array = zarr.open_array(path / f"s/{level}", mode="r")
        np.testing.assert_array_equal(array[:], expected, f"{path} {level}")
        expected = halved(expected, array.metadata.zarr_format == 3)


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write_readable(Path(sys.argv[2]) / "readable")
        write_refused(Path(sys.argv[2]) / "refused")
    elif sys.argv[1] == "write-large":
        volume = pixels((1, 1, 48, 250, 300), "uint16")[0, 0]
        store(Path(sys.argv[2]), volume, "zyx", 3, chunks=(8, 32, 32), shards=(16, 64, 64))
    elif sys.argv[1] == "projected":
        for first, second in zip(sys.argv[2::2], sys.argv[3::2], strict=True):
            check_projected(Path(first), Path(second))
        print(len(sys.argv[2::2]))
    elif sys.argv[1] == "compare":
        print(compare(Path(sys.argv[2]), Path(sys.argv[3])))
    else:
        for argument in map(Path, sys.argv[3:]):
            check(argument, Path(sys.argv[2]) / argument.name.replace(".float.", "."))
        print(len(sys.argv) - 3)
