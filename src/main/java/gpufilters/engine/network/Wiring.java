package gpufilters.engine.network;

/** Receives the steps of a {@link SelectionNetwork}, and numbers the values that they make. */
public interface Wiring {
  /** A pixel, counted from the first corner of the outputs' halo. */
  int load(int x, int y, int z);

  int low(int a, int b);

  int high(int a, int b);

  /** The outputs are numbered with x fastest. */
  void setResult(int index, int value);
}
