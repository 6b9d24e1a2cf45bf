package gpufilters.cli.tiff;

import static gpufilters.cli.tiff.OmeXml.children;
import static gpufilters.cli.tiff.OmeXml.number;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.Dimension;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.Remarks;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/** Finds the pages, axes, scale and channels of each image of an OME-TIFF. */
final class OmeReader {
  private final OmeSet set;
  private final List<Axis> folded;

  /** Only the latest is held: each may have megabytes of XML. */
  private TiffFile latest;

  private final Map<Path, Integer> pagesIn = new HashMap<>();
  private int pagesUsed;

  record Found(String name, Series series, Annotations annotations) {}

  /** A run of planes, from the first's place in the image's order and from a directory. */
  private record Run(Element element, int rank, int directory) {}

  /** The file is the named one, or null for a companion. */
  OmeReader(OmeSet set, TiffFile named) {
    this.set = set;
    latest = named;
    folded =
        Stream.of(Axis.Z, Axis.T).filter(axis -> set.hasElement("ModuloAlong" + axis)).toList();
  }

  /** A set may lack whole images, as when one stage position was copied, but no part of one. */
  List<Found> read() throws IOException {
    List<Element> images = set.images();
    List<Found> found = new ArrayList<>();
    Optional<Path> absent = Optional.empty();
    for (int index = 0; index < images.size(); index++) {
      List<Element> runs = children(OmeXml.pixels(images.get(index)), "TiffData");
      if (!runs.isEmpty() && runs.stream().map(set::fileOf).noneMatch(Files::isRegularFile)) {
        absent = Optional.of(set.fileOf(runs.get(0)));
      } else if (!runs.isEmpty() || (images.size() == 1 && latest != null)) {
        found.add(read(images.get(index), index));
      }
    }
    if (found.isEmpty() || !(pagesIn.containsKey(set.named()) || OmeSet.isCompanion(set.named()))) {
      throw absent
          .map(OmeSet::missing)
          .orElseGet(
              () ->
                  new FilterException(
                      "The OME-XML places no plane in this file. If the file was renamed, give it its first name."));
    }
    Remarks remarks = found.get(0).series().remarks();
    if (found.size() < images.size()) {
      remarks.add(
          "Only "
              + found.size()
              + " of the OME-XML's "
              + images.size()
              + " series have their pixels here. The others are left out.");
    }
    if (pagesIn.values().stream().mapToInt(Integer::intValue).sum() > pagesUsed) {
      remarks.add("Pages that the OME-XML does not describe are left out.");
    }
    if (pagesIn.size() > 1) {
      remarks.add("The " + pagesIn.size() + " files of this OME-TIFF set are read as one.");
    }
    return found;
  }

  private TiffFile file(Path path) throws IOException {
    if (latest == null || !latest.path().equals(path)) {
      if (!Files.isRegularFile(path)) {
        throw OmeSet.missing(path);
      }
      latest = TiffFile.read(path);
    }
    if (!pagesIn.containsKey(path)) {
      pagesIn.put(path, latest.mainDirectories().size());
    }
    return latest;
  }

  private Found read(Element image, int index) throws IOException {
    Element pixels = OmeXml.pixels(image);
    List<Element> runs = children(pixels, "TiffData");
    TiffFile first = file(runs.isEmpty() ? set.named() : set.fileOf(runs.get(0)));
    int start =
        runs.isEmpty() ? first.mainDirectories().get(0) : (int) number(runs.get(0), "IFD", 0);
    if (start < 0 || start >= first.directories()) {
      throw incomplete(pixels, 0);
    }
    PageLayout layout = first.page(start).layout();
    if (size(pixels, 'X') != layout.width() || size(pixels, 'Y') != layout.height()) {
      throw new FilterException("The OME-XML and the TIFF pages differ in their size.");
    }
    List<Dimension> outer = outer(pixels, layout.samples());
    List<Page> pages = runs.isEmpty() ? first.pages() : placed(runs, outer);
    if (pages.size() != Dimension.product(outer)) {
      throw incomplete(pixels, (long) pages.size() * layout.samples());
    }
    pagesUsed += pages.size();
    Remarks remarks = new Remarks();
    Calibration scale = scale(pixels, first, remarks);
    for (Axis axis : folded) {
      remarks.addDoubt(
          axis,
          "The OME-XML folds another axis, such as angles or lifetimes, into "
              + axis.name().toLowerCase(Locale.ROOT)
              + ". A filter across planes mixes the two.");
    }
    return new Found(
        image.getAttribute("Name"),
        Series.of(pages, outer, scale, remarks).withLooks(looks(pixels)),
        Annotations.ofOme(first, set.xml(), index));
  }

