package gpufilters.cli.tiff;

/** A file's pages can be read, but its notes do not tell which is which. The user still may. */
final class UnknownAxesException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UnknownAxesException(String message) {
    super(message);
  }
}
