#@ CommandService commands

// Datasets and ImgPlus images. It is a script so that it links to the stand-in and to Fiji alike.
import gpufilters.Filter
import gpufilters.FilterException
import gpufilters.ImgLib2Filters
import gpufilters.scijava.GaussianCommand
import ij.CompositeImage
import ij.IJ
import ij.macro.Interpreter
import ij.process.LUT
import java.awt.Color
import net.imagej.Dataset
import net.imagej.DefaultDataset
import net.imagej.ImgPlus
import net.imagej.axis.Axes
import net.imagej.axis.DefaultLinearAxis
import net.imagej.axis.EnumeratedAxis
import net.imagej.legacy.LegacyService
import net.imglib2.display.ColorTable8
import net.imglib2.img.array.ArrayImgs
import net.imglib2.img.planar.PlanarImg
import net.imglib2.type.numeric.real.FloatType
import net.imglib2.view.Views
import org.scijava.convert.ConvertService

def axis(String label, double step = 1, String unit = null) {
    new DefaultLinearAxis(Axes.get(label), unit, step, 7d)
}

def imgPlus(List size, List axes, boolean bytes = false) {
    def img = bytes ? ArrayImgs.unsignedBytes(size as long[]) : ArrayImgs.unsignedShorts(size as long[])
    def random = new Random(1)
    img.each { it.set(random.nextInt(250)) }
    new ImgPlus(img, "cells", *axes.collect { it instanceof String ? axis(it) : it })
}

def dataset(List size, List axes, boolean bytes = false) {
    new DefaultDataset(commands.context(), imgPlus(size, axes, bytes))
}

def values(image) {
    Views.flatIterable(image instanceof Dataset ? image.imgPlus : image).collect { it.realDouble }
}

def command(Map inputs) {
    commands.run(GaussianCommand, false, inputs).get().getOutput("result")
}

def refusal(Closure call) {
    try {
        call()
    } catch (Exception e) {
        while (!(e instanceof FilterException) && e.cause) e = e.cause
        return e.message
    }
    assert false: "it was not refused"
}

def blur = Filter.gaussian(1, 2, 0.8)

// The image's own axes count, in any order and under an xarray's names.
[XYZC: ["X", "Y", "Z", "Channel"], CXYZ: ["channel", "X", "Y", "Z"], YTXC: ["Y", "time", "X", "ch"]].each { letters, labels ->
    def input = dataset([5, 6, 4, 3], labels)
    def expected = values(ImgLib2Filters.apply(input.imgPlus.img, letters, blur))
    for (result in [ImgLib2Filters.apply(input, blur), command(image: input, sigma: 1, sigma_y: 2, sigma_z: 0.8)]) {
        assert result instanceof Dataset && result.imgPlus.name == "cells"
        assert (0..3).collect { result.imgPlus.axis(it).type().label } == labels
        assert values(result) == expected && expected != values(input)
    }
    def plus = ImgLib2Filters.apply(input.imgPlus, blur)
    assert plus instanceof ImgPlus && values(plus) == expected
}

// A lazy result and a projection are Datasets too.
def deep = dataset([5, 6, 4, 2], ["X", "Y", "Z", "Channel"])
def lazy = command(image: deep, sigma: 1, sigma_z: 1, channels: "2", virtual: true)
assert lazy instanceof Dataset && values(lazy) == values(command(image: deep, sigma: 1, sigma_z: 1, channels: "2"))
def projected = command(image: deep, sigma: 1, output: "32-bit", divide: true, project: "max")
assert projected.imgPlus.dimensionsAsLongArray() == [5, 6, 1, 2] as long[]
assert values(projected) == values(ImgLib2Filters.applyAsFloat(deep.imgPlus.img, "XYZC", Filter.gaussian(1).divide().project("max")))

// Axes that ImageJ lacks are filtered apart, however many there are.
def six = dataset([5, 6, 2, 3, 2, 2], ["X", "Y", "Position", "Z", "Channel", "Lifetime"])
def part = { image -> [5, 4, 2].inject(image) { view, d -> Views.hyperSlice(view, d, 1) } }
assert values(part(ImgLib2Filters.apply(six, blur).imgPlus)) == values(ImgLib2Filters.apply(part(six.imgPlus), "XYZ", blur))

// All that describes the image is kept, but not what ties it to its file.
def rich = dataset([9, 8, 5, 2], [axis("X", 0.1, "um"), axis("Y", -0.2, "micron"), axis("Z", 250, "nm"), "Channel"])
def table = new ColorTable8()
rich.imgPlus.with {
    initializeColorTables(2)
    setColorTable(table, 1)
    setChannelMinimum(1, 20)
    setChannelMaximum(1, 200)
    setValidBits(12)
}
rich.imgPlus.getProperties().putAll(stain: "DAPI", "scifio.metadata.global": "a reader")
def kept = ImgLib2Filters.apply(rich, Filter.gaussian(0.2, 0.2, 0.2).scaled()).imgPlus
assert values(kept) == values(ImgLib2Filters.apply(rich, Filter.gaussian(2, 1, 0.8)))
assert [kept.axis(2).unit(), kept.axis(2).calibratedValue(2)] == ["nm", 507d]
assert [kept.getColorTable(1), kept.getChannelMinimum(1), kept.getChannelMaximum(1), kept.validBits] == [table, 20d, 200d, 12]
assert kept.getProperties() == [stain: "DAPI"]
assert kept.img instanceof PlanarImg
assert ImgLib2Filters.apply(rich, blur.title("smooth")).imgPlus.name == "smooth"