  private static FilterException incomplete(Element pixels, long stored) {
    double planes = (double) size(pixels, 'C') * size(pixels, 'Z') * size(pixels, 'T');
    return new FilterException(
        ("The OME-XML counts " + (long) planes + " planes, but " + stored + " are stored: the")
            + " acquisition was stopped, or a file is incomplete. Save the part that you need from Fiji.");
  }

  private static List<Dimension> outer(Element pixels, int samples) {
    String order = pixels.getAttribute("DimensionOrder");
    if (!order.matches("XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)")) {
      throw new FilterException("The OME-XML's DimensionOrder \"" + order + "\" is unknown.");
    }
    List<Dimension> outer = new ArrayList<>();
    for (char axis : order.substring(2).toCharArray()) {
      outer.add(
          0, new Dimension(axis, Math.max(1, size(pixels, axis) / (axis == 'C' ? samples : 1))));
    }
    return outer;
  }

  /** In the order of the axes. Planes without a page of their own are missing from the list. */
  private List<Page> placed(List<Element> runs, List<Dimension> outer) throws IOException {
    Map<Path, List<Run>> byFile = new LinkedHashMap<>();
    for (Element run : runs) {
      double rank = 0;
      for (Dimension axis : outer) {
        double place = number(run, "First" + axis.letter(), 0);
        rank = place >= 0 && place < axis.length() ? rank * axis.length() + place : Double.NaN;
      }
      if (!Double.isNaN(rank)) {
        byFile
            .computeIfAbsent(set.fileOf(run), unused -> new ArrayList<>())
            .add(new Run(run, (int) rank, (int) number(run, "IFD", 0)));
      }
    }
    Map<Long, Page> pages = new TreeMap<>();
    for (Map.Entry<Path, List<Run>> ofFile : byFile.entrySet()) {
      TiffFile file = file(ofFile.getKey());
      for (Run run : ofFile.getValue()) {
        // The count was called NumPlanes before 2010.
        double implied =
            number(
                run.element(),
                "NumPlanes",
                run.element().hasAttribute("IFD") ? 1 : file.directories());
        double count =
            Math.min(
                number(run.element(), "PlaneCount", implied),
                Dimension.product(outer) - run.rank());
        for (int i = 0;
            i < count && run.directory() >= 0 && i < file.directories() - run.directory();
            i++) {
          pages.put((long) run.rank() + i, file.page(run.directory() + i));
        }
      }
    }
    return pages.values().stream().distinct().toList();
  }

  private static int size(Element pixels, char axis) {
    return FileLimits.side((long) number(pixels, "Size" + axis, 0), "Size" + axis);
  }

  /** The standard tags count only where the XML has no pixel size. */
  private static Calibration scale(Element pixels, TiffFile file, Remarks remarks) {
    boolean stated = Scale.isStep(number(pixels, OmeXml.stepName(Axis.X), 0));
    Calibration scale = stated ? new Calibration() : PixelSize.of(file, remarks);
    boolean fromTags = PixelSize.isKnown(scale);
    for (Axis axis : OmeXml.MEASURED) {
      double step = number(pixels, OmeXml.stepName(axis), 0);
      String unit = pixels.getAttribute(OmeXml.stepName(axis) + "Unit");
      if (step > 0) {
        Scale.set(scale, axis, step, unit.isEmpty() ? axis == Axis.T ? "s" : "um" : unit);
      } else if (axis != Axis.T && !fromTags) {
        Scale.leaveOpen(scale, axis);
      }
    }
    return scale;
  }

  private static List<Channel> looks(Element pixels) {
    List<Channel> looks = new ArrayList<>();
    for (Element channel : children(pixels, "Channel")) {
      int colour = (int) (long) number(channel, "Color", -1) >>> 8;
      looks.add(Channel.of(channel.getAttribute("Name"), colour));
    }
    return looks;
  }
}
