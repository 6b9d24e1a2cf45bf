package gpufilters.options;

import gpufilters.FilterException;
import gpufilters.filter.Mask;
import gpufilters.image.Axis;
import gpufilters.image.PixelType;
import gpufilters.image.Region;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Checked options with their masks read in: all that is known before an image is. */
public final class Recipe {
  /** The Info line names a larger typed mask by its size. */
  private static final int LARGEST_LISTED_MASK = 10_000;

  private final Options typed;
  private final Options selfContained;
  private final boolean is3D;

  private Recipe(Options typed, Options selfContained) {
    this.typed = typed;
    this.selfContained = selfContained;
    is3D = selfContained.spansPlanes();
  }

  /** For use outside ImageJ, where there is no {@code mask_image}. */
  public static Recipe of(Options options) {
    return of(
        options,
        title -> {
          throw new FilterException("mask_image names an image open in ImageJ. Use mask_file.");
        });
  }

  /** The function gives the weights of the open image with a title. */
  @SuppressWarnings("ReferenceEquality") // Equality would write out a large mask as text.
  public static Recipe of(Options options, Function<String, Mask> openImages) {
    Options inlined = mapSteps(options.check(), step -> withMaskRead(step, openImages));
    return new Recipe(options, inlined == options ? options : inlined.check());
  }

  /** The path that a key holds. */
  public static Path path(Options options, Parameter key) {
    String text = options.text(key.key());
    try {
      return Paths.get(text);
    } catch (InvalidPathException e) {
      throw new FilterException(
          key + " is no valid path here: " + Words.quote(text) + " (" + e.getReason() + ").", e);
    }
  }

  /** Changes the single filter, or each step as it was typed. */
  @SuppressWarnings("ReferenceEquality") // Equality would write out a large mask as text.
  private static Options mapSteps(Options options, Function<Options, Options> change) {
    if (options.kind() != FilterKind.CHAIN) {
      return change.apply(options);
    }
    List<Options> steps = new ArrayList<>();
    boolean changed = false;
    for (Options step : ((Chain) options.value(Keys.STEPS)).steps()) {
      Options mapped = Chain.inStep(steps.size(), () -> change.apply(step));
      changed |= mapped != step;
      steps.add(mapped);
    }
    return changed ? options.put(Keys.STEPS, new Chain(steps)) : options;
  }

  private static Options withMaskRead(Options step, Function<String, Mask> openImages) {
    if (step.has(Keys.MASK_FILE)) {
      Mask mask = MaskFiles.read(path(step, Keys.MASK_FILE));
      return step.put(Keys.MASK_FILE, null).put(Keys.MASK, mask);
    }
    if (step.has(Keys.MASK_IMAGE)) {
      Mask mask = openImages.apply((String) step.value(Keys.MASK_IMAGE));
      return step.put(Keys.MASK_IMAGE, null).put(Keys.MASK, mask);
    }
    return step;
  }

  /** The options with the weights of every mask file and mask image written out. */
  public Options selfContained() {
    return selfContained;
  }

  /** Whether a plane's result depends on other planes. */
  public boolean is3D() {
    return is3D;
  }

  /** Groups an image's planes into volumes. Each colour of an RGB image counts as a channel. */
  public VolumeLayout layout(int channels, int slices, int frames) {
    if (!is3D) {
      return VolumeLayout.flat(channels * slices * frames);
    }
    Object along = typed.value(Keys.ALONG);
    boolean alongTime = along == null ? slices == 1 && frames > 1 : along.equals("t");
    if (alongTime ? frames == 1 && slices > 1 : slices == 1 && frames > 1) {
      throw new FilterException(
          (alongTime
                  ? "along=t, but the image has one frame and " + slices + " slices. Use along=z"
                  : "along=z, but the image has one slice and " + frames + " frames. Use along=t")
              + ", or correct its dimensions (in ImageJ: Image > Properties).");
    }
    return new VolumeLayout(channels, slices, frames, alongTime);
  }

  /**
   * Works out the operation for volumes of one size.
   *
   * @param rgb whether the volumes are the colours of an RGB image
   * @param voxelSize on x, y and the volume's third axis, or null if the image is not calibrated
   */
  public Lowered lower(Region bounds, PixelType type, boolean rgb, double[] voxelSize) {
    return new Lowered(this, bounds, type, rgb, voxelSize);
  }

  /** The command and its options on one line. */
  String summary() {
    String options = mapSteps(typed, Recipe::abridged).toText();
    String label = typed.kind().menuLabel();
    return options.isEmpty() ? label : label + " " + options.replace('\n', ' ').replace('\r', ' ');
  }

  private static Options abridged(Options step) {
    Mask mask = (Mask) step.value(Keys.MASK);
    if (mask == null || mask.count() <= LARGEST_LISTED_MASK) {
      return step;
    }
    String size = mask.size(Axis.X) + " x " + mask.size(Axis.Y) + " x " + mask.size(Axis.Z);
    return step.put(Keys.MASK, size + " weights, not listed");
  }
}
