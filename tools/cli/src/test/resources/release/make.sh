#!/usr/bin/env bash
# Makes this folder's files. The arguments are the launcher of release f10d78f and a Python with
# tifffile and imagecodecs.
set -euo pipefail
release=$1
cd "$(dirname "$0")"
rm -rf raw filtered results
mkdir raw results
"$2" - <<'PYTHON'
import imagecodecs, numpy, tifffile
random = numpy.random.default_rng(1)
tifffile.imwrite(
    "raw/stack.tif", random.integers(500, 4096, (2, 3, 2, 11, 14), "uint16"), imagej=True,
    resolution=(10, 5), metadata={"axes": "TZCYX", "unit": "um", "spacing": 0.5})
imagecodecs.imwrite("raw/photo.png", random.integers(0, 256, (11, 14, 3), "uint8"))
PYTHON
"$release" box --device java raw/stack.tif raw/store.zarr
"$release" median --radius 1.5 --device java raw filtered
while IFS='|' read -r -a words; do
  "$release" "${words[@]:1}" --device java raw/stack.tif "results/${words[0]}"
done <commands.txt
# The journal goes by the files' times, which Git does not keep.
find raw filtered -type f -printf '%T@ %p\n' | sort -k 2 >times.txt
