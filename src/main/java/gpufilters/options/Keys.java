package gpufilters.options;

import static gpufilters.options.Key.Trait.DEPTH;
import static gpufilters.options.Key.Trait.LENGTH;
import static gpufilters.options.Key.Trait.NEEDS_IMAGEJ;
import static gpufilters.options.Key.number;
import static gpufilters.options.Key.text;
import static gpufilters.options.Key.toggle;

import gpufilters.Border;
import gpufilters.Shape;
import gpufilters.graph.Projection;
import gpufilters.image.Axis;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The keys that several filters take. A key of one filter stands in that filter's file. */
public final class Keys {
  public static final Key<Double> SIGMA =
      number("sigma", 2.0, "Sigma", "Standard deviation of the Gaussian.", LENGTH);
  public static final Key<Double> SIGMA_Y =
      number("sigma_y", null, "Sigma y", "Sigma in y, if it differs from sigma.", LENGTH);
  public static final Key<Double> SIGMA_Z =
      number("sigma_z", 0.0, "Sigma z", "Sigma across planes; 0 is 2D.", LENGTH, DEPTH);
  public static final Key<Double> RADIUS =
      number("radius", 2.0, "Radius", "Radius of the window.", LENGTH);
  public static final Key<Double> RADIUS_Y =
      number("radius_y", null, "Radius y", "Radius in y, if it differs from radius.", LENGTH);
  public static final Key<Double> RADIUS_Z =
      number("radius_z", 0.0, "Radius z", "Radius across planes; 0 is 2D.", LENGTH, DEPTH);
  public static final Key<Shape> SHAPE =
      Key.choice(
          "shape",
          Shape.DISC,
          "square disc ellipsoid",
          Arrays.asList(Shape.values()),
          "Shape",
          "Shape of the window.");

  public static final Key<Border> BORDER =
      Key.choice(
          "border",
          Border.NEAREST,
          "nearest zero constant reflect mirror wrap ignore",
          Arrays.asList(Border.values()),
          "Border",
          "What lies beyond the edge; ellipsoids default to ignore.");
  public static final Key<Double> BORDER_VALUE =
      number("border_value", 0.0, "Border value", "The outside value for the constant border.");
  public static final Key<Boolean> TO_FLOAT =
      Key.choice(
          "output",
          false,
          "same 32-bit",
          Arrays.asList(false, true),
          "Output",
          "32-bit converts first, then filters.");
  public static final Key<String> DEVICE =
      text("device", "Device", "auto, gpu, opencl, java, all, an index or part of a name.")
          .withDefault("auto");
  public static final Key<String> TITLE =
      text("title", "Title", "Title of the result.", NEEDS_IMAGEJ);
  public static final Key<Axis> ALONG =
      Key.choice(
          "along",
          null,
          "z t",
          Arrays.asList(Axis.Z, Axis.T),
          "Along",
          "The axis that the z sizes and a projection run on.",
          DEPTH);
  public static final Key<String> SAVE_TO =
      text("save_to", "Save to", "A new or empty folder for one TIFF per plane.", NEEDS_IMAGEJ);
  public static final Key<Boolean> SCALED =
      toggle("scaled", "Scaled units", "Read the given sizes in the image's unit.");
  public static final Key<Boolean> SUBTRACT =
      toggle("subtract", "Subtract from input", "Give the input minus the filtered image.");
  public static final Key<Boolean> DIVIDE =
      toggle("divide", "Divide input by it", "Give the input over the filtered image, as 32-bit.");
  public static final Key<Channels> CHANNELS =
      new Key<>(
          "channels",
          Key.Kind.TEXT,
          "Channels",
          "Filter only these, such as 1,3-4, and keep the others.",
          Channels::new,
          Channels::toString);
  public static final Key<Projection.Method> PROJECT =
      Key.choice(
          "project",
          null,
          "max min mean sum",
          Arrays.asList(Projection.Method.values()),
          "Project",
          "Make one plane of the filtered planes, as Z Project does.",
          DEPTH);
  public static final Key<Boolean> VIRTUAL =
      toggle(
          "virtual",
          "Virtual stack",
          "Filter each plane only when it is looked at or saved.",
          NEEDS_IMAGEJ);
  public static final Key<Boolean> IN_PLACE =
      toggle("in_place", "In place", "Change the image itself.", NEEDS_IMAGEJ);
  public static final Key<Boolean> SLICE =
      toggle("slice", "Current plane only", "Filter the current plane only.", NEEDS_IMAGEJ, DEPTH);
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

  private Keys() {}
}
