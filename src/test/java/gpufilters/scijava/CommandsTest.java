package gpufilters.scijava;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import gpufilters.Border;
import gpufilters.Filter;
import gpufilters.FilterException;
import gpufilters.GpuFilters;
import gpufilters.installed.inside.NoisyDiscs;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import ij.ImagePlus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.array.ArrayImgs;
import net.imglib2.type.numeric.RealType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.scijava.Context;
import org.scijava.command.Command;
import org.scijava.command.CommandInfo;
import org.scijava.command.CommandService;
import org.scijava.module.ModuleItem;

class CommandsTest {
  private static Context context;

  private final ImagePlus image = NoisyDiscs.plane(16, 40, 30);

  @BeforeAll
  static void startSciJava() {
    context = new Context(CommandService.class);
  }

  @AfterAll
  static void stopSciJava() {
    context.dispose();
  }

  @ParameterizedTest
  @MethodSource("gpufilters.filters.Filters#all")
  void hasTheTablesKeysAndTheMenuPathOfPluginsConfig(FilterKind kind) throws IOException {
    List<CommandInfo> named =
        context.service(CommandService.class).getCommands().stream()
            .filter(
                info ->
                    info.getMenuPath()
                        .getMenuString()
                        .equals("Plugins > GPU Filters > " + kind.menuLabel()))
            .toList();
    assertThat(named).hasSize(1);
    assertThat(Files.readAllLines(Path.of("plugins.config")))
        .containsOnlyOnce(
            "Plugins>GPU Filters, \"%s\", gpufilters.imagej.MenuCommand(\"%s\")"
                .formatted(kind.menuLabel(), kind.shortName()));

    Map<String, Class<?>> expected =
        new HashMap<>(
            Map.of("image", Object.class, "axes", String.class, "spacing", double[].class));
    for (Key<?> key : kind.keys()) {
      expected.put(
          key.name(),
          switch (key.kind()) {
            case NUMBER -> Double.class;
            case SWITCH -> Boolean.class;
            default -> String.class;
          });
    }
    List<ModuleItem<?>> inputs = new ArrayList<>();
    named.get(0).inputs().forEach(inputs::add);
    inputs.removeIf(input -> input.getName().equals("log"));
    Map<String, Class<?>> actual = new HashMap<>();
    inputs.forEach(input -> actual.put(input.getName(), input.getType()));
    assertThat(actual).isEqualTo(expected);
    assertThat(inputs).noneMatch(input -> input.isRequired() || input.isPersisted());
    assertThat(named.get(0).is("no-record") && named.get(0).canRunHeadless()).isTrue();
  }

  @Test
  void anOmittedInputTakesItsDefaultNotTheLastValue() throws Exception {
    ImagePlus given =
        (ImagePlus)
            run(
                MedianCommand.class,
                "image",
                image,
                "radius",
                4,
                "border",
                "wrap",
                "subtract",
                true);
    ImagePlus omitted = (ImagePlus) run(MedianCommand.class, "image", image);

    assertThat(pixels(given))
        .isEqualTo(
            pixels(GpuFilters.apply(image, Filter.median(4).border(Border.WRAP).subtract())));
    assertThat(pixels(omitted)).isEqualTo(pixels(GpuFilters.apply(image, Filter.median(2))));
  }

  @Test
  void filtersAnImgLib2Interval() throws Exception {
    Object interval = ArrayImgs.unsignedShorts(pixels(image), 40, 30);
    RandomAccessibleInterval<?> result =
        (RandomAccessibleInterval<?>)
            run(
                GaussianCommand.class,
                "image",
                interval,
                "axes",
                "XY",
                "spacing",
                new double[] {0.5, 0.25},
                "sigma",
                1,
                "scaled",
                true);

    short[] actual = new short[40 * 30];
    for (int i = 0; i < actual.length; i++) {
      actual[i] = (short) ((RealType<?>) result.getAt(i % 40, i / 40)).getRealDouble();
    }
    assertThat(actual).isEqualTo(pixels(GpuFilters.apply(image, Filter.gaussian(2, 4, 0))));
  }

  @Test
  void refusesBadInputByName() {
    assertThatThrownBy(() -> run(BoxCommand.class, "image", image, "sigma", 2))
        .hasMessageContaining("sigma");
    assertRefused("radius", "image", image, "radius", -1);
    assertRefused("There is no image", "radius", 1);
    assertRefused("ImagePlus", "image", "cells.tif");
    assertRefused("axes", "image", image, "axes", "XY");
    assertRefused("axes", "image", ArrayImgs.floats(4, 4));
  }

  private static void assertRefused(String cause, Object... inputs) {
    assertThatThrownBy(() -> run(BoxCommand.class, inputs))
        .isInstanceOf(ExecutionException.class)
        .rootCause()
        .isInstanceOf(FilterException.class)
        .hasMessageContaining(cause);
  }

  private static Object run(Class<? extends Command> command, Object... inputs) throws Exception {
    return context
        .service(CommandService.class)
        .run(command, true, inputs)
        .get()
        .getOutput("result");
  }

  private static short[] pixels(ImagePlus image) {
    return (short[]) image.getProcessor().getPixels();
  }
}
