package net.imagej;

import net.imglib2.RandomAccessibleInterval;
import net.imglib2.type.numeric.RealType;

/** An ImgPlus in a SciJava context. ImgLib2 cannot see through it to the storage. */
public interface Dataset extends RandomAccessibleInterval<RealType<?>> {
  ImgPlus<?> getImgPlus();
}
