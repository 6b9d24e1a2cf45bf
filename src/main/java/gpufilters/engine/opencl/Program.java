package gpufilters.engine.opencl;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.Supplier;

/**
 * The recipe for a program's source: definitions, then files from kernels/. Definitions take only
 * numbers and constants of this package, so no user's text reaches a compiler.
 */
final class Program {
  private final StringBuilder definitions = new StringBuilder(400);
  private final List<String> files = new ArrayList<>();
  private final Map<String, String> symbols = new HashMap<>();
  private final List<Class<? extends Enum<?>>> slots = new ArrayList<>();
  private final int group;
  private String generatedFrom = "";
  private Supplier<String> generated = () -> "";

  /** A program that reads one block, with its border, and writes another. */
  Program(int group, DeviceBlock in, DeviceBlock out, String... files) {
    this.group = group;
    this.files.add("block.cl");
    this.files.addAll(Arrays.asList(files));
    nameSlots(DeviceBlock.Slot.class).define("GROUP", group);
    define("SHEET_WIDTH", WorkGroups.SHEET_WIDTH).define("SHEET_RUN", WorkGroups.SHEET_RUN);
    define("IN", in.element()).define("IN_FLOAT", in.element() == Element.FLOAT);
    define("OUT", out.element()).define("OUT_FLOAT", out.element() == Element.FLOAT);
    define("OUT_MAX", out.element().maxLevel()).symbol("BORDER", in.borderClass());
  }

  Program define(String name, long value) {
    return symbol(name, Long.toString(value));
  }

  Program define(String name, boolean value) {
    return define(name, value ? 1 : 0);
  }

  Program define(String name, Enum<?> value) {
    return symbol(name, value.toString());
  }

  Program symbol(String name, String value) {
    definitions.append("#define ").append(name).append(' ').append(value).append('\n');
    symbols.put(name, value);
    return this;
  }

  /** What a name is defined as, or else the name itself. */
  String resolve(String name) {
    return symbols.getOrDefault(name, name);
  }

  /** Names the {@link Slots} that one of the files reads. */
  Program nameSlots(Class<? extends Enum<?>> names) {
    slots.add(names);
    return this;
  }

  /** Adds source that is made only if the program must be built, and a name that stands for it. */
  Program generate(String name, Supplier<String> source) {
    generatedFrom = name;
    generated = source;
    return this;
  }

  int group() {
    return group;
  }

  /** Equal for equal sources. */
  String key() {
    return files + generatedFrom + definitions;
  }

  List<String> files() {
    return files;
  }

  String source() {
    StringBuilder source = new StringBuilder(definitions);
    slots.forEach(names -> source.append(Slots.definitions(names)));
    return source.append(generated.get()).append(fileText()).toString();
  }

  String fileText() {
    StringBuilder text = new StringBuilder();
    for (String file : files) {
      text.append("#line 1 \"").append(file).append("\"\n").append(read(file));
    }
    return text.toString();
  }

  static String read(String file) {
    InputStream stream = Program.class.getResourceAsStream("/gpufilters/kernels/" + file);
    try (Scanner scanner = new Scanner(stream, StandardCharsets.UTF_8.name())) {
      return scanner.useDelimiter("\\A").next();
    }
  }
}
