package gpufilters.cli.zarr;

import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.Destination;
import gpufilters.cli.image.ImageInfo;
import gpufilters.cli.image.Json;
import gpufilters.cli.image.Output;
import gpufilters.cli.tiff.OmeWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes OME-Zarr images and the groups around them. A store passes on its own. Several images from
 * another format get bioformats2raw's layout.
 */
public final class StoreWriter implements Destination {
  private static final int LAYOUT_VERSION = 3;

  private final Path root;
  private final Optional<Store> source;
  private final List<String> members;
  private final Set<Path> groups = new LinkedHashSet<>();
  private final List<ImageInfo> results = new ArrayList<>();

  private final Writing writing;

  /** Has one image made and stored, in this process or on a cluster. */
  public interface Writing {
    Writing HERE = (folder, output) -> new ZarrWriter(folder, output).write();

    void write(Path folder, Output output) throws IOException;
  }

  public StoreWriter(Path root, Acquisition input, Writing writing) {
    this.writing = writing;
    this.root = root;
    source = input instanceof Store store ? Optional.of(store) : Optional.empty();
    List<String> numbers = IntStream.range(0, input.size()).mapToObj(Integer::toString).toList();
    members = source.map(Store::names).orElse(numbers.size() == 1 ? List.of("") : numbers);
  }

  @Override
  public void add(Output output, String name) throws IOException {
    Path place = root.resolve(members.get(results.size()));
    results.add(output.info());
    // One by one: a draft that has been discarded must not come back.
    Path folder = root;
    while (!folder.equals(place)) {
      if (groups.add(folder)) {
        Files.createDirectory(folder);
      }
      folder = folder.resolve(place.getName(folder.getNameCount()));
    }
    writing.write(place, output);
  }

  @Override
  public void finish() throws IOException {
    if (groups.isEmpty()) {
      return;
    }
    if (source.isEmpty()) {
      new Group(false, Json.object().put(Store.LAYOUT, LAYOUT_VERSION)).write(root);
      return;
    }
    Path from = source.get().root();
    Path xml = from.resolve(Store.OME_GROUP).resolve(Store.OME_XML);
    if (Files.isDirectory(xml.getParent())) {
      groups.add(Files.createDirectories(root.resolve(Store.OME_GROUP)));
    }
    if (Files.isRegularFile(xml)) {
      String original = new String(Files.readAllBytes(xml), StandardCharsets.UTF_8);
      Files.writeString(root.resolve(from.relativize(xml)), OmeWriter.updated(original, results));
    }
    boolean v3 = Group.read(from).v3();
    for (Path folder : groups) {
      new Group(v3, Group.read(from.resolve(root.relativize(folder))).attributes()).write(folder);
    }
  }
}
