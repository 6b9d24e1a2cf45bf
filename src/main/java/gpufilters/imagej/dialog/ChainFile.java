package gpufilters.imagej.dialog;

import static java.nio.charset.StandardCharsets.UTF_8;

import gpufilters.FilterException;
import gpufilters.filters.Chain;
import gpufilters.filters.Filters;
import gpufilters.options.Key;
import gpufilters.options.Keys;
import gpufilters.options.Options;
import gpufilters.syntax.Limits;
import gpufilters.syntax.OptionScanner;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A chain in a file. The text is a macro's options, with one step to a line. */
final class ChainFile {
  private ChainFile() {}

  /** Whether a key is saved: those that say where the work or its result goes are not. */
  static boolean holds(Key<?> key) {
    return !key.is(Key.Trait.NEEDS_IMAGEJ) && key != Keys.DEVICE;
  }

  static String lines(List<Options> steps) {
    return steps.stream().map(step -> step + "\n").collect(Collectors.joining());
  }

  static String text(Options chain) {
    Key<?>[] omitted =
        chain.kind().keys().stream()
            .filter(key -> key == Chain.STEPS || !holds(key))
            .toArray(Key<?>[]::new);
    String steps = OptionScanner.enclose("\n" + lines(chain.get(Chain.STEPS)));
    return Chain.STEPS + "=" + steps + "\n" + chain.without(omitted).toText();
  }

  /** Also takes a file that holds only the steps. */
  static Options read(Path file) {
    try {
      if (Files.size(file) >> 20 >= Limits.MASK_TEXT_MEGABYTES) {
        throw new FilterException("It is too large to be a chain. Choose one that Save wrote.");
      }
      String text = String.join("\n", Files.readAllLines(file, UTF_8)).replaceAll("^\uFEFF", "");
      String firstWord = text.trim().split("[\\s;=]", 2)[0];
      return Filters.CHAIN.keys().stream().anyMatch(key -> key.name().equalsIgnoreCase(firstWord))
          ? Options.parse(Filters.CHAIN, text)
          : Options.of(Filters.CHAIN).with(Chain.STEPS, Chain.parse(text)).check();
    } catch (CharacterCodingException e) {
      throw new FilterException(file + " is not text in UTF-8. Choose a chain that Save wrote.", e);
    } catch (IOException e) {
      throw new FilterException("Cannot read " + file + " (" + e + ").", e);
    } catch (FilterException e) {
      throw new FilterException("In " + file + ": " + e.getMessage(), e);
    }
  }
}
