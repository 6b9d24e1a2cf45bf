package gpufilters.options;

import static gpufilters.options.Key.Trait.DEPTH;
import static gpufilters.options.Key.Trait.LENGTH;
import static gpufilters.options.Key.Trait.NEEDS_IMAGEJ;
import static gpufilters.options.Key.number;
import static gpufilters.options.Key.text;
import static gpufilters.options.Key.toggle;

import gpufilters.Border;
import gpufilters.FilterException;
import gpufilters.Shape;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The keys that several filters take. A key of one filter stands in that filter's file. */
public final class Keys {
  public static final Key<Double> SIGMA =
      number("sigma", 2.0, "Sigma", "Standard deviation of the Gaussian.", LENGTH)
          .explained(
              "The width of the blur. Details smaller than about this size are smoothed away."
                  + " A value of 1 or 2 calms noise.");
  public static final Key<Double> SIGMA_Y =
      number("sigma_y", null, "Sigma y", "Sigma in y, if it differs from sigma.", LENGTH)
          .explained(
              "The width of the blur from top to bottom. Leave it empty to use the same as Sigma.");
  public static final Key<Double> SIGMA_Z =
      number("sigma_z", 0.0, "Sigma z", "Sigma across planes; 0 is 2D.", LENGTH, DEPTH)
          .explained(
              "The width of the blur across slices or frames. With 0, each one is filtered on its own.");
  public static final Key<Double> RADIUS =
      number("radius", 2.0, "Radius", "Radius of the window.", LENGTH)
          .explained(
              "How far the filter looks from each pixel. The pixels within that distance are its"
                  + " window. A larger one removes larger details.");
  public static final Key<Double> RADIUS_Y =
      number("radius_y", null, "Radius y", "Radius in y, if it differs from radius.", LENGTH)
          .explained(
              "How far the filter looks up and down. Leave it empty to use the same as Radius.");
  public static final Key<Double> RADIUS_Z =
      number("radius_z", 0.0, "Radius z", "Radius across planes; 0 is 2D.", LENGTH, DEPTH)
          .explained(
              "How many slices or frames the filter looks at on each side. With 0, each one is"
                  + " filtered on its own. To filter across them only, also set Radius to 0.");
  public static final Key<Shape> SHAPE =
      Key.choice(
              "shape",
              Shape.DISC,
              "square disc ellipsoid",
              Arrays.asList(Shape.values()),
              "Shape",
              "Shape of the window.")
          .explained(
              "The outline of the window.",
              "takes whole radii, and is a box in 3D.",
              "is the round window of ImageJ's 2D filters, and becomes an ellipsoid in 3D.",
              "is the window of ImageJ's 3D filters.");

