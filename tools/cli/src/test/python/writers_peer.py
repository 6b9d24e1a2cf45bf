"""Writes files as microscopes and other programs do, and reads our results of whole acquisitions.

Usage: writers_peer.py write FOLDER | check FOLDER RESULTS
"""

import json
import sys
from pathlib import Path
from typing import Any

import imagecodecs
import numpy as np
import tifffile
import zarr
from pattern import Pixels, Shape, median, name, on_five_axes, pixels

ZC: Shape = (1, 2, 4, 12, 16)
TC: Shape = (4, 2, 1, 12, 16)
STACK: Shape = (1, 1, 6, 12, 16)
PLANE: Shape = (1, 1, 1, 12, 16)
SERIES: list[Shape] = [(2, 2, 3, 12, 16), (1, 1, 4, 14, 10)]
GREY: dict[str, Any] = {"photometric": "minisblack", "metadata": None}
OME = '<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" UUID="urn:uuid:{}">{}</OME>'
MICRO_MANAGER = (51123, "s", 0, "{}", False)
TYPES = ("bool", "int8", "uint32", "int32", "uint64", "int64", "float16", "float64")


def array(shape: Shape, axes: str, dtype: str = "uint16") -> Pixels:
    dropped = [i for i, axis in enumerate("TCZYX") if axis not in axes]
    image = pixels(shape, dtype).transpose(dropped + ["TCZYX".index(axis) for axis in axes])
    return np.ascontiguousarray(image[(0,) * len(dropped)])


def pages(shape: Shape, axes: str) -> Pixels:
    return array(shape, axes).reshape(-1, *shape[3:])


def write_axes(folder: Path) -> None:
    """Each file holds the pattern that its name gives."""

    def write(label: str, shape: Shape, image: Pixels, **options: Any) -> None:
        path = folder / name(label, image.dtype.name, shape, ".tif")
        tifffile.imwrite(path, image, **(GREY | options))

    note = json.dumps({"axes": "ZCYX", "shape": [4, 2, 12, 16]})
    write("axes-first", ZC, pages(ZC, "ZCYX"), description=note)
    write("second-note", ZC, array(ZC, "ZCYX"), description="mine", metadata={"axes": "ZCYX"})
    write("channels-last", ZC, array(ZC, "ZYXC"), metadata={"axes": "ZYXC"})
    write("columns-first", STACK, array(STACK, "XYZ"), metadata={"axes": "XYZ"})
    three: Shape = (1, 1, 3, 12, 16)
    as_colours: dict[str, Any] = {"photometric": "rgb", "planarconfig": "separate"}
    write("slices-as-rgb", three, array(three, "ZYX"), metadata={"axes": "ZYX"}, **as_colours)
    write("tuple", STACK, array(STACK, "ZYX"), description="shape=(6, 12, 16)")
    for part, compression in zip(np.split(array(TC, "TCYX"), [3]), (None, "zlib"), strict=True):
        write("blocks", TC, part, metadata={"axes": "TCYX"}, append=True, compression=compression)
    for plane in array(STACK, "ZYX"):
        write("appended", STACK, plane, metadata={}, append=True)
    note = "SCIFIO=0.43\naxes=X,Y,Z,Channel\nlengths=16,12,4,2\nscales=0.1,0.1,0.5,1.0\n"
    write("scifio", ZC, pages(ZC, "CZYX"), description=note + "units=um,um,um,null\n")
    note = "ImageJ=1.51\nchannels=2\nslices=4\norder=zct\n"
    write("micro-manager", ZC, pages(ZC, "CZYX"), description=note, extratags=[MICRO_MANAGER])
    colour: Shape = (1, 3, 2, 12, 16)
    note = "ImageJ=\nhyperstack=true\nimages=6\nchannels=3\nslices=2\nframes=1"
    write("bfconvert", colour, array(colour, "ZYXC", "uint8"), photometric="rgb", description=note)
    note = "SI.VERSION = 2020\nSI.hChannels.channelSave = [1;3]\nSI.hStackManager.enable = "
    period = "false\nSI.hRoiManager.scanFramePeriod = 0.25"
    write("scanimage-movie", TC, pages(TC, "TCYX"), software=note + period)
    note += "true\nSI.hStackManager.numSlices = 3\nSI.hStackManager.framesPerSlice = 2"
    write("scanimage-stack", SERIES[0], pages(SERIES[0], "ZTCYX"), software=note)
    distances = [(33629, 5, 6, (1, 2) * 6, True)]
    stk = array(STACK, "ZYX")
    write("stk", STACK, stk, metadata={}, truncate=True, extratags=distances)
    without_note(folder / name("stk", "uint16", STACK, ".tif"))
    plane = array(PLANE, "YX", "uint8")
    order = np.arange(256) * 77 % 256
    greys = np.tile(order * 257, (3, 1)).astype("uint16")
    indices = np.argsort(order)[plane].astype("uint8")
    write("unsorted-greys", PLANE, indices, photometric="palette", colormap=greys)
    marked = np.tile(np.arange(256) * 257, (3, 1)).astype("uint16")
    marked[0, ::9] = 65535
    write("marked-greys", PLANE, plane, photometric="palette", colormap=marked)


