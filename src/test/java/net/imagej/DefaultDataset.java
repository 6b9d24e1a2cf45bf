package net.imagej;

import net.imglib2.AbstractInterval;
import net.imglib2.Interval;
import net.imglib2.RandomAccess;
import net.imglib2.type.numeric.RealType;
import org.scijava.Context;

public final class DefaultDataset extends AbstractInterval implements Dataset {
  private final Context context;
  private final ImgPlus<?> imgPlus;
  private boolean rgbMerged;

  /** Any three 8-bit channels start out as RGB. */
  public DefaultDataset(Context context, ImgPlus<?> imgPlus) {
    super(imgPlus);
    this.context = context;
    this.imgPlus = imgPlus;
    rgbMerged = canMerge();
  }

  private boolean canMerge() {
    for (int d = 0; d < n; d++) {
      if (imgPlus.axis(d).type().getLabel().equals("Channel")) {
        return dimension(d) == 3 && getType().getBitsPerPixel() == Byte.SIZE;
      }
    }
    return false;
  }

  public Context getContext() {
    return context;
  }

  public boolean isRGBMerged() {
    return rgbMerged;
  }

  public void setRGBMerged(boolean merged) {
    if (merged && !canMerge()) {
      throw new IllegalArgumentException("These are no three 8-bit channels");
    }
    rgbMerged = merged;
  }

  @Override
  public ImgPlus<?> getImgPlus() {
    return imgPlus;
  }

  @Override
  public RealType<?> getType() {
    return (RealType<?>) imgPlus.getType();
  }

  @Override
  @SuppressWarnings("unchecked")
  public RandomAccess<RealType<?>> randomAccess() {
    return (RandomAccess<RealType<?>>) imgPlus.randomAccess();
  }

  @Override
  public RandomAccess<RealType<?>> randomAccess(Interval interval) {
    return randomAccess();
  }
}
