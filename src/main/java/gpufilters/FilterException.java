package gpufilters;

/** A filter could not run. The message is for the user: it names the cause and the fix. */
public class FilterException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with a message for the user. */
  public FilterException(String message) {
    super(message);
  }

  /** Creates an exception with a message for the user and the failure behind it. */
  public FilterException(String message, Throwable cause) {
    super(message, cause);
  }
}
