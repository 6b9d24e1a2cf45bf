package net.imglib2.python;

import net.imglib2.AbstractWrappedInterval;
import net.imglib2.Interval;
import net.imglib2.RandomAccess;
import net.imglib2.RandomAccessibleInterval;

/** Stands in for what PyImageJ wraps a NumPy array in. Reading through it fails the test. */
public final class ReferenceGuardingRandomAccessibleInterval<T>
    extends AbstractWrappedInterval<RandomAccessibleInterval<T>>
    implements RandomAccessibleInterval<T> {
  public ReferenceGuardingRandomAccessibleInterval(RandomAccessibleInterval<T> array) {
    super(array);
  }

  @Override
  public T getType() {
    return sourceInterval.getType();
  }

  @Override
  public RandomAccess<T> randomAccess() {
    throw new AssertionError("The array is being read pixel by pixel");
  }

  @Override
  public RandomAccess<T> randomAccess(Interval interval) {
    return randomAccess();
  }
}
