package gpufilters.device;

import gpufilters.FilterException;

/** A device is not to be trusted with some kernels of a job. None of them has made a pixel. */
final class UnfitException extends FilterException {
  private static final long serialVersionUID = 1L;

  UnfitException(String message) {
    super(message);
  }
}