def without_note(path: Path) -> None:
    path.write_bytes(path.read_bytes().replace(b'{"shape"', b"a remark"))


def extremes(dtype: str) -> Pixels:
    """The lowest, the highest and two more values, in two rows."""
    if dtype == "bool":
        return np.array([[False, True], [True, False]])
    if dtype.startswith("float"):
        return np.array([[-65504, 2.0**-24], [0.1, np.inf]], dtype)
    return np.array([[np.iinfo(dtype).min, np.iinfo(dtype).max], [1, 100]], dtype)


def write_types(folder: Path) -> None:
    for i, dtype in enumerate(TYPES):
        image = extremes(dtype)
        packed: dict[str, Any] = {
            "compression": "zlib",
            "predictor": dtype[0] == "f" or "32" in dtype,
        }
        tifffile.imwrite(folder / f"{dtype}.tif", image, byteorder=">" if i % 2 else "<", **packed)
        for version in 2, 3:
            group = zarr.open_group(folder / f"{dtype}-v{version}.zarr", zarr_format=version)
            # One chunk is left out, as it holds the fill value.
            group.create_array("0", data=image, chunks=(1, 1), fill_value=image[1, 0])
            describe(group, "yx", "0.4" if version == 2 else "0.5")
    tifffile.imwrite(folder / "uint12.tif", twelve_bits(), bitspersample=12)
    y, x = np.mgrid[:40, :50]
    smooth = np.dstack([4 * x, 5 * y, 200 - x - y]).astype("uint8")
    tiles: dict[str, Any] = {"compression": "jpeg", "tile": (16, 32)}
    tifffile.imwrite(folder / "jpeg-tiles.tif", smooth, **tiles)
    tifffile.imwrite(
        folder / "jpeg-rgb.tif", smooth, compressionargs={"outcolorspace": "rgb"}, **tiles
    )
    tifffile.imwrite(folder / "jpeg-grey.tif", smooth[..., 0], compression="jpeg", rowsperstrip=16)
    plain = bytes(imagecodecs.jpeg8_encode(smooth))
    profile = b"ICC_PROFILE\0\1\1" + bytes(200)
    segment = b"\xff\xe2" + (len(profile) + 2).to_bytes(2, "big") + profile
    (folder / "jpeg-profile.jpg").write_bytes(plain[:20] + segment + plain[20:])


def twelve_bits() -> Pixels:
    return np.array([[0, 4095, 1], [2048, 7, 300]], "uint16")


def write_scales(folder: Path) -> None:
    def write(label: str, image: Pixels, **options: Any) -> None:
        tifffile.imwrite(folder / f"{label}.tif", image, **(GREY | options))

    plane, stack = array(PLANE, "YX"), array(STACK, "ZYX")
    screen: dict[str, Any] = {"resolution": (96, 96), "resolutionunit": 2}
    half: dict[str, Any] = {"resolution": (20000, 20000), "resolutionunit": 3}
    write("screen", plane, **screen)
    write("scanner", plane, resolution=(400, 400), resolutionunit=2)
    write("no-unit", plane, resolution=(4, 4), resolutionunit=1)
    write("tags", stack, **half)
    write("bfconvert", stack, description="ImageJ=\nimages=6\nslices=6", **half)
    fei = "[Scan]\r\nPixelHeight=6e-009\r\nPixelWidth=5e-009\r\n"
    write("fei", plane, extratags=[(34682, "s", 0, fei, True)], **screen)
    zeiss = b"AP_IMAGE_PIXEL_SIZE\r\nImage Pixel Size = 2.5 \xb5m\r\n"
    write("zeiss", plane, extratags=[(34118, "s", 0, zeiss, True)])
    units = [(65003 + i, "s", 0, "nm", True) for i in (0, 1)]
    write("gatan", plane, extratags=units + [(65009 + i, "d", 1, 0.25, True) for i in (0, 1)])
    settings = {"state": "on", "x": 1.5, "y": 1.5, "units": "um"}
    notes = "".join(
        f'<prop value="{v}" id="spatial-calibration-{k}"/>' for k, v in settings.items()
    )
    write("metaseries", plane, description=f"<MetaData><PlaneInfo>{notes}</PlaneInfo></MetaData>")
    write("aperio", plane, description="Aperio Image Library\n16x12|AppMag = 20|MPP = 0.499")
    write("aperio", plane[:6], append="force")
    write("lsm", plane, extratags=[(34412, 1, 8, bytes(8), True)], **screen)
    write(
        "no-step.ome", stack, metadata={"axes": "ZYX", "PhysicalSizeX": 0.2, "PhysicalSizeY": 0.2}
    )
    write("unknown", pages(SERIES[0], "TZCYX"))
    write("fluoview", pages(SERIES[0], "TZCYX"), extratags=[(34361, 1, 8, bytes(8), True)])
    write("no-axes", array(SERIES[0], "TZCYX"), metadata={})


