package gpufilters.cli.tiff;

import static gpufilters.image.Luts.LEVELS;

import gpufilters.cli.image.Channel;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Palette;
import gpufilters.image.Axis;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.algart.matrices.tiff.TiffIFD;

/** ImageJ's two private tags: Info, slice labels, LUTs, display ranges, overlays and so on. */
final class ImageJTags {
  private static final int LENGTHS_TAG = 50838;
  private static final int CONTENT_TAG = 50839;
  private static final int MAGIC = kind("IJIJ");
  private static final int INFO = kind("info");
  private static final int RANGES = kind("rang");
  private static final int LUTS = kind("luts");
  private static final List<Integer> TEXTS = List.of(INFO, kind("labl"), kind("prop"));

  /** The items of each kind, big-endian. */
  private final Map<Integer, List<byte[]>> items = new LinkedHashMap<>();

  private static int kind(String name) {
    return ByteBuffer.wrap(name.getBytes(StandardCharsets.US_ASCII)).getInt();
  }

  /** Tags that make no sense are left out, as ImageJ does: they say nothing of the pixels. */
  static ImageJTags read(TiffIFD page) throws IOException {
    ImageJTags tags = new ImageJTags();
    long[] lengths = page.getLongArray(LENGTHS_TAG);
    if (lengths != null) {
      ByteBuffer bytes =
          ByteBuffer.wrap(TiffFile.bytes(page, CONTENT_TAG)).order(page.getByteOrder());
      if (!tags.parse(bytes, lengths)) {
        tags.items.clear();
      }
    }
    return tags;
  }

  private boolean parse(ByteBuffer bytes, long[] lengths) {
    if (lengths.length < 2 || lengths[0] > bytes.limit() || lengths[0] < 12) {
      return false;
    }
    bytes.position((int) lengths[0]);
    int next = 1;
    for (int at = Integer.BYTES; at + 8 <= lengths[0]; at += 8) {
      int kind = bytes.getInt(at);
      int wordBytes = TEXTS.contains(kind) ? Character.BYTES : kind == RANGES ? Double.BYTES : 1;
      for (int i = 0; i < bytes.getInt(at + Integer.BYTES); i++) {
        if (next == lengths.length || lengths[next] > bytes.remaining()) {
          return false;
        }
        byte[] item = new byte[(int) lengths[next++] / wordBytes * wordBytes];
        int swap = bytes.order() == ByteOrder.BIG_ENDIAN ? 0 : wordBytes - 1;
        for (int k = 0; k < item.length; k++) {
          item[k ^ swap] = bytes.get();
        }
        items.computeIfAbsent(kind, unused -> new ArrayList<>()).add(item);
      }
    }
    return bytes.getInt(0) == MAGIC;
  }

  /** Drops the labels and the overlay, which go by the numbers of planes. */
  void forgetPlanes() {
    items.keySet().removeAll(List.of(kind("labl"), kind("over")));
  }

  Optional<Palette> firstLut() {
    return items.getOrDefault(LUTS, List.of()).stream()
        .findFirst()
        .filter(lut -> lut.length == 3 * LEVELS)
        .map(
            lut ->
                Palette.ofTiff(IntStream.range(0, lut.length).map(i -> lut[i] & 0xff).toArray()));
  }

  /** None if the file has no LUT for each channel. */
  List<Channel> channels(int count) {
    List<byte[]> luts = items.getOrDefault(LUTS, List.of());
    if (luts.size() != count || luts.stream().anyMatch(lut -> lut.length != 3 * LEVELS)) {
      return List.of();
    }
    ByteBuffer ranges = ByteBuffer.wrap(items.getOrDefault(RANGES, List.of(new byte[0])).get(0));
    List<Channel> channels = new ArrayList<>();
    for (byte[] lut : luts) {
      int colour = 0;
      for (int primary = 1; primary <= 3; primary++) {
        colour = (colour << 8) | (lut[primary * LEVELS - 1] & 0xff);
      }
      channels.add(
          ranges.remaining() >= 2 * Double.BYTES
              ? new Channel("", colour, ranges.getDouble(), ranges.getDouble())
              : Channel.of("", colour));
    }
    return channels;
  }

  /** Adds the tags of a result, with one more line of Info. */
  void addTo(Directory directory, ImageInfo result, double[] displayRanges, String infoLine) {
    Map<Integer, List<byte[]>> kept = new LinkedHashMap<>(items);
    String info = "";
    if (items.containsKey(INFO)) {
      info = new String(items.get(INFO).get(0), StandardCharsets.UTF_16BE).stripTrailing() + "\n";
    }
    kept.put(INFO, List.of((info + infoLine).getBytes(StandardCharsets.UTF_16BE)));
    kept.remove(RANGES);
    if (kept.getOrDefault(LUTS, List.of()).size() != result.size(Axis.C)) {
      kept.remove(LUTS);
    }
    List<Channel> channels = result.channels();
    if (channels.size() > 1 && !result.rgb()) {
      kept.putIfAbsent(LUTS, channels.stream().map(ImageJTags::ramp).toList());
    }
    if (displayRanges.length > 2 && !result.rgb()) {
      ByteBuffer ranges = ByteBuffer.allocate(Double.BYTES * displayRanges.length);
      ranges.asDoubleBuffer().put(displayRanges);
      kept.put(RANGES, List.of(ranges.array()));
    }

    ByteBuffer header = ByteBuffer.allocate(Integer.BYTES + 8 * kept.size()).putInt(MAGIC);
    kept.forEach((kind, ofKind) -> header.putInt(kind).putInt(ofKind.size()));
    List<byte[]> parts = new ArrayList<>(List.of(header.array()));
    kept.values().forEach(parts::addAll);
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    parts.forEach(content::writeBytes);
    directory.longs(LENGTHS_TAG, parts.stream().mapToLong(part -> part.length).toArray());
    directory.bytes(CONTENT_TAG, content.toByteArray());
  }

  private static byte[] ramp(Channel channel) {
    byte[] lut = new byte[3 * LEVELS];
    for (int i = 0; i < lut.length; i++) {
      int brightest = (channel.colour() >> (16 - 8 * (i / LEVELS))) & 0xff;
      lut[i] = (byte) (brightest * (i % LEVELS) / (LEVELS - 1));
    }
    return lut;
  }
}
