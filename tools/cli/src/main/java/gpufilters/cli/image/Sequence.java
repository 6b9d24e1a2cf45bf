package gpufilters.cli.image;

import gpufilters.FilterException;
import gpufilters.image.Axis;
import gpufilters.image.Block;
import gpufilters.image.Region;
import ij.measure.Calibration;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Numbered files as one stack. Each is open only while it is read: there may be very many. */
public final class Sequence extends ImageFile {
  /** So many are read each time that a file is opened. */
  private static final long CHUNK_PIXELS = 1 << 19;

  private final List<Path> files;
  private final Axis axis;
  private final Opener opener;
  private final ImageFile first;

  /** Reads a file's header. */
  public interface Opener {
    ImageFile open(Path file) throws IOException;
  }

  private Sequence(List<Path> files, Axis axis, Opener opener, ImageFile first, Remarks remarks) {
    super(stacked(first.info(), axis, files.size()), chunkOf(first), remarks);
    this.files = files;
    this.axis = axis;
    this.opener = opener;
    this.first = first;
  }

  /** Checks the header of every file. */
  public static Sequence open(List<Path> unordered, Axis axis, Opener opener) throws IOException {
    List<Path> files = Numbering.inOrder(unordered);
    Remarks remarks = new Remarks();
    ImageFile first = null;
    for (Path file : files) {
      try (ImageFile image = opener.open(file)) {
        first = first == null ? image : first;
        check(image, first, axis);
        remarks.addAll(image.remarks());
        if (!Arrays.equals(image.voxelSize(Axis.Z), first.voxelSize(Axis.Z))) {
          remarks.add("The files differ in their pixel size. The stack has that of the first.");
        }
      } catch (FilterException e) {
        throw about(file, e);
      }
    }
    return new Sequence(files, axis, opener, first, remarks);
  }

  private static void check(ImageFile image, ImageFile first, Axis axis) {
    if (image.bounds().size(axis) > 1) {
      throw new FilterException(
          ("This has " + image.bounds().size(axis) + (axis == Axis.Z ? " slices" : " frames"))
              + ", but each file of this sequence must have one.");
    }
    if (!size(image).equals(size(first))) {
      throw new FilterException(
          ("Its size or type, " + size(image) + ", differs from the first file's, " + size(first))
              + ". Pick the files of one sequence with --glob.");
    }
    Calibration own = image.calibration();
    if (own.getFunction() != first.calibration().getFunction()
        || !Arrays.equals(own.getCoefficients(), first.calibration().getCoefficients())) {
      throw new FilterException(
          "Its calibration of values differs from the first file's. Convert the files to 32-bit.");
    }
  }

  private static String size(ImageFile image) {
    return image.info().sizes() + ", " + StoredType.of(image.info()).label();
  }

  private static FilterException about(Path file, FilterException failure) {
    return new FilterException(file.getFileName() + ": " + failure.getMessage(), failure);
  }

  private static ImageInfo stacked(ImageInfo plane, Axis axis, int count) {
    Region bounds = plane.bounds().withSize(axis, FileLimits.side(count, "the number of files"));
    Calibration scale = plane.calibration().copy();
    if (axis == Axis.Z && scale.pixelDepth == 1) {
      Scale.leaveOpen(scale, Axis.Z);
    }
    return new ImageInfo(
        bounds, plane.type(), plane.signed(), plane.rgb(), scale, plane.channels());
  }

  private static Region chunkOf(ImageFile first) {
    Grid chunks = new Grid(first.bounds(), first.chunk());
    return chunks.joined(Axis.Y, unused -> 0, CHUNK_PIXELS).cell().intersect(first.bounds());
  }

  @Override
  public StoredType storedType() {
    return first.storedType();
  }

  @Override
  public Optional<Palette> palette() {
    return first.palette();
  }

  @Override
  protected ByteBuffer decode(Region chunk) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) chunkBytes());
    Block target = new Block(chunk.with(axis, 0, 1), type().view(bytes));
    Path file = files.get(chunk.start(axis));
    try (ImageFile image = opener.open(file)) {
      check(image, first, axis);
      image.decodeInto(target);
    } catch (FilterException e) {
      throw about(file, e);
    }
    return bytes;
  }
}
