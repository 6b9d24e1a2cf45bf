package gpufilters.imagej.stack;

import static gpufilters.Samples.assertRefused;
import static gpufilters.Samples.assertSamePixels;
import static gpufilters.Samples.noise;
import static org.assertj.core.api.Assertions.assertThat;

import gpufilters.Filter;
import gpufilters.GpuFilters;
import ij.IJ;
import ij.ImagePlus;
import ij.VirtualStack;
import ij.plugin.FileInfoVirtualStack;
import ij.plugin.ListVirtualStack;
import ij.process.ShortProcessor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** ImageJ's own virtual stacks, whose files change after they were opened. */
class UnreadablePlanesTest {
  private static final Filter BOX = Filter.box(1);
  private static final int SIDE = 40;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void aTiffThatWasCutShortOrMoved(int bitDepth) throws IOException {
    Path file = folder.resolve("stack.tif");
    ImagePlus inMemory = noise(bitDepth, SIDE, SIDE, 4);
    IJ.saveAsTiff(inMemory, file.toString());
    ImagePlus virtual = FileInfoVirtualStack.openVirtual(file.toString());
    assertSamePixels(GpuFilters.apply(virtual, BOX), GpuFilters.apply(inMemory, BOX));

    cut(file, virtual.getOriginalFileInfo().getOffset() + 4L * SIDE * SIDE * bitDepth / 8 - 1);
    Filter saving = BOX.saveTo(folder.resolve("out"));
    assertRefused(() -> GpuFilters.apply(virtual, saving), "Plane 4", "cut short", "stack.tif");
    Files.move(file, folder.resolve("moved.tif"));
    assertRefused(() -> GpuFilters.apply(virtual, saving), "Plane ", "moved or deleted");
    virtual.setSlice(3);
    assertRefused(() -> GpuFilters.apply(virtual, BOX.currentSlice()), "Plane 3", "moved");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "tif,deleted,missing",
    "tif,cut,cut short",
    "tif,garbled,cannot open",
    "tif,smaller,is 39 x 40",
    "tif,larger,is 41 x 40",
    "tif,deeper,is 16-bit",
    "png,deleted,missing",
    "png,cut,cannot open",
    "png,larger,is 41 x 40",
    "png,deeper,is 16-bit"
  })
  void aFileOfASequenceOrAList(String format, String fault, String words) throws Exception {
    ImagePlus inMemory = noise(8, SIDE, SIDE, 3);
    for (int n = 1; n <= 3; n++) {
      save(new ImagePlus("", inMemory.getStack().getProcessor(n)), n + "." + format);
    }
    ImagePlus[] stacks = {sequence(format, 8), list(format)};
    for (ImagePlus stack : stacks) {
      assertSamePixels(GpuFilters.apply(stack, BOX), GpuFilters.apply(inMemory, BOX));
    }

    String name = "2." + format;
    switch (fault) {
      case "deleted" -> Files.delete(folder.resolve(name));
      case "cut" -> cut(folder.resolve(name), Files.size(folder.resolve(name)) - 200);
      case "garbled" -> Files.write(folder.resolve(name), new byte[5000]);
      case "smaller" -> save(noise(8, SIDE - 1, SIDE, 1), name);
      case "larger" -> save(noise(8, SIDE + 1, SIDE, 1), name);
      default -> save(noise(16, SIDE, SIDE, 1), name);
    }
    for (ImagePlus stack : stacks) {
      assertRefused(() -> GpuFilters.apply(stack, BOX), "Plane 2", words, name);
    }
  }

  @Test
  void aSequenceMayBeOpenedAsAnotherType() throws IOException {
    for (int n = 1; n <= 3; n++) {
      save(noise(16, SIDE, SIDE, 1), n + ".tif");
    }
    ImagePlus floats = sequence("tif", 32);
    assertSamePixels(GpuFilters.apply(floats, BOX), GpuFilters.apply(floats.duplicate(), BOX));
  }

  private void save(ImagePlus image, String name) throws IOException {
    Path file = folder.resolve(name);
    if (name.endsWith(".tif")) {
      IJ.saveAsTiff(image, file.toString());
    } else if (image.getProcessor() instanceof ShortProcessor shorts) {
      ImageIO.write(shorts.get16BitBufferedImage(), "png", file.toFile());
    } else {
      ImageIO.write(image.getProcessor().getBufferedImage(), "png", file.toFile());
    }
  }

  private ImagePlus sequence(String format, int bitDepth) {
    VirtualStack stack = new VirtualStack(SIDE, SIDE, null, folder.toString());
    stack.setBitDepth(bitDepth);
    IntStream.rangeClosed(1, 3).forEach(n -> stack.addSlice(n + "." + format));
    return new ImagePlus("sequence", stack);
  }

  /** As File > Import > Stack From List leaves it, which needs a display. */
  private ImagePlus list(String format) throws ReflectiveOperationException {
    String[] paths =
        IntStream.rangeClosed(1, 3)
            .mapToObj(n -> folder + "/" + n + "." + format)
            .toArray(String[]::new);
    ListVirtualStack stack = new ListVirtualStack();
    stack.setBitDepth(8);
    Map<String, Object> fields =
        Map.of(
            "list",
            paths,
            "labels",
            new String[3],
            "nImages",
            3,
            "imageWidth",
            SIDE,
            "imageHeight",
            SIDE);
    for (Map.Entry<String, Object> entry : fields.entrySet()) {
      Field field = ListVirtualStack.class.getDeclaredField(entry.getKey());
      field.setAccessible(true);
      field.set(stack, entry.getValue());
    }
    return new ImagePlus("list", stack);
  }

  private static void cut(Path file, long length) throws IOException {
    try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
      open.setLength(length);
    }
  }
}
