package gpufilters.imagej.builtin;

/** Work that is ImageJ's by design. The reason goes into the account, and is not announced. */
final class Declined extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Declined(String reason) {
    super(reason, null, false, false);
  }
}
