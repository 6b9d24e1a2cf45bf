package gpufilters.bench;

import gpufilters.benchmark.Spread;

/**
 * A row of results.csv. Figures are milliseconds, but megabytes for the heap and for garbage; lower
 * and upper are the quartiles. A row without a figure has a note that says why.
 */
record Result(
    Subject subject,
    String measure,
    int runs,
    double median,
    double lower,
    double upper,
    String note) {
  static final String OURS = "gpu-filters";
  static final String IMAGEJ = "imagej";
  static final String CLIJ2 = "clij2";
  static final String CUPY = "cupy";
  static final String CUPY_FFT = "cupy-fft";
  static final String OPENCV = "opencv";

  static final String END_TO_END = "end-to-end";
  static final String KERNEL = "kernel";
  static final String ROUND_TRIP = "round-trip";
  static final String FLOAT_ROUND_TRIP = "round-trip-to-32-bit";
  static final String DEVICE_COPY = "device-copy";
  static final String CLONE = "clone";
  static final String GARBAGE = "garbage";

  static final String NO_SUCH_FILTER = "none";
  static final String REFUSES = "refuses";
  static final String LEFT_OUT = "left out";
  static final String NOT_TIMED = "not timed";
  private static final String FAILED = "failed";

  /** Who ran which case, and where. */
  record Subject(String name, String contestant, String device, boolean gpu, long pixels) {
    boolean ranInJava() {
      return device.startsWith("Java");
    }

    Result measured(String measure, Spread spread) {
      return new Result(
          this,
          measure,
          spread.count(),
          spread.median(),
          spread.lowerQuartile(),
          spread.upperQuartile(),
          "");
    }

    Result absent(String reason) {
      return new Result(this, END_TO_END, 0, Double.NaN, Double.NaN, Double.NaN, reason);
    }

    Result failed(String reason) {
      return absent(FAILED + ": " + reason);
    }
  }

  boolean isFailure() {
    return note.startsWith(FAILED);
  }

  boolean isOurs() {
    return subject.contestant().equals(OURS);
  }
}
