package gpufilters.cli.tiff;

import static gpufilters.cli.tiff.OmeXml.children;
import static gpufilters.cli.tiff.OmeXml.number;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import gpufilters.image.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** The OME-XML of results. All in an original stays that still holds. */
public final class OmeWriter {
  private static final String EMPTY =
      "<OME xmlns='http://www.openmicroscopy.org/Schemas/OME/2016-06'/>";
  private static final int OPAQUE = 0xff;

  private final Element root;
  private final List<Element> originals;
  private final Set<Element> described = new HashSet<>();

  /** A directory in a file of a set. */
  record Place(String file, String id, int directory) {}

  /** The original may be empty. */
  OmeWriter(String original) {
    root = OmeXml.parse(original.isEmpty() ? EMPTY : original);
    originals = children(root, "Image");
  }

  /** The XML beside Zarr images, with the types and sizes of their results. */
  public static String updated(String original, List<ImageInfo> results) {
    OmeWriter writer = new OmeWriter(original);
    for (int i = 0; i < results.size() && results.size() == writer.originals.size(); i++) {
      setTypeAndSize(OmeXml.pixels(writer.originals.get(i)), results.get(i));
    }
    return OmeXml.text(writer.root);
  }

  /**
   * Describes the next image, and returns its Pixels, which still lack their pages.
   *
   * @param index of the original's Image, if there is an original
   */
  Element add(int index, String name, ImageInfo info) {
    Element image = originals.isEmpty() ? newImage(name) : originals.get(index);
    Element pixels = OmeXml.pixels(image);
    pixels.removeAttribute("Interleaved");
    pixels.removeAttribute("SignificantBits");
    pixels.setAttribute("DimensionOrder", "XYCZT");
    pixels.setAttribute("BigEndian", "true");
    setTypeAndSize(pixels, info);
    if (!pixels.hasAttribute(OmeXml.stepName(Axis.X))) {
      addCalibration(pixels, info);
    }
    OmeXml.remove(pixels, "TiffData", "BinData", "MetadataOnly");
    int samples = Strips.samples(info);
    int channels = info.size(Axis.C) / samples;
    if (children(pixels, "Channel").size() != channels) {
      OmeXml.remove(pixels, "Channel", "Plane");
      for (int c = 0; c < channels; c++) {
        Element channel = add(pixels, "Channel");
        channel.setAttribute("ID", "Channel:" + described.size() + ":" + c);
        describe(channel, c, info);
      }
    }
    children(pixels, "Channel")
        .forEach(channel -> channel.setAttribute("SamplesPerPixel", Integer.toString(samples)));
    described.add(image);
    return pixels;
  }

  /** Pages that follow each other in the order of channel, slice and frame. */
  static void addRun(Element pixels, int firstDirectory, int count) {
    Element run = add(pixels, "TiffData");
    run.setAttribute("IFD", Integer.toString(firstDirectory));
    run.setAttribute("PlaneCount", Integer.toString(count));
  }

  /** A place for each page, in that order. */
  static void addPlanes(Element pixels, ImageInfo info, List<Place> places) {
    Element blank = add(pixels, "TiffData");
    for (int page = 0; page < places.size(); page++) {
      Element run = (Element) pixels.insertBefore(blank.cloneNode(false), blank);
      Region start = Strips.startOf(info, page);
      run.setAttribute("FirstC", Integer.toString(start.start(Axis.C) / Strips.samples(info)));
      run.setAttribute("FirstZ", Integer.toString(start.start(Axis.Z)));
      run.setAttribute("FirstT", Integer.toString(start.start(Axis.T)));
      run.setAttribute("IFD", Integer.toString(places.get(page).directory()));
      run.setAttribute("PlaneCount", "1");
      Element id = add(run, "UUID");
      id.setAttribute("FileName", places.get(page).file());
      id.setTextContent(places.get(page).id());
    }
    pixels.removeChild(blank);
  }

  /** The XML of a file that leaves the description to another. */
  String pointer(String ownId, String holder, String holderId) {
    Element own = (Element) root.cloneNode(false);
    own.setAttribute("UUID", ownId);
    Element pointer = add(own, "BinaryOnly");
    pointer.setAttribute("MetadataFile", holder);
    pointer.setAttribute("UUID", holderId);
    return OmeXml.text(own);
  }

