"""Writes samples with tifffile and imagecodecs, and checks our results of them.

Usage: tiff_peer.py write FOLDER | check FILE...
"""

import sys
from pathlib import Path
from typing import Any

import imagecodecs
import numpy as np
import tifffile
from pattern import Shape, median, name, on_five_axes, pixels, pixels_of

STACK: Shape = (1, 1, 3, 70, 45)
HYPERSTACK: Shape = (2, 3, 4, 37, 45)
COLOUR: Shape = (1, 3, 1, 70, 45)
LSM_TAG = (34412, 1, 8, bytes(8), True)
SCALE = {"spacing": 0.5, "unit": "um", "finterval": 2.5}
OME = {
    "PhysicalSizeX": 0.125,
    "PhysicalSizeY": 0.25,
    "PhysicalSizeZ": 0.5,
    "TimeIncrement": 2.5,
    "Channel": {"Name": ["DAPI <405>", "Grün", "Cy5"]},
}


def tiff(folder: Path, label: str, dtype: str, shape: Shape, axes: str, **options: Any) -> None:
    """Writes the pattern with the named axes, in their order. S is the channel too."""
    kept = axes.replace("S", "C")
    dropped = [i for i, axis in enumerate("TCZYX") if axis not in kept]
    image = pixels(shape, dtype).transpose(dropped + ["TCZYX".index(axis) for axis in kept])
    options.setdefault("photometric", "rgb" if "S" in axes else "minisblack")
    metadata = options.pop("metadata", None)
    tifffile.imwrite(
        folder / name(label, dtype, shape, ".ome.tif" if options.get("ome") else ".tif"),
        image[(0,) * len(dropped)],
        metadata=None if metadata is None else {"axes": axes, **metadata},
        **options,
    )


def write_readable(folder: Path) -> None:
    folder.mkdir()
    for dtype in ("uint8", "uint16", "int16", "float32"):
        tiff(folder, "strips", dtype, STACK, "ZYX", rowsperstrip=8)
        tiff(folder, "lzw", dtype, STACK, "ZYX", compression="lzw", predictor=True, byteorder=">")
        tiff(
            folder,
            "bigtiff-tiled-deflate",
            dtype,
            STACK,
            "ZYX",
            bigtiff=True,
            tile=(32, 16),
            compression="zlib",
            predictor=True,
        )
    tiff(folder, "lzw-long", "uint16", (1, 1, 1, 700, 900), "YX", compression="lzw")
    tiff(folder, "raw-long", "uint16", (1, 1, 1, 700, 900), "YX", rowsperstrip=100)
    tiff(folder, "packbits", "uint8", STACK, "ZYX", compression="packbits", rowsperstrip=16)
    tiff(folder, "zstd", "uint16", STACK, "ZYX", compression="zstd")
    tiff(folder, "tiled", "uint16", STACK, "ZYX", tile=(16, 16))
    tiff(folder, "white-is-zero", "uint8", STACK, "ZYX", photometric="miniswhite")
    tiff(folder, "rgb", "uint8", (1, 3, 4, 37, 45), "ZYXS", compression="lzw", predictor=True)
    tiff(folder, "rgb-planar", "uint8", COLOUR, "SYX", planarconfig="separate", rowsperstrip=8)
    tiff(folder, "rgb48", "uint16", COLOUR, "YXS")
    tiff(folder, "once-lsm", "uint8", (1, 1, 1, 37, 45), "YX", extratags=[LSM_TAG])
    tiff(folder, "shaped", "uint16", HYPERSTACK, "CTZYX", metadata={})
    imagej: dict[str, Any] = {"imagej": True, "resolution": (8, 4), "metadata": SCALE}
    tiff(folder, "scaled-imagej", "uint16", HYPERSTACK, "TZCYX", **imagej)
    tiff(folder, "scaled-one-directory", "float32", HYPERSTACK, "TZCYX", truncate=True, **imagej)
    tiff(folder, "frames", "uint8", (5, 1, 1, 37, 45), "TYX", imagej=True, metadata={})
    for axes in ("TZCYX", "CTZYX", "ZCTYX"):
        tiff(folder, "scaled-" + axes, "uint16", HYPERSTACK, axes, ome=True, metadata=OME)
    tiff(folder, "ome-rgb", "uint8", (1, 3, 4, 37, 45), "ZYXS", ome=True, metadata={})
    with tifffile.TiffWriter(folder / name("pyramid", "uint16", STACK, ".ome.tif")) as pyramid:
        image = pixels(STACK, "uint16")[0, 0]
        pyramid.write(image, subifds=1, photometric="minisblack", metadata={"axes": "ZYX"})
        pyramid.write(image[:, ::2, ::2], subfiletype=1, photometric="minisblack")
    for dtype in ("uint8", "uint16"):
        for channels in (1, 2, 3, 4):
            write_pictures(folder, dtype, (1, channels, 1, 37, 45))


