package gpufilters.engine.opencl;

/** A built kernel allows fewer work-items than it was made for. The limits have been lowered. */
final class GroupTooLarge extends RuntimeException {
  private static final long serialVersionUID = 1L;

  GroupTooLarge() {
    super("The kernel must be built for smaller groups", null, false, false);
  }
}