def describe(group: Any, axes: str, version: str) -> None:
    entry: dict[str, Any] = {"datasets": [{"path": path} for path in sorted(group.array_keys())]}
    if version == "0.3":
        entry["axes"] = list(axes)
    elif version > "0.3":
        entry["axes"] = [{"name": axis} for axis in axes]
    set_ome(
        group, version, multiscales=[entry if version == "0.5" else entry | {"version": version}]
    )


def set_ome(group: Any, version: str, **attributes: Any) -> None:
    group.attrs.update(
        {"ome": {"version": version, **attributes}} if version == "0.5" else attributes
    )


def write_stores(folder: Path) -> None:
    def images(root: Any, paths: list[str], version: str) -> None:
        for path, shape in zip(paths, SERIES, strict=True):
            group = root.require_group(path)
            group.create_array("0", data=pixels(shape, "uint16"), chunks=(1, 1, 2, 8, 8))
            describe(group, "tczyx", version)

    plate = zarr.open_group(folder / "plate.zarr", zarr_format=3)
    images(plate, ["A/1/0", "B/2/0"], "0.5")
    set_ome(plate, "0.5", plate={"wells": [{"path": "A/1"}, {"path": "B/2"}]})
    for well in "A/1", "B/2":
        set_ome(plate[well], "0.5", well={"images": [{"path": "0"}]})
    for version in "0.1", "0.2", "0.3", "0.4":
        path = folder / f"raw-{version}.zarr"
        root = zarr.open_group(path, zarr_format=2, attributes={"bioformats2raw.layout": 3})
        images(root, ["0", "1"], version)
        if version == "0.2":
            nest(path)
    (path / "OME").mkdir()
    (path / "OME/METADATA.ome.xml").write_text(OME.format("x", "".join(map(ome_image, (0, 1)))))


def nest(store: Path) -> None:
    """As the first writers of nested chunks did, with no word in the metadata."""
    for chunk in list(store.glob("*/0/[0-9]*")):
        nested = chunk.parent / chunk.name.replace(".", "/")
        nested.parent.mkdir(parents=True, exist_ok=True)
        chunk.rename(nested)
    for path in store.glob("*/0/.zarray"):
        metadata = json.loads(path.read_text())
        del metadata["dimension_separator"]
        path.write_text(json.dumps(metadata))


def ome_image(index: int, runs: str = "<MetadataOnly/>") -> str:
    sizes = " ".join(f'Size{axis}="{n}"' for axis, n in zip("TCZYX", SERIES[index], strict=True))
    return (
        f'<Image ID="Image:{index}" Name="Pos{index}"><Pixels ID="Pixels:{index}" {sizes}'
        f' DimensionOrder="XYZTC" Type="uint16">{runs}</Pixels></Image>'
    )


def write_set(folder: Path, label: str, holder: str) -> None:
    """A file for each channel of each position. The XML is in the holder, or else in all."""
    parts = [(index, c) for index, shape in enumerate(SERIES) for c in range(shape[1])]
    names = {part: f"{label}-{part[0]}{part[1]}.ome.tif" for part in parts}
    run = '<TiffData FirstC="{}"><UUID FileName="{}">urn:uuid:{}</UUID></TiffData>'
    images = "".join(
        ome_image(i, "".join(run.format(c, file, file) for (j, c), file in names.items() if j == i))
        for i in (0, 1)
    )
    for (index, c), file in names.items():
        own = images if holder in ("", file) else f'<BinaryOnly MetadataFile="{holder}"/>'
        planes = pixels(SERIES[index], "uint16")[:, c].reshape(-1, *SERIES[index][3:])
        tifffile.imwrite(folder / file, planes, description=OME.format(file, own), **GREY)
    if holder.endswith(".ome"):
        (folder / holder).write_text(OME.format(holder, images))


