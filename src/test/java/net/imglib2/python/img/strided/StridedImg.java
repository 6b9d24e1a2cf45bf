package net.imglib2.python.img.strided;

import net.imglib2.AbstractInterval;
import net.imglib2.Interval;
import net.imglib2.RandomAccess;
import net.imglib2.RandomAccessibleInterval;

/** Stands in for PyImageJ's view of a sliced NumPy array. Reading through it fails the test. */
public final class StridedImg<T> extends AbstractInterval implements RandomAccessibleInterval<T> {
  private final long[] stride;
  private final Object memory;
  private final T type;

  public StridedImg(Object memory, long[] size, long[] stride, T type) {
    super(size);
    this.memory = memory;
    this.stride = stride;
    this.type = type;
  }

  public Object update(Object cursor) {
    return memory;
  }

  @Override
  public T getType() {
    return type;
  }

  @Override
  public RandomAccess<T> randomAccess() {
    throw new AssertionError(stride.length + " dimensions are being read pixel by pixel");
  }

  @Override
  public RandomAccess<T> randomAccess(Interval interval) {
    return randomAccess();
  }
}
