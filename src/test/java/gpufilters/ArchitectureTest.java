package gpufilters;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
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
    "filter, image",
    "options, image filter about",
    "engine, image filter",
    "engine.network, image filter",
    "engine.host, image filter engine engine.network",
    "engine.opencl, image filter engine engine.network",
    "tiling, image filter engine",
    "device, image filter engine engine.host engine.opencl tiling",
    "storage, image filter options engine device"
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
    onlyIn("net.imglib2..", "gpufilters", "gpufilters.storage");
    onlyIn(
        "ij..",
        "gpufilters",
        "gpufilters.storage",
        "gpufilters.imagej..",
        "gpufilters.scijava",
        "gpufilters.benchmark",
        "gpufilters.launcher");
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
