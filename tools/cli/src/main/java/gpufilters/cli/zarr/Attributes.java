package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Scale;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Axis;
import gpufilters.image.Region;
import gpufilters.image.Unit;
import ij.measure.Calibration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Translates between OME-Zarr's metadata and what the other formats know. */
final class Attributes {
  private static final int CHUNK_SIDE = 256;
  private static final int CHUNK_SLICES = 16;
  private static final int FLAT_CHUNK_SIDE = 1024;

  private Attributes() {}

  static ImageInfo describe(Multiscale image, int level) {
    ZarrArray array = image.array(level);
    Calibration calibration = new Calibration();
    List<Axis> axes = image.axes().list();
    List<Axis> unmeasured = new ArrayList<>();
    for (Axis axis : axes) {
      String unit = image.entry().path("axes").path(axes.indexOf(axis)).path("unit").asText();
      double step = step(image, axis);
      if (axis != Axis.C
          && (!unit.isEmpty() || (step != 1 && axis != Axis.T))
          && image.hasScale(axis)) {
        Scale.set(calibration, axis, step, unit);
      } else if (axis != Axis.C && axis != Axis.T) {
        unmeasured.add(axis);
      }
    }
    if (calibration.scaled()) {
      unmeasured.forEach(axis -> Scale.set(calibration, axis, 1, Scale.NONE));
    }
    calibration.xOrigin = origin(image, Axis.X);
    calibration.yOrigin = origin(image, Axis.Y);
    calibration.zOrigin = origin(image, Axis.Z);
    List<Channel> channels = new ArrayList<>();
    for (JsonNode channel : image.ome().path("omero").path("channels")) {
      String colour = channel.path("color").asText().replace("#", "");
      channels.add(
          new Channel(
              channel.path("label").asText(""),
              colour.matches("\\p{XDigit}{6}") ? Integer.parseInt(colour, 16) : Channel.WHITE,
              channel.at("/window/start").asDouble(Double.NaN) + levelOfZero(array.signed()),
              channel.at("/window/end").asDouble(Double.NaN) + levelOfZero(array.signed())));
    }
    return new ImageInfo(array.shape(), array.type(), array.signed(), false, calibration, channels);
  }

  private static int levelOfZero(boolean signed) {
    return signed ? -Short.MIN_VALUE : 0;
  }

  private static double step(Multiscale image, Axis axis) {
    double step = image.transform(0, "scale", axis) * image.transform(-1, "scale", axis);
    return step > 0 ? step : 1;
  }

  /** ImageJ's origin is the pixel whose coordinate is 0. */
  private static double origin(Multiscale image, Axis axis) {
    double first =
        image.transform(0, "translation", axis) * image.transform(-1, "scale", axis)
            + image.transform(-1, "translation", axis);
    return first == 0 ? 0 : -first / step(image, axis);
  }

  /** OME-Zarr 0.4 with one level, for an image that comes from another format. */
  static Multiscale create(ImageInfo info) {
    Axes axes =
        new Axes(
            Axis.SLOWEST_FIRST.stream()
                .filter(axis -> info.size(axis) > 1 || axis == Axis.Y || axis == Axis.X)
                .toList());
    ObjectNode attributes = Json.object();
    ObjectNode entry = attributes.putArray("multiscales").addObject().put("version", "0.4");
    ArrayNode names = entry.putArray("axes");
    ObjectNode level = entry.putArray("datasets").addObject().put("path", "0");
    ArrayNode steps = level.putArray("coordinateTransformations");
    ArrayNode scale = steps.addObject().put("type", "scale").putArray("scale");
    ArrayNode translation = steps.addObject().put("type", "translation").putArray("translation");
    Calibration calibration = info.calibration();
    double[] origins = {calibration.xOrigin, calibration.yOrigin, calibration.zOrigin, 0, 0};
    for (Axis axis : axes.list()) {
      ObjectNode name = names.addObject().put("name", axis.name().toLowerCase(Locale.ROOT));
      name.put("type", axis == Axis.T ? "time" : axis == Axis.C ? "channel" : "space");
      Scale.unitName(info, axis)
          .ifPresent(unit -> name.put("unit", Unit.named(unit).map(Unit::zarr).orElse(unit)));
      double step = Scale.isStep(info.step(axis)) ? info.step(axis) : 1;
      double origin = origins[axis.ordinal()];
      scale.add(step);
      translation.add(Double.isFinite(origin) ? (0 - origin) * step : 0);
    }
    if (!info.channels().isEmpty()) {
      ArrayNode channels = attributes.putObject("omero").putArray("channels");
      info.channels().forEach(channel -> describe(channels.addObject(), channel, info));
    }
    return new Multiscale(false, attributes, List.of(ZarrArray.of(array(info, axes), axes)));
  }

  private static void describe(ObjectNode out, Channel channel, ImageInfo info) {
    out.put("label", channel.name()).put("active", true);
    out.put("color", String.format("%06X", channel.colour()));
    double top = info.type().isInteger() ? info.type().maxLevel() : 1;
    double start = channel.hasRange() ? channel.min() : 0;
    double end = channel.hasRange() ? channel.max() : top;
    int zero = levelOfZero(info.signed());
    out.putObject("window")
        .put("min", Math.min(0, start) - zero)
        .put("max", Math.max(top, end) - zero)
        .put("start", start - zero)
        .put("end", end - zero);
  }

  /** Puts the measured ranges in place of those that the channels' windows have. */
  static void show(Multiscale image, List<Channel> ranges) {
    JsonNode channels = image.ome().path("omero").path("channels");
    for (int c = 0; c < ranges.size(); c++) {
      if (channels.path(c).path("window") instanceof ObjectNode window) {
        double start = ranges.get(c).min() - levelOfZero(image.array(0).signed());
        double end = ranges.get(c).max() - levelOfZero(image.array(0).signed());
        window.put("min", Math.min(start, window.path("min").asDouble(start)));
        window.put("max", Math.max(end, window.path("max").asDouble(end)));
        window.put("start", start).put("end", end);
      }
    }
  }

  private static ObjectNode array(ImageInfo info, Axes axes) {
    ObjectNode array = Json.object().put("zarr_format", 2);
    int side = info.size(Axis.Z) < CHUNK_SLICES ? FLAT_CHUNK_SIDE : CHUNK_SIDE;
    Region chunk = Region.ofSize(side, side, side == CHUNK_SIDE ? CHUNK_SLICES : 1);
    axes.addLengths(array.putArray("shape"), info.bounds());
    axes.addLengths(array.putArray("chunks"), chunk.intersect(info.bounds()));
    array.put("dtype", ZarrArray.v2Name(StoredType.of(info)));
    array.put("fill_value", 0).put("order", "C").put("dimension_separator", "/").putNull("filters");
    array.putObject("compressor").put("id", "zstd").put("level", 1);
    return array;
  }
}
