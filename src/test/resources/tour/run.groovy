#@ File input
#@ File output

// Puts each image of a folder through the four main filters, with IJ.run.
import ij.IJ

def filters = [
    gaussian: ["GPU Gaussian Blur...", "sigma=2.5"],
    box: ["GPU Box...", "radius=3 shape=disc"],
    median: ["GPU Median...", "radius=4"],
    convolve: ["GPU Convolve...", "mask=[1 2 0; 2 5 3; 1 4 1] normalize"],
]
for (file in input.listFiles()) {
    def image = IJ.openImage(file.path)
    filters.each { name, filter ->
        IJ.run(image, filter[0], filter[1])
        def result = IJ.getImage()
        IJ.saveAsTiff(result, new File(output, "${file.name}-${name}.tif").path)
        result.close()
    }
}