  public static final Key<Border> BORDER =
      Key.choice(
              "border",
              Border.NEAREST,
              "nearest zero constant reflect mirror wrap ignore",
              Arrays.asList(Border.values()),
              "Border",
              "What lies beyond the edge; ellipsoids default to ignore.")
          .explained(
              "Near the edge, a filter needs pixels that the image does not have. This says what"
                  + " to use for them. It changes the result near the edge only.",
              "repeats the last pixel, as ImageJ's 2D filters do.",
              "takes 0.",
              "takes the Border value.",
              "mirrors the image, and repeats the last pixel.",
              "mirrors the image about the last pixel.",
              "continues from the opposite edge.",
              "leaves them out, as ImageJ's 3D rank filters do.");
  public static final Key<Double> BORDER_VALUE =
      number("border_value", 0.0, "Border value", "The outside value for the constant border.")
          .explained(
              "The value of the pixels beyond the edge. It appears when Border is constant.");
  public static final Key<Boolean> TO_FLOAT =
      Key.choice(
              "output",
              false,
              "same 32-bit",
              Arrays.asList(false, true),
              "Output",
              "32-bit converts first, then filters.")
          .explained(
              "The type of the result's pixels.",
              "keeps the type that the filter usually gives. In 8 and 16 bits, values are rounded"
                  + " and negative ones become 0.",
              "keeps fractions and negative values.");
  public static final Key<String> DEVICE =
      text("device", "Device", "auto, gpu, opencl, java, all, an index or part of a name.")
          .withDefault("auto")
          .explained(
              "What does the work. With auto, that is the best graphics card, or the processor if"
                  + " there is none; java is always the processor. It starts at the device that was saved in GPU Filters Options.");
  public static final Key<String> TITLE =
      text("title", "Title", "Title of the result.", NEEDS_IMAGEJ)
          .explained(
              "The name of the result. Leave it empty to name it after the image and the filter.");
  public static final Key<Axis> ALONG =
      Key.choice(
              "along",
              null,
              "z t",
              Arrays.asList(Axis.Z, Axis.T),
              "Along",
              "The axis that the z sizes and a projection run on.",
              DEPTH)
          .explained(
              "Whether filtering in 3D and projecting go through slices or through time.",
              "goes through the slices of each frame.",
              "goes through the frames of each slice. The sizes in z then become sizes in time.");
  public static final Key<String> SAVE_TO =
      text("save_to", "Save to", "A new or empty folder for one TIFF per plane.", NEEDS_IMAGEJ)
          .explained(
              "For a result that is too large for memory. Choose a new or empty folder, and each"
                  + " plane is saved there as a TIFF file. Leave it empty to keep the result in memory.");
  public static final Key<Boolean> SCALED =
      toggle("scaled", "Scaled units", "Read the given sizes in the image's unit.")
          .explained(
              "Lets you give sizes in the image's own units, such as microns and seconds."
                  + " They come from Image > Properties.");
  public static final Key<Boolean> SUBTRACT =
      toggle("subtract", "Subtract from input", "Give the input minus the filtered image.")
          .explained(
              "Takes the filtered image away from the original. With a filter that is wider than your"
                  + " objects, this removes an uneven background. In 8 and 16 bits, negative values become 0.");
  public static final Key<Boolean> DIVIDE =
      toggle(
              "divide",
              "Divide input by the result",
              "Give the input over the filtered image, as 32-bit.")
          .explained(
              "Divides the original by the filtered image, and gives 32-bit pixels. With a very wide"
                  + " blur, this evens out uneven illumination (flat-field correction).");
  public static final Key<Channels> CHANNELS =
      new Key<>(
              "channels",
              Key.Kind.TEXT,
              "Channels",
              "Filter only these, such as 1,3-4, and keep the others.",
              Channels::new,
              Channels::toString)
          .explained(
              "The channels to filter, such as 2 or 1,3-4. The others keep their values."
                  + " Leave it empty to filter them all.");
  public static final Key<Projection.Method> PROJECT =
      Key.choice(
              "project",
              null,
              "max min mean sum",
              Arrays.asList(Projection.Method.values()),
              "Project",
              "Make one plane of the filtered planes, as Z Project does.",
              DEPTH)
          .explained(
              "Flattens the filtered stack into one plane, as Image > Stacks > Z Project does.",
              "keeps the brightest value at each place.",
              "keeps the darkest.",
              "takes the average.",
              "adds the values up, in 32 bits.");
  public static final Key<Boolean> VIRTUAL =
      toggle(
              "virtual",
              "Virtual stack",
              "Filter each plane only when it is looked at or saved.",
              NEEDS_IMAGEJ)
          .explained(
              "Opens the result at once, and filters each plane only when you look at it or save it."
                  + " That takes little memory.");
  public static final Key<Boolean> IN_PLACE =
      toggle("in_place", "In place", "Change the image itself.", NEEDS_IMAGEJ)
          .explained(
              "Changes the image itself, and opens no new one. Undo works for a single plane only.");
  public static final Key<Boolean> SLICE =
      toggle("slice", "Current plane only", "Filter the current plane only.", NEEDS_IMAGEJ, DEPTH)
          .explained("Filters only the plane that you are looking at, and not the whole stack.");
  public static final Key<Boolean> STACK =
      toggle("stack", "Whole stack", "Accepted, and changes nothing.", NEEDS_IMAGEJ, DEPTH);

  /** The keys of every filter. */
  public static final List<Key<?>> SHARED =
      Collections.unmodifiableList(
          Arrays.asList(
              BORDER,
              BORDER_VALUE,
              TO_FLOAT,
              DEVICE,
              TITLE,
              ALONG,
              SAVE_TO,
              SCALED,
              SUBTRACT,
              DIVIDE,
              CHANNELS,
              PROJECT,
              VIRTUAL,
              IN_PLACE,
              SLICE,
              STACK));

  /** The shared keys that a step of a chain may have of its own. */
  public static final List<Key<?>> PER_STEP =
      Collections.unmodifiableList(Arrays.asList(BORDER, BORDER_VALUE, SUBTRACT, DIVIDE));

  private Keys() {}

  /** Whether a step of a chain may have this key. */
  public static boolean suitsStep(Key<?> key) {
    return !SHARED.contains(key) || PER_STEP.contains(key);
  }

  /** Refuses a key that no step may have. */
  public static void checkInStep(Key<?> key) {
    if (!suitsStep(key)) {
      throw new FilterException(key + " belongs to the whole chain. Give it outside the steps.");
    }
  }
}
