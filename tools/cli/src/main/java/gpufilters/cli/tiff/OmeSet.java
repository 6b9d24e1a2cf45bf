package gpufilters.cli.tiff;

import static gpufilters.cli.tiff.OmeXml.children;

import gpufilters.FilterException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** The OME-XML that describes a file, wherever that stands, and the files that it names. */
public final class OmeSet {
  private static final String COMPANION = "(?is).*\\.companion\\.ome";

  private static final Pattern POINTER = Pattern.compile("<(\\w+:)?BinaryOnly\\s");

  private final Path named;
  private final Path holder;
  private final String xml;
  private final Element root;

  /** The files that are known by their UUID, whatever they are called now. */
  private final Map<String, Path> identified = new HashMap<>();

  private final boolean alone;

  private OmeSet(Path named, String namedId, Path holder, String xml, Element root) {
    this.named = named;
    this.holder = holder;
    this.xml = xml;
    this.root = root;
    identified.put(root.getAttribute("UUID"), holder);
    identified.put(namedId, named);
    identified.remove("");
    alone =
        !isCompanion(holder)
            && holder.equals(named)
            && runs()
                    .flatMap(run -> children(run, "UUID").stream())
                    .map(id -> id.getTextContent() + id.getAttribute("FileName"))
                    .distinct()
                    .count()
                <= 1;
  }

  public static boolean isCompanion(Path path) {
    return String.valueOf(path.getFileName()).matches(COMPANION);
  }

  /** None if the file, which has these descriptions, is no OME-TIFF. */
  static Optional<OmeSet> of(Path path, List<String> descriptions) throws IOException {
    Optional<String> own =
        isCompanion(path)
            ? Optional.of(xmlIn(path))
            : descriptions.stream().filter(OmeXml::isOme).findFirst();
    if (own.isEmpty()) {
      return Optional.empty();
    }
    Element root = OmeXml.parse(own.get());
    List<Element> pointers = children(root, "BinaryOnly");
    if (pointers.isEmpty()) {
      return Optional.of(new OmeSet(path, "", path, own.get(), root));
    }
    Path holder = sibling(path, pointers.get(0).getAttribute("MetadataFile"));
    if (!Files.isRegularFile(holder)) {
      throw missing(holder);
    }
    String xml = xmlIn(holder);
    return Optional.of(new OmeSet(path, root.getAttribute("UUID"), holder, xml, OmeXml.parse(xml)));
  }

  static boolean isPlainXml(Path file) {
    return String.valueOf(file.getFileName()).matches("(?is).*\\.(ome|xml)");
  }

  /** Whether a file of a set describes the images itself, and does not point to another. */
  static boolean holdsXml(Path file) throws IOException {
    return isPlainXml(file)
        || Descriptions.ofFirstPage(file).stream()
            .anyMatch(text -> OmeXml.isOme(text) && !POINTER.matcher(text).find());
  }

  private static String xmlIn(Path holder) throws IOException {
    if (isPlainXml(holder)) {
      return new String(Files.readAllBytes(holder), StandardCharsets.UTF_8)
          .replaceFirst("^\ufeff", "");
    }
    return Descriptions.ofFirstPage(holder).stream()
        .filter(OmeXml::isOme)
        .findFirst()
        .orElseThrow(
            () ->
                new FilterException(
                    holder + " should describe this OME-TIFF set, but has no OME-XML."));
  }

  /**
   * All files that are read for a TIFF or a companion file, as far as they exist. The first gives
   * the set its name.
   */
  public static List<Path> filesOf(Path path) throws IOException {
    Optional<OmeSet> set = of(path, isCompanion(path) ? List.of() : Descriptions.ofFirstPage(path));
    if (set.isEmpty()) {
      return List.of(path);
    }
    Path holder = set.get().holder;
    return Stream.concat(
            Stream.of(isCompanion(holder) ? holder : path, path, holder),
            set.get().runs().map(set.get()::fileOf))
        .distinct()
        .filter(Files::isRegularFile)
        .toList();
  }

  private Stream<Element> runs() {
    return images().stream().flatMap(image -> children(OmeXml.pixels(image), "TiffData").stream());
  }

  /** The file that a TiffData element means. It may be missing. */
  Path fileOf(Element run) {
    List<Element> ids = children(run, "UUID");
    if (ids.isEmpty() || alone) {
      return holder;
    }
    Path known = identified.get(ids.get(0).getTextContent().strip());
    return known == null ? sibling(holder, ids.get(0).getAttribute("FileName")) : known;
  }

  private static Path sibling(Path file, String name) {
    if (name.isEmpty()) {
      throw new FilterException(
          "This is one file of an OME-TIFF set, whose XML does not name the others. Join them with Bio-Formats' bfconvert.");
    }
    return file.resolveSibling(name.replace('\\', '/'));
  }

  static FilterException missing(Path file) {
    return new FilterException(
        "This is one file of an OME-TIFF set, and "
            + file
            + " is missing. Put all files of the set together, under their first names.");
  }

  Path named() {
    return named;
  }

  String xml() {
    return xml;
  }

  boolean hasElement(String name) {
    return root.getElementsByTagNameNS("*", name).getLength() > 0;
  }

  List<Element> images() {
    return children(root, "Image");
  }
}
