package gpufilters.cli.zarr;

import com.fasterxml.jackson.databind.JsonNode;
import gpufilters.FilterException;
import gpufilters.cli.image.Acquisition;
import gpufilters.cli.image.ImageFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** An OME-Zarr store: one image, or the images of a plate, a well or bioformats2raw's layout. */
public final class Store implements Acquisition {
  static final String LAYOUT = "bioformats2raw.layout";
  static final String OME_GROUP = "OME";
  static final String OME_XML = "METADATA.ome.xml";

  private final Path root;

  /** The images' paths in the store. An empty one is the store itself. */
  private final List<String> members;

  private Store(Path root, List<String> members) {
    this.root = root;
    this.members = members;
  }

  public static Store read(Path root) throws IOException {
    JsonNode ome = Group.read(root).ome();
    List<String> members = new ArrayList<>();
    if (ome.has("plate")) {
      for (String well : paths(ome.at("/plate/wells"))) {
        paths(Group.read(present(root, well)).ome().at("/well/images"))
            .forEach(field -> members.add(well + "/" + field));
      }
    } else if (ome.has("well")) {
      members.addAll(paths(ome.at("/well/images")));
    } else if (ome.has(LAYOUT) && !ome.has("multiscales")) {
      members.addAll(series(root));
    } else {
      return new Store(root, List.of(""));
    }
    if (members.isEmpty() || members.stream().distinct().count() < members.size()) {
      throw new FilterException(
          "This plate, well or set of series lists no image, or one twice. Name one image in it, such as A/1/0.");
    }
    for (String member : members) {
      present(root, member);
    }
    return new Store(root, members);
  }

  private static List<String> paths(JsonNode list) {
    List<String> paths = new ArrayList<>();
    list.forEach(
        entry ->
            paths.add(
                Group.inside(entry.isTextual() ? entry.asText() : entry.path("path").asText())));
    return paths;
  }

  private static Path present(Path root, String path) {
    if (!StoreFiles.isZarr(root.resolve(path))) {
      throw new FilterException(
          "The metadata lists "
              + path
              + ", which is missing. Copy the whole store, or name one image in it.");
    }
    return root.resolve(path);
  }

  /** Unless they are listed, they are numbered from 0. */
  private static List<String> series(Path root) throws IOException {
    List<String> listed = paths(Group.read(root.resolve(OME_GROUP)).ome().path("series"));
    if (!listed.isEmpty()) {
      return listed;
    }
    return StoreFiles.list(root).stream()
        .filter(StoreFiles::isZarr)
        .map(group -> group.getFileName().toString())
        .filter(name -> name.matches("\\d{1,9}"))
        .sorted(Comparator.comparingInt(Integer::parseInt))
        .toList();
  }

  Path root() {
    return root;
  }

  boolean isOneImage() {
    return members.get(0).isEmpty();
  }

  List<Path> images() {
    return members.stream().map(root::resolve).toList();
  }

  @Override
  public List<String> names() {
    return members;
  }

  @Override
  public ImageFile open(int index) throws IOException {
    return new ZarrImage(root.resolve(members.get(index)));
  }
}
