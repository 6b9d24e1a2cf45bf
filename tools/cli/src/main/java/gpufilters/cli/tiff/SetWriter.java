package gpufilters.cli.tiff;

import gpufilters.FilterException;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.IntFunction;
import net.algart.matrices.tiff.tags.Tags;

/**
 * Writes the results of an OME-TIFF set as a set again. Each plane goes into a file with the name
 * of the one that it came from, and the XML stands where it stood.
 */
public final class SetWriter implements Destination {
  private final Path folder;
  private final List<Path> originals;
  private final boolean compress;
  private final Map<Path, OutputFile> files = new HashMap<>();
  private final Map<Path, String> ids = new HashMap<>();
  private OmeWriter xml;
  private Output last;

  /** Makes the folder. The originals are those of {@link OmeSet#filesOf}. */
  public SetWriter(Path folder, List<Path> originals, boolean compress) throws IOException {
    this.folder = Files.createDirectory(folder);
    this.originals = originals;
    this.compress = compress;
    for (Path original : originals) {
      Path name = original.getFileName();
      ids.put(name, newId());
      if (!OmeSet.isPlainXml(name)) {
        files.put(name, new OutputFile(folder.resolve(name), false));
      }
    }
  }

  private static String newId() {
    return "urn:uuid:" + UUID.randomUUID();
  }

  @Override
  public void add(Output output, String name) {
    ImageInfo info = output.info();
    TiffImage input = (TiffImage) output.input();
    Annotations annotations = input.annotations();
    last = output;
    xml = xml == null ? new OmeWriter(annotations.omeXml()) : xml;
    IntFunction<Path> names = page -> input.fileOf(Strips.startOf(info, page)).getFileName();
    Strips strips = Strips.of(info, page -> files.get(names.apply(page)), compress, folder);
    PageTags tags = new PageTags(info, annotations, strips, true);
    int directoryBytes = tags.directory(0, false).size();
    List<OmeWriter.Place> places = new ArrayList<>();
    for (int page = 0; page < Strips.pages(info); page++) {
      Path file = names.apply(page);
      places.add(
          new OmeWriter.Place(
              file.toString(), ids.get(file), files.get(file).list(tags, page, directoryBytes)));
    }
    OmeWriter.addPlanes(xml.add(annotations.omeIndex(), name, info), info, places);
    strips.write(output);
  }

  @Override
  public void finish() throws IOException {
    List<Path> holders = new ArrayList<>();
    for (Path original : originals) {
      if (OmeSet.holdsXml(original)) {
        holders.add(original.getFileName());
      }
    }
    Set<Path> holding = Set.copyOf(holders);
    String anyId = newId();
    String whole = xml.text(last.infoLine().get(), anyId);
    for (Path original : originals) {
      Path name = original.getFileName();
      String text =
          holding.contains(name)
              ? whole.replace(anyId, ids.get(name))
              : xml.pointer(ids.get(name), holders.get(0).toString(), ids.get(holders.get(0)));
      if (!files.containsKey(name)) {
        Files.writeString(folder.resolve(name), text);
      } else if (files.get(name).isEmpty()) {
        throw new FilterException(
            name + " holds no plane of its set. Name one output that ends in .ome.tif.");
      } else {
        files
            .get(name)
            .finish(first -> first.text(Tags.IMAGE_DESCRIPTION, text), TiffWriter.CLASSIC_LIMIT);
      }
    }
  }
}