  private Element newImage(String name) {
    Element image = add(root, "Image");
    image.setAttribute("ID", "Image:" + described.size());
    if (!name.isEmpty()) {
      image.setAttribute("Name", name);
    }
    add(image, "Pixels").setAttribute("ID", "Pixels:" + described.size());
    return image;
  }

  private static void setTypeAndSize(Element pixels, ImageInfo info) {
    String type = info.type() == PixelType.FLOAT32 ? "float" : StoredType.of(info).label();
    if (!type.equals(pixels.getAttribute("Type"))) {
      pixels.removeAttribute("SignificantBits");
    }
    pixels.setAttribute("Type", type);
    if (number(pixels, "SizeZ", 1) != info.size(Axis.Z)
        || number(pixels, "SizeT", 1) != info.size(Axis.T)) {
      // A projection has none of the planes whose times and positions these give.
      OmeXml.remove(pixels, "Plane");
    }
    for (Axis axis : Axis.SLOWEST_FIRST) {
      pixels.setAttribute("Size" + axis, Integer.toString(info.size(axis)));
    }
  }

  /** Without the images that were not added, and what points to them. The UUID may be empty. */
  String text(String infoLine, String id) {
    Set<String> gone = new HashSet<>();
    for (Element image : children(root, "Image")) {
      if (!described.contains(image)) {
        gone.add(image.getAttribute("ID"));
        root.removeChild(image);
      }
    }
    NodeList pointers = root.getElementsByTagNameNS("*", "ImageRef");
    for (int i = pointers.getLength() - 1; i >= 0 && !gone.isEmpty(); i--) {
      Element pointer = (Element) pointers.item(i);
      if (gone.contains(pointer.getAttribute("ID"))) {
        pointer.getParentNode().removeChild(pointer);
      }
    }
    root.removeAttribute("UUID");
    if (!id.isEmpty()) {
      root.setAttribute("UUID", id);
    }
    root.setAttribute("Creator", infoLine);
    return OmeXml.text(root);
  }

  /** The schema has lengths for space and times for time. Any other step is kept in words. */
  private void addCalibration(Element pixels, ImageInfo info) {
    StringJoiner others = new StringJoiner("\n");
    for (Axis axis : OmeXml.MEASURED) {
      // ImageJ gives a single plane a depth of one unit, which nobody has measured.
      boolean implied = axis == Axis.Z && info.size(axis) == 1 && info.step(axis) == 1;
      Optional<String> name = Scale.unitName(info, axis).filter(unused -> !implied);
      Optional<Unit> unit = name.flatMap(Unit::named);
      if (unit.isPresent() && unit.get().isLength() == (axis != Axis.T)) {
        pixels.setAttribute(OmeXml.stepName(axis), Double.toString(info.step(axis)));
        pixels.setAttribute(OmeXml.stepName(axis) + "Unit", unit.get().ome());
      } else if (name.isPresent()) {
        others.add("Step in " + axis + ": " + info.step(axis) + " " + name.get());
      }
    }
    if (others.length() > 0 && originals.isEmpty()) {
      Element description =
          pixels.getOwnerDocument().createElementNS(pixels.getNamespaceURI(), "Description");
      description.setTextContent(others.toString());
      pixels.getParentNode().insertBefore(description, pixels);
    }
  }

  private static void describe(Element channel, int index, ImageInfo info) {

    if (!info.rgb() && !info.channels().isEmpty()) {
      Channel look = info.channels().get(index);
      channel.setAttribute("Color", Integer.toString((look.colour() << 8) | OPAQUE));
      if (!look.name().isEmpty()) {
        channel.setAttribute("Name", look.name());
      }
    }
  }

  /** The schema wants Channel and TiffData elements before those for planes. */
  private static Element add(Element parent, String name) {
    String prefix = parent.getPrefix() == null ? "" : parent.getPrefix() + ":";
    Element added =
        parent.getOwnerDocument().createElementNS(parent.getNamespaceURI(), prefix + name);
    parent.insertBefore(added, children(parent, "Plane").stream().findFirst().orElse(null));
    return added;
  }
}
