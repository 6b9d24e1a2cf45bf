package gpufilters.engine.opencl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A kernel's parameters, read from its source. OpenCL's own clGetKernelArgInfo need not answer for
 * a program that was loaded from a cached binary.
 */
final class Signature {
  private static final Map<List<?>, Signature> KNOWN = new ConcurrentHashMap<>();
  private static final Pattern PARAMETER =
      Pattern.compile("(?:(?:global|constant|const)\\s+)*(\\w+)\\s+(\\*?)(?:restrict\\s+)?(\\w+)");

  private final String kernel;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> indices = new HashMap<>();
  private final List<String> types = new ArrayList<>();

  Signature(String source, String kernel) {
    this.kernel = kernel;
    String joined = source.replace("\r", "").replace("\\\n", "");
    addAll(find(joined, "KERNEL " + kernel + "\\(([^)]*)\\)"), joined);
    if (!names.get(0).equals("firstGroup") || !types.get(0).equals("int4")) {
      throw new IllegalArgumentException(kernel + " must start with int4 firstGroup");
    }
  }

  static Signature of(Program program, String kernel) {
    return KNOWN.computeIfAbsent(
        Arrays.asList(program.files(), kernel), key -> new Signature(program.fileText(), kernel));
  }

  /** A lone word is a macro that lists further parameters. */
  private void addAll(String list, String source) {
    for (String declaration : list.trim().split("\\s*,\\s*", -1)) {
      Matcher parameter = PARAMETER.matcher(declaration);
      if (parameter.matches()) {
        types.add(parameter.group(1) + parameter.group(2));
        indices.put(parameter.group(3), names.size());
        names.add(parameter.group(3));
      } else {
        addAll(find(source, "#define " + Pattern.quote(declaration) + " (.*)"), source);
      }
    }
  }

  private String find(String source, String regex) {
    Matcher found = Pattern.compile(regex).matcher(source);
    if (!found.find()) {
      throw new IllegalArgumentException("The source of " + kernel + " has no " + regex);
    }
    return found.group(1);
  }

  int size() {
    return names.size();
  }

  String name(int index) {
    return names.get(index);
  }

  int index(String name) {
    Integer index = indices.get(name);
    if (index == null) {
      throw new IllegalArgumentException(kernel + " takes no " + name + ", but " + names);
    }
    return index;
  }

  /** Without qualifiers, such as int4 or IN*. */
  String type(String name) {
    return types.get(index(name));
  }
}