def write_pictures(folder: Path, dtype: str, shape: Shape) -> None:
    image = np.ascontiguousarray(pixels(shape, dtype)[0, :, 0].transpose(1, 2, 0).squeeze())
    (folder / name("png", dtype, shape, ".png")).write_bytes(imagecodecs.png_encode(image))
    if shape[1] in (1, 3):
        kind, ending = (2, ".pgm") if shape[1] == 1 else (3, ".ppm")
        header = f"\n# a comment\n{shape[4]} {shape[3]}\n{np.iinfo(dtype).max}\n"
        plain = f"P{kind}{header}{' '.join(map(str, image.flat))}".replace("\n", "\r\n")
        (folder / name("plain", dtype, shape, ending)).write_bytes(plain.encode())
        binary = image.astype(image.dtype.newbyteorder(">")).tobytes()
        (folder / name("binary", dtype, shape, ending)).write_bytes(
            f"P{kind + 3}{header}".encode() + binary
        )


def write_refused(folder: Path) -> None:
    folder.mkdir()
    plane = pixels((1, 1, 1, 64, 64), "uint8")[0, 0, 0]
    stack = np.stack([plane] * 5)
    tifffile.imwrite(folder / "complex.tif", plane.astype("complex64"))
    tifffile.imwrite(folder / "lzma.tif", plane, compression="lzma")
    tifffile.imwrite(folder / "cmyk.tif", np.dstack([plane] * 4), photometric="separated")
    palette = pixels((1, 1, 1, 12, 256), "uint16")[0, 0, 0, 9:]
    tifffile.imwrite(folder / "palette.tif", plane, colormap=palette)
    tifffile.imwrite(folder / "no-axes.tif", np.stack([stack, stack]))
    tifffile.imwrite(folder / "qpi.tif", stack, software="PerkinElmer-QPI")
    tifffile.imwrite(folder / "gel.tif", plane, extratags=[(33445, 4, 1, 2, False)])
    volumes = "SI.hChannels.channelSave = 1\nSI.hFastZ.enable = true"
    tifffile.imwrite(folder / "volumes.tif", stack, software=volumes)
    tifffile.imwrite(folder / "lsm.tif", stack, extratags=[LSM_TAG])
    with tifffile.TiffWriter(folder / "mixed.tif") as writer:
        writer.write(plane, description="ImageJ=1.54\nimages=2\nslices=2", metadata=None)
        writer.write(plane[:32], metadata=None)
    xml = tifffile.OmeXml()
    xml.addimage("uint8", stack.shape, (5, 1, 1, 64, 64, 1), axes="ZYX")
    tifffile.imwrite(folder / "part.tif", plane, description=xml.tostring(), metadata=None)
    tifffile.imwrite(folder / "cut.tif", stack, imagej=True, truncate=True)
    tifffile.imwrite(folder / "cut-pages.tif", stack, metadata=None)
    (folder / "cut.png").write_bytes(imagecodecs.png_encode(plane))
    (folder / "cut.jpg").write_bytes(imagecodecs.jpeg8_encode(plane))
    (folder / "cut.pgm").write_bytes(b"P5 64 64 255\n" + plane.tobytes())
    for cut in folder.glob("cut*"):
        cut.write_bytes(cut.read_bytes()[: cut.stat().st_size * 2 // 3])
    for compression in ("lzw", "zlib", "packbits", "zstd"):
        path = folder / f"short-{compression}.tif"
        tifffile.imwrite(path, plane, compression=compression)
        with tifffile.TiffFile(path, mode="r+") as damaged:
            damaged.pages.first.tags["StripByteCounts"].overwrite(1000)


def check(path: Path) -> None:
    """The file must hold the median of the pattern that its name gives."""
    expected = median(pixels_of(path))
    if path.suffix == ".png":
        found = on_five_axes(np.atleast_3d(imagecodecs.png_decode(path.read_bytes())), "YXC")
    else:
        with tifffile.TiffFile(path) as file:
            assert file.is_ome if ".ome." in path.name else file.is_imagej, path
            series = file.series[0]
            assert (series.keyframe.compression != 1) == (".packed." in path.name), path
            found = on_five_axes(series.asarray(), series.axes.replace("S", "C"))
            if file.ome_metadata and path.name.startswith("scaled"):
                check_ome(tifffile.xml2dict(file.ome_metadata)["OME"]["Image"]["Pixels"], path)
    assert found.dtype == expected.dtype, path
    np.testing.assert_array_equal(found, expected, str(path))


def check_ome(described: dict[str, Any], path: Path) -> None:
    for key, value in OME.items():
        if key != "Channel":
            assert described[key] == value, (path, key)
    if "imagej" not in path.name:
        assert {"Name": [channel["Name"] for channel in described["Channel"]]} == OME["Channel"]


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write_readable(Path(sys.argv[2]) / "readable")
        write_refused(Path(sys.argv[2]) / "refused")
    else:
        for argument in sys.argv[2:]:
            check(Path(argument))
        print(len(sys.argv) - 2)
