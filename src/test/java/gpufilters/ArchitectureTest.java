package gpufilters;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The layers of docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses PLUGIN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("gpufilters");

  /** Public types that every layer speaks in. */
  private static final DescribedPredicate<JavaClass> VOCABULARY =
      belongToAnyOf(Border.class, Shape.class, FilterException.class);

  @ParameterizedTest
  @CsvSource({
    "image,",
    "graph, image",
    "syntax, image graph",
    "options, image graph syntax",
    "filters, image graph syntax options",
    "engine, image graph",
    "engine.network, image graph",
    "engine.host, image graph engine engine.network",
    "engine.opencl, image graph engine engine.network",
    "tiling, image graph engine",
    "device, image graph engine engine.host engine.opencl tiling",
    "run, image graph options filters engine device about",
    "imagej.stack, image graph syntax options filters engine device run",
    "imglib2, image graph options filters engine run imagej.stack"
  })
  void aLayerUsesOnlyThoseBelowIt(String layer, String below) {
    String[] allowed =
        Arrays.stream((layer + " " + (below == null ? "" : below)).split(" "))
            .map(name -> "gpufilters." + name)
            .toArray(String[]::new);
    noClasses()
        .that()
        .resideInAPackage("gpufilters." + layer)
        .should()
        .dependOnClassesThat(
            resideInAPackage("gpufilters..")
                .and(DescribedPredicate.not(resideInAnyPackage(allowed).or(VOCABULARY)))
                .onResultOf(JavaClass::getBaseComponentType))
        .check(PLUGIN);
  }

  @Test
  void onlyDeviceKnowsTheEngines() {
    onlyIn("gpufilters.engine.opencl", "gpufilters.device", "gpufilters.engine.opencl");
    onlyIn("gpufilters.engine.host", "gpufilters.device", "gpufilters.engine.host");
  }

  @Test
  void eachLibraryStaysInItsPlace() {
    onlyIn("org.jocl..", "gpufilters.engine.opencl");
    onlyIn("org.scijava..", "gpufilters.scijava");
    onlyIn("net.imglib2..", "gpufilters", "gpufilters.imglib2");
    onlyIn(
        "ij..",
        "gpufilters",
        "gpufilters.imglib2",
        "gpufilters.imagej..",
        "gpufilters.scijava",
        "gpufilters.benchmark",
        "gpufilters.launcher");
  }

  /** Tests and tools count too; only the stand-ins for Fiji's classes must keep Fiji's names. */
  @Test
  void noTwoClassesHaveOneName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String module : List.of("src", "tools/cli/src", "tools/bench/src")) {
      for (String part : List.of("main", "test")) {
        try (Stream<Path> files = Files.walk(Path.of(module, part, "java", "gpufilters"))) {
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".java"))
              .forEach(names::add);
        }
      }
    }
    assertThat(names).contains("Filter.java", "Main.java", "Bench.java").doesNotHaveDuplicates();
  }

  private static void onlyIn(String used, String... users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(used)
        .check(PLUGIN);
  }
}
