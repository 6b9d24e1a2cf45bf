package gpufilters.cli.tiff;

import static gpufilters.cli.tiff.OmeXml.children;
import static gpufilters.cli.tiff.OmeXml.number;

import gpufilters.FilterException;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Scale;
import gpufilters.image.Axis;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.w3c.dom.Element;

/** The axes, scale and channels of an OME-TIFF file. */
final class OmeDescription {
  private static final String EMPTY =
      "<OME xmlns='http://www.openmicroscopy.org/Schemas/OME/2016-06'><Image ID='Image:0'>"
          + "<Pixels ID='Pixels:0'/></Image></OME>";
  private static final List<Axis> MEASURED = List.of(Axis.X, Axis.Y, Axis.Z, Axis.T);
  private static final int OPAQUE = 0xff;

  private OmeDescription() {}

  static Stacking read(String xml, Pages pages) {
    Element pixels = OmeXml.pixels(OmeXml.parse(xml));
    PageLayout layout = pages.layout();
    if (size(pixels, "X") != layout.width() || size(pixels, "Y") != layout.height()) {
      throw new FilterException("The OME-XML and the TIFF pages differ in their size.");
    }
    List<Element> runs = children(pixels, "TiffData");
    long files =
        runs.stream()
            .flatMap(run -> children(run, "UUID").stream())
            .map(Element::getTextContent)
            .distinct()
            .count();
    if (files > 1) {
      throw OmeXml.oneOfSeveral();
    }
    int channels = Math.max(1, size(pixels, "C") / layout.samples());
    int slices = size(pixels, "Z");
    int frames = size(pixels, "T");
    Stacking.checkPlanes((double) channels * slices * frames, pages.count());
    String order = pixels.getAttribute("DimensionOrder");
    if (!order.matches("XY(CZT|CTZ|ZCT|ZTC|TCZ|TZC)")) {
      throw new FilterException("The OME-XML's DimensionOrder \"" + order + "\" is unknown.");
    }
    IntUnaryOperator rank = Stacking.inOrder(order.substring(2), channels, slices, frames);
    int[] pageOfRank = new int[pages.count()];
    Arrays.setAll(pageOfRank, i -> runs.isEmpty() ? i : -1);
    for (Element run : runs) {
      double plane =
          (number(run, "FirstT", 0) * slices + number(run, "FirstZ", 0)) * channels
              + number(run, "FirstC", 0);
      int first = rank.applyAsInt((int) Math.max(0, plane));
      double count = number(run, "PlaneCount", run.hasAttribute("IFD") ? 1 : pages.count());
      int page = (int) number(run, "IFD", 0);
      for (int i = 0; i < count && first + i < pageOfRank.length; i++) {
        pageOfRank[first + i] = page + i;
      }
    }
    IntStream placed = Arrays.stream(pageOfRank).filter(page -> page >= 0 && page < pages.count());
    Stacking.checkPlanes(pages.count(), (int) placed.distinct().count());
    return new Stacking(
        channels,
        slices,
        frames,
        plane -> pageOfRank[rank.applyAsInt(plane)],
        calibration(pixels),
        looks(pixels));
  }

  private static int size(Element pixels, String axis) {
    return FileLimits.side((long) number(pixels, "Size" + axis, 0), "Size" + axis);
  }

  private static String stepName(Axis axis) {
    return axis == Axis.T ? "TimeIncrement" : "PhysicalSize" + axis;
  }

  private static Calibration calibration(Element pixels) {
    Calibration calibration = new Calibration();
    for (Axis axis : MEASURED) {
      double step = number(pixels, stepName(axis), 0);
      String unit = pixels.getAttribute(stepName(axis) + "Unit");
      if (step > 0) {
        Scale.set(calibration, axis, step, unit.isEmpty() ? axis == Axis.T ? "s" : "um" : unit);
      } else if (axis != Axis.T && size(pixels, axis.name()) > 1 && calibration.scaled()) {
        Scale.set(calibration, axis, 1, Scale.NONE);
      }
    }
    return calibration;
  }

  private static List<Channel> looks(Element pixels) {
    List<Channel> looks = new ArrayList<>();
    for (Element channel : children(pixels, "Channel")) {
      int colour = (int) (long) number(channel, "Color", -1) >>> 8;
      looks.add(Channel.of(channel.getAttribute("Name"), colour));
    }
    return looks;
  }

