#@ File input
#@ File output

# Puts each image of a folder through the four main filters, with IJ.run.
from ij import IJ

filters = {
    "gaussian": ("GPU Gaussian Blur...", "sigma=2.5"),
    "box": ("GPU Box...", "radius=3 shape=disc"),
    "median": ("GPU Median...", "radius=4"),
    "convolve": ("GPU Convolve...", "mask=[1 2 0; 2 5 3; 1 4 1] normalize"),
}
for path in input.listFiles():
    image = IJ.openImage(path.path)
    for name, (command, options) in filters.items():
        IJ.run(image, command, options)
        result = IJ.getImage()
        IJ.saveAsTiff(result, "%s/%s-%s.tif" % (output.path, path.name, name))
        result.close()
