package gpufilters;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import gpufilters.filters.Filters;
import gpufilters.imagej.builtin.Acceleration;
import gpufilters.options.FilterKind;
import gpufilters.options.Key;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scijava.plugin.Plugin;
import org.scijava.util.ClassUtils;

/** What users' programs and macros may name. A line of the list is never changed or removed. */
class PublicNamesTest {
  private static final Path LIST = Path.of("config/public-names.txt");

  @Test
  void noNameDisappearsAndEachNewOneIsListed() throws IOException, NoSuchMethodException {
    List<String> names = new ArrayList<>(new TreeSet<>(names()));
    Files.write(Path.of("target/public-names.txt"), names);
    List<String> listed = Files.readAllLines(LIST);
    assertThat(names).as("released names must keep working").containsAll(listed);
    assertThat(listed)
        .as("to release new names, copy target/public-names.txt to " + LIST)
        .containsAll(names);
  }

  private static List<String> names() throws IOException, NoSuchMethodException {
    List<String> names = new ArrayList<>();
    new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("gpufilters")
            .stream()
            .filter(type -> type.getPackageName().matches("gpufilters(\\.scijava)?"))
            .forEach(type -> addClass(type.reflect(), names));
    for (FilterKind kind : Filters.all()) {
      names.add("filter " + kind.shortName() + " is " + kind.menuLabel());
      for (Key<?> key : kind.keys()) {
        String line = "key " + kind.shortName() + " " + key.name();
        names.add((line + " " + key.defaultText()).trim());
        key.choices().forEach(choice -> names.add("choice " + key.name() + "=" + choice));
      }
    }
    addMatches("menu ", "plugins.config", "\"(GPU .*?)\"", names);
    addMatches("shell ", "bin/gpu-filters", "(?m)^  ([a-z]+)\\)$", names);
    addMatches(
        "setting ",
        "src/main/java/gpufilters/imagej/OptionsCommand.java",
        "case \"(\\w+)\"",
        names);
    // Users' RunAtStartup.ijm names this method.
    names.add("startup " + Acceleration.class.getMethod("restore"));
    return names;
  }

  private static void addClass(Class<?> type, List<String> names) {
    if (type.isAnnotationPresent(Plugin.class)
        && !type.getAnnotation(Plugin.class).menuPath().isEmpty()) {
      for (Field field : ClassUtils.getAnnotatedFields(type, org.scijava.plugin.Parameter.class)) {
        names.add(
            "scijava "
                + type.getName()
                + " "
                + field.getName()
                + " "
                + field.getType().getSimpleName());
      }
    } else if (type.getPackageName().equals("gpufilters")
        && Modifier.isPublic(type.getModifiers())) {
      Stream.<Member[]>of(
              type.getDeclaredConstructors(), type.getDeclaredMethods(), type.getDeclaredFields())
          .flatMap(Arrays::stream)
          .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
          .forEach(member -> names.add("java " + member));
    }
  }

  private static void addMatches(String prefix, String file, String pattern, List<String> names)
      throws IOException {
    Pattern.compile(pattern)
        .matcher(Files.readString(Path.of(file)))
        .results()
        .forEach(match -> names.add(prefix + match.group(1)));
  }
}
