#@ CommandService commands
#@ File input
#@ File output

// Puts each image of a folder through the four main filters.
import gpufilters.scijava.*
import ij.IJ

def filters = [
    gaussian: [GaussianCommand, [sigma: 2.5]],
    box: [BoxCommand, [radius: 3, shape: "disc"]],
    median: [MedianCommand, [radius: 4]],
    convolve: [ConvolveCommand, [mask: "1 2 0\n2 5 3\n1 4 1", normalize: true]],
]
for (file in input.listFiles()) {
    def image = IJ.openImage(file.path)
    filters.each { name, filter ->
        def module = commands.run(filter[0], false, filter[1] + [image: image]).get()
        IJ.saveAsTiff(module.getOutput("result"), new File(output, "${file.name}-${name}.tif").path)
    }
}
