package gpufilters.cli.zarr;

import gpufilters.FilterException;
import gpufilters.cli.image.FileLimits;
import gpufilters.cli.image.ImageFile;
import gpufilters.cli.image.StoredPixels;
import gpufilters.cli.image.StoredType;
import gpufilters.image.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** One level of an OME-Zarr image. */
public final class ZarrImage extends ImageFile {
  private static final int INDEX_CACHE_BYTES = 8 << 20;

  private final Multiscale multiscale;
  private final Path root;
  private final Path folder;
  private final ZarrArray array;
  private final Map<Path, ShardIndex> indices = new ConcurrentHashMap<>();

  /** The level of full resolution. */
  public ZarrImage(Path root) throws IOException {
    this(root, Multiscale.read(root), 0);
  }

  ZarrImage(Path root, Multiscale multiscale, int level) {
    super(Attributes.describe(multiscale, level), multiscale.array(level).chunk());
    this.multiscale = multiscale;
    folder = root.resolve(multiscale.path(level));
    array = multiscale.array(level);
    this.root = root;
    remarks().addConversion(array.stored());
    if (multiscale.isEarly() && level == 0 && liesUnderOmeXml(root)) {
      remarks().addUnreadScale(Store.OME_XML);
    }
  }

  private static boolean liesUnderOmeXml(Path image) {
    return Stream.iterate(image.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent)
        .takeWhile(StoreFiles::isZarr)
        .flatMap(
            group ->
                Stream.of(
                    group.resolve(Store.OME_GROUP).resolve(Store.OME_XML),
                    group.resolveSibling(Store.OME_XML)))
        .anyMatch(Files::isRegularFile);
  }

  /** The image's group. */
  public Path root() {
    return root;
  }

  @Override
  public StoredType storedType() {
    return array.stored();
  }

  Multiscale multiscale() {
    return multiscale;
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    Path path = folder.resolve(array.key(chunk));
    try (FileChannel file = FileChannel.open(path)) {
      return decode(path, file, chunk);
    } catch (NoSuchFileException e) {
      checkNeverWritten(path, array.key(chunk));
      return array.emptyChunk();
    }
  }

  /** A chunk that was never written is empty. One that is merely out of reach is not. */
  private void checkNeverWritten(Path path, String key) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(folder.toString());
    }
    for (Path part = path; !part.equals(folder) && !Files.exists(part); part = part.getParent()) {
      if (Files.isSymbolicLink(part)) {
        throw new FilterException(
            part + " is a link to pixels that are not there. Fetch them, or mend the link.");
      }
    }
    String otherKey = key.contains("/") ? key.replace('/', '.') : key.replace('.', '/');
    if (Files.isRegularFile(folder.resolve(otherKey)) && !otherKey.equals(key)) {
      throw new FilterException(
          "The metadata names a chunk "
              + key
              + ", but it is stored as "
              + otherKey
              + ". Correct the separator in the metadata of "
              + folder
              + ".");
    }
  }

  private ByteBuffer decode(Path path, FileChannel file, Region chunk) {
    try {
      long offset = 0;
      long length = file.size();
      if (array.sharding() != null) {
        ShardIndex index = index(path, file);
        if (!index.has(chunk)) {
          return array.emptyChunk();
        }
        offset = index.offset(chunk);
        length = index.length(chunk);
      }
      boolean inside = offset >= 0 && length >= 0 && length <= file.size() - offset;
      if (!inside || length > FileLimits.storedBytes(array.chunkBytes())) {
        throw new IOException("a chunk cannot be " + length + " bytes long");
      }
      byte[] data = StoredPixels.read(file, offset, (int) length);
      return array.stored().converted(array.codecs().decode(data, array.chunkBytes()));
    } catch (IOException e) {
      throw new FilterException("The file " + path + " is damaged: " + e.getMessage() + ".", e);
    }
  }

  private ShardIndex index(Path path, FileChannel file) throws IOException {
    ShardIndex index = indices.get(path);
    if (index == null) {
      index = ShardIndex.read(array.sharding(), file);
      if (indices.size() >= Math.min(1024, INDEX_CACHE_BYTES / array.sharding().bytes())) {
        indices.clear();
      }
      indices.put(path, index);
    }
    return index;
  }
}