  /** Describes pages in the order of channel, slice and frame. All else in an original stays. */
  static String write(String original, ImageInfo info, String infoLine) {
    boolean fresh = !OmeXml.isOme(original);
    Element root = OmeXml.parse(fresh ? EMPTY : original);
    root.removeAttribute("UUID");
    root.setAttribute("Creator", infoLine);
    Element pixels = OmeXml.pixels(root);
    pixels.removeAttribute("Interleaved");
    pixels.removeAttribute("SignificantBits");
    pixels.setAttribute("DimensionOrder", "XYCZT");
    pixels.setAttribute("BigEndian", "true");
    pixels.setAttribute(
        "Type",
        switch (info.type()) {
          case UINT8 -> "uint8";
          case UINT16 -> info.signed() ? "int16" : "uint16";
          case FLOAT32 -> "float";
        });
    if (number(pixels, "SizeZ", 1) > info.size(Axis.Z)
        || number(pixels, "SizeT", 1) > info.size(Axis.T)) {
      // A projection has none of the planes whose times and positions these give.
      OmeXml.remove(pixels, "Plane");
    }
    for (Axis axis : Axis.SLOWEST_FIRST) {
      pixels.setAttribute("Size" + axis, Integer.toString(info.size(axis)));
    }
    if (fresh) {
      addCalibration(pixels, info);
    }
    OmeXml.remove(pixels, "TiffData", "BinData", "MetadataOnly");
    int samples = info.rgb() ? 3 : 1;
    int channels = info.size(Axis.C) / samples;
    if (children(pixels, "Channel").size() != channels) {
      OmeXml.remove(pixels, "Channel", "Plane");
      for (int c = 0; c < channels; c++) {
        describe(add(pixels, "Channel"), c, info);
      }
    }
    children(pixels, "Channel")
        .forEach(channel -> channel.setAttribute("SamplesPerPixel", Integer.toString(samples)));
    int planes = channels * info.size(Axis.Z) * info.size(Axis.T);
    Element run = add(pixels, "TiffData");
    run.setAttribute("IFD", "0");
    run.setAttribute("PlaneCount", Integer.toString(planes));
    return OmeXml.text(root);
  }

  /** The schema has lengths for space and times for time. Any other step is kept in words. */
  private static void addCalibration(Element pixels, ImageInfo info) {
    StringJoiner others = new StringJoiner("\n");
    for (Axis axis : MEASURED) {
      Optional<String> name = Scale.unitName(info, axis);
      Optional<Unit> unit = name.flatMap(Unit::named);
      if (unit.isPresent() && unit.get().isLength() == (axis != Axis.T)) {
        pixels.setAttribute(stepName(axis), Double.toString(info.step(axis)));
        pixels.setAttribute(stepName(axis) + "Unit", unit.get().ome());
      } else if (name.isPresent()) {
        others.add("Step in " + axis + ": " + info.step(axis) + " " + name.get());
      }
    }
    if (others.length() > 0) {
      Element description =
          pixels.getOwnerDocument().createElementNS(pixels.getNamespaceURI(), "Description");
      description.setTextContent(others.toString());
      pixels.getParentNode().insertBefore(description, pixels);
    }
  }

  private static void describe(Element channel, int index, ImageInfo info) {
    channel.setAttribute("ID", "Channel:0:" + index);
    if (!info.rgb() && !info.channels().isEmpty()) {
      Channel look = info.channels().get(index);
      channel.setAttribute("Color", Integer.toString((look.colour() << 8) | OPAQUE));
      if (!look.name().isEmpty()) {
        channel.setAttribute("Name", look.name());
      }
    }
  }

  /** The schema wants Channel and TiffData elements before those for planes. */
  private static Element add(Element pixels, String name) {
    String prefix = pixels.getPrefix() == null ? "" : pixels.getPrefix() + ":";
    Element added =
        pixels.getOwnerDocument().createElementNS(pixels.getNamespaceURI(), prefix + name);
    pixels.insertBefore(added, children(pixels, "Plane").stream().findFirst().orElse(null));
    return added;
  }
}