def write_acquisitions(folder: Path) -> None:
    """Each holds the two series."""
    write_stores(folder)
    write_set(folder, "set", "")
    write_set(folder, "master", "master-01.ome.tif")
    write_set(folder, "apart", "apart.companion.ome")
    for file in "positions.ome.tif", "arrays.tif":
        with tifffile.TiffWriter(folder / file) as writer:
            for shape in SERIES:
                image = pixels(shape, "uint16")
                writer.write(image, photometric="minisblack", metadata={"axes": "TCZYX"})


def images_in(path: Path) -> list[Pixels]:
    if path.is_file():
        with tifffile.TiffFile(path) as file:
            assert file.is_ome, path
            return [on_five_axes(series.asarray(), series.axes) for series in file.series]
    members = dict(zarr.open_group(path, mode="r").members(max_depth=None))
    levels = [members[key] for key in sorted(members)]
    arrays = [np.asarray(level[:]) for level in levels if isinstance(level, zarr.Array)]
    return [image.reshape((1,) * (5 - image.ndim) + image.shape) for image in arrays]


def check_part(original: Path, result: Path) -> None:
    """A file of a set holds its own planes, and the XML if it did before."""
    index, c = map(int, result.name.split(".")[0][-2:])
    expected = median(pixels(SERIES[index], "uint16"))[:, c]
    with tifffile.TiffFile(original) as before, tifffile.TiffFile(result) as after:
        found = np.stack([page.asarray() for page in after.pages])
        np.testing.assert_array_equal(found, expected.reshape(found.shape), str(result))
        points = ["BinaryOnly" in file.pages.first.description for file in (before, after)]
    assert points[0] == points[1], result
    if not points[0]:
        check_acquisition(original, result)


def check_acquisition(original: Path, result: Path) -> None:
    for found, shape in zip(images_in(result), SERIES, strict=True):
        np.testing.assert_array_equal(found, median(pixels(shape, "uint16")), str(result))
    if original.is_dir():
        before, after = (zarr.open_group(path, mode="r") for path in (original, result))
        for key in ["A/1", "B/2"] if "plate" in result.name else []:
            assert after[key].attrs.asdict() == before[key].attrs.asdict(), result
        if "0.3" in result.name:
            assert after["0/0"].attrs["_ARRAY_DIMENSIONS"] == list("tczyx")
        assert after.attrs.asdict() == before.attrs.asdict(), result


def check_type(original: Path, result: Path) -> None:
    """The result is a copy."""
    dtype = original.stem.split("-")[0]
    found = zarr.open_array(result / "0")[:] if result.is_dir() else tifffile.imread(result)
    if dtype == "jpeg":
        difference = np.abs(np.asarray(found, int) - imagecodecs.imread(original))
        assert difference.max() <= 2, result
        return
    expected = twelve_bits() if dtype == "uint12" else extremes(dtype)
    converted = {"bool": "uint8", "int8": "int16", "uint12": "uint16"}.get(dtype, "float32")
    np.testing.assert_array_equal(found, expected.astype(converted), str(result), strict=True)


def check(samples: Path, results: Path) -> int:
    acquisitions = sorted(results.glob("acquisitions/[!.]*"))
    for result in acquisitions:
        original = samples / "acquisitions" / result.name
        if result.suffix == ".ome":
            assert result.read_text().count('FileName="apart-') == 16
        elif result.match("*-[01][01].ome.tif"):
            check_part(original, result)
        else:
            check_acquisition(original, result)
    types = sorted(samples.glob("types/*"))
    for original in types:
        check_type(original, results / "types" / original.name.replace(".jpg", ".tif"))
    return len(acquisitions) + len(types)


if __name__ == "__main__":
    if sys.argv[1] == "write":
        for writer in write_axes, write_types, write_scales, write_acquisitions:
            subfolder = Path(sys.argv[2]) / writer.__name__.removeprefix("write_")
            subfolder.mkdir()
            writer(subfolder)
    else:
        print(check(Path(sys.argv[2]), Path(sys.argv[3])))