// A window's Dataset has no LUTs or ranges of its own.
def window = new CompositeImage(IJ.createHyperStack("cells", 9, 8, 2, 5, 1, 16))
window.setLuts([Color.MAGENTA, Color.CYAN].collect { LUT.createLutFromColor(it).tap { min = 30; max = 90 } } as LUT[])
Interpreter.addBatchModeImage(window)
def shown = commands.context().service(ConvertService).convert(window, Dataset)
if (shown == null) {
    // The stand-in has no converter.
    shown = dataset([9, 8, 2, 5], ["X", "Y", "Channel", "Z"])
    commands.context().service(LegacyService).imageMap.register(window, shown)
}
def copy = ImgLib2Filters.apply(shown, blur).imgPlus
assert [8, 9].collect { copy.getColorTable(it).argb(255) } == [Color.MAGENTA, Color.CYAN]*.getRGB()
assert [copy.getChannelMinimum(1), copy.getChannelMaximum(1)] == [30d, 90d]

// An inverted LUT swaps light and dark, be it the window's or the image's own.
def light = { image -> values(ImgLib2Filters.apply(image, Filter.topHat(2).lightBackground())) }
def dark = { image -> values(ImgLib2Filters.apply(image, Filter.topHat(2))) }
def upright = imgPlus([9, 8], ["X", "Y"], true)
def inverted = imgPlus([9, 8], ["X", "Y"], true)
inverted.initializeColorTables(1)
inverted.setColorTable(new ColorTable8([(255..0) as byte[]] * 3 as byte[][]), 0)
assert dark(inverted) == light(upright) && dark(inverted) != dark(upright)
def plain = IJ.createImage("plain", "8-bit noise", 9, 8, 1)
Interpreter.addBatchModeImage(plain)
def ofWindow = commands.context().service(ConvertService).convert(plain, Dataset)
if (ofWindow == null) {
    ofWindow = dataset([9, 8], ["X", "Y"], true)
    commands.context().service(LegacyService).imageMap.register(plain, ofWindow)
}
def before = light(ofWindow)
plain.getProcessor().invertLut()
assert dark(ofWindow) == before

// A difference lies around 0, and is 32-bit.
def dog = ImgLib2Filters.apply(rich, Filter.differenceOfGaussians(1, 2)).imgPlus
assert dog.type instanceof FloatType && dog.getChannelMaximum(1).isNaN() && dog.validBits == 32
assert refusal { ImgLib2Filters.apply(rich.imgPlus, Filter.differenceOfGaussians(1, 2)) }.contains("applyAsFloat")
assert ImgLib2Filters.applyAsFloat(rich.imgPlus, blur) instanceof ImgPlus

// Three 8-bit channels show as RGB only if the input did.
def colours = dataset([5, 6, 3], ["X", "Y", "Channel"], true)
assert ImgLib2Filters.apply(colours, blur).isRGBMerged()
assert !ImgLib2Filters.applyAsFloat(colours, blur).isRGBMerged()
colours.setRGBMerged(false)
assert !ImgLib2Filters.apply(colours, blur).isRGBMerged()

// Given axes may complete the image's own, but not contradict them.
assert refusal { command(image: rich, axes: "XYCZ") }.contains("contradict the image's own, [X, Y, Z, Channel]")
assert values(command(image: rich, axes: "xyzc")) == values(command(image: rich))
def unnamed = dataset([5, 6, 4], ["X", "Y", "Unknown"])
assert refusal { ImgLib2Filters.apply(unnamed, blur) }.contains("which axis is Z")
assert values(ImgLib2Filters.apply(unnamed, "XYZ", blur)) == values(ImgLib2Filters.apply(unnamed.imgPlus.img, "XYZ", blur))
assert values(command(image: unnamed)) == values(command(image: unnamed, axes: "XYT"))
assert refusal { command(image: dataset([5, 6], ["dim_1", "dim_0"])) }.contains("[dim_1, dim_0]")

// scaled never guesses a step.
def steps = { List z -> dataset([5, 6, 4], [axis("X", 0.5), axis("Y", 0.5), new EnumeratedAxis(Axes.get("Z"), null, z as double[])]) }
assert values(ImgLib2Filters.apply(steps([0, 2, 4, 6]), blur.scaled())) == values(ImgLib2Filters.apply(steps([0, 2, 4, 6]), Filter.gaussian(2, 4, 0.4)))
assert refusal { ImgLib2Filters.apply(steps([0, 1, 4, 6]), blur.scaled()) }.contains("unevenly")
assert refusal { ImgLib2Filters.apply(unnamed, Filter.gaussian(1).scaled()) }.contains("not calibrated")

println "passed"
