package gpufilters.options;

import static gpufilters.options.Parameter.Trait.DEPTH;
import static gpufilters.options.Parameter.Trait.LENGTH;
import static gpufilters.options.Parameter.Trait.NEEDS_IMAGEJ;

import gpufilters.options.Parameter.Kind;
import gpufilters.options.Parameter.Trait;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Every key that users type. {@link FilterKind} says which filter takes which. */
public final class Keys {
  public static final Parameter SIGMA =
      number("sigma", "2", "Sigma", "Standard deviation of the Gaussian.", LENGTH);
  public static final Parameter SIGMA_Y =
      number("sigma_y", "", "Sigma y", "Sigma in y, if it differs from sigma.", LENGTH);
  public static final Parameter SIGMA_Z =
      number("sigma_z", "0", "Sigma z", "Sigma across planes; 0 is 2D.", LENGTH, DEPTH);
  public static final Parameter SIGMA2 =
      number("sigma2", "2", "Sigma 2", "Sigma of the blur that is subtracted.", LENGTH);
  public static final Parameter SIGMA2_Z =
      number("sigma2_z", "0", "Sigma 2 z", "The second sigma across planes.", LENGTH, DEPTH);
  public static final Parameter WEIGHT =
      number("weight", "0.6", "Mask weight", "Strength of the sharpening, from 0 to below 1.");
  public static final Parameter RADIUS =
      number("radius", "2", "Radius", "Radius of the window.", LENGTH);
  public static final Parameter RADIUS_Y =
      number("radius_y", "", "Radius y", "Radius in y, if it differs from radius.", LENGTH);
  public static final Parameter RADIUS_Z =
      number("radius_z", "0", "Radius z", "Radius across planes; 0 is 2D.", LENGTH, DEPTH);
  public static final Parameter SHAPE =
      choice("shape", "disc", "square disc ellipsoid", "Shape", "Shape of the window.");
  public static final Parameter PERCENTILE =
      number("percentile", "50", "Percentile", "From 0 (minimum) to 100 (maximum).");
  public static final Parameter MASK =
      new Parameter(
          "mask", Kind.MASK, "", "", "Mask", "Rows of weights, ended by newlines or semicolons.");
  public static final Parameter MASK_FILE =
      text("mask_file", "", "Mask file", "A text file that holds the mask.");
  public static final Parameter MASK_IMAGE =
      text("mask_image", "", "Mask image", "Title of an open image to use as mask.", NEEDS_IMAGEJ);
  public static final Parameter NORMALIZE =
      toggle("normalize", "Normalize", "Divide by the sum of the weights, unless it is 0.");
  public static final Parameter FLIP =
      toggle("flip", "Flip mask", "Reverse the mask on every axis: a true convolution.");
  public static final Parameter STEPS =
      new Parameter(
          "steps", Kind.STEPS, "", "", "Steps", "Filters and their keys, between semicolons.");

  public static final Parameter BORDER =
      choice(
          "border",
          "nearest",
          "nearest zero constant reflect mirror wrap ignore",
          "Border",
          "What lies beyond the edge; ellipsoids default to ignore.");
  public static final Parameter BORDER_VALUE =
      number("border_value", "0", "Border value", "The outside value for the constant border.");
  public static final Parameter OUTPUT =
      choice("output", "same", "same 32-bit", "Output", "32-bit converts first, then filters.");
  public static final Parameter DEVICE =
      text("device", "auto", "Device", "auto, gpu, opencl, java, all, an index or part of a name.");
  public static final Parameter TITLE =
      text("title", "", "Title", "Title of the result.", NEEDS_IMAGEJ);
  public static final Parameter ALONG =
      choice("along", "", "z t", "Along", "The axis that the z sizes run on.", DEPTH);
  public static final Parameter SAVE_TO =
      text("save_to", "", "Save to", "A new or empty folder for one TIFF per plane.", NEEDS_IMAGEJ);
  public static final Parameter SCALED =
      toggle("scaled", "Scaled units", "Read the given sizes in the image's unit.");
  public static final Parameter SUBTRACT =
      toggle("subtract", "Subtract from input", "Give the input minus the filtered image.");
  public static final Parameter IN_PLACE =
      toggle("in_place", "In place", "Change the image itself.", NEEDS_IMAGEJ);
  public static final Parameter SLICE =
      toggle("slice", "Current plane only", "Filter the current plane only.", NEEDS_IMAGEJ, DEPTH);
  public static final Parameter STACK =
      toggle("stack", "Whole stack", "Accepted, and changes nothing.", NEEDS_IMAGEJ, DEPTH);

  /** The keys of every filter. */
  public static final List<Parameter> SHARED =
      Collections.unmodifiableList(
          Arrays.asList(
              BORDER,
              BORDER_VALUE,
              OUTPUT,
              DEVICE,
              TITLE,
              ALONG,
              SAVE_TO,
              SCALED,
              SUBTRACT,
              IN_PLACE,
              SLICE,
              STACK));

  /** The shared keys that a step of a chain may have of its own. */
  static final List<Parameter> PER_STEP =
      Collections.unmodifiableList(Arrays.asList(BORDER, BORDER_VALUE, SUBTRACT));

  /** What ImageJ's Convolve calls its mask. */
  static final String MASK_ALIAS = "text1";

  private Keys() {}

  private static Parameter number(
      String key, String defaultText, String label, String help, Trait... traits) {
    return new Parameter(key, Kind.NUMBER, defaultText, "", label, help, traits);
  }

  private static Parameter choice(
      String key, String defaultText, String choices, String label, String help, Trait... traits) {
    return new Parameter(key, Kind.CHOICE, defaultText, choices, label, help, traits);
  }

  private static Parameter text(
      String key, String defaultText, String label, String help, Trait... traits) {
    return new Parameter(key, Kind.TEXT, defaultText, "", label, help, traits);
  }

  private static Parameter toggle(String key, String label, String help, Trait... traits) {
    return new Parameter(key, Kind.SWITCH, "false", "", label, help, traits);
  }
}
