package gpufilters.bench;

import gpufilters.FilterException;
import java.beans.Expression;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.imglib2.RandomAccessibleInterval;
import net.imglib2.img.Img;
import net.imglib2.type.numeric.integer.UnsignedShortType;
import org.scijava.Context;
import org.scijava.plugin.PluginIndex;

/** Makes images with a Fiji's own classes, which Maven Central lacks. */
final class FijiClasses {
  private static final String PYTHON = "net.imglib2.python.";

  private final ClassLoader loader;

  FijiClasses(Path fiji) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(fiji.resolve("jars"), "*.jar")) {
      for (Path jar : files) {
        jars.add(jar.toUri().toURL());
      }
    }
    loader = new URLClassLoader(jars.toArray(URL[]::new), getClass().getClassLoader());
  }

  RandomAccessibleInterval<?> dataset(Img<?> volume) {
    Object axes = Array.newInstance(type("net.imagej.axis.AxisType"), 3);
    for (int d = 0; d < 3; d++) {
      Array.set(axes, d, call(type("net.imagej.axis.Axes"), "get", "XYZ".substring(d, d + 1)));
    }
    Object imgPlus = call(type("net.imagej.ImgPlus"), "new", volume, "stack", axes);
    Context empty = new Context(List.of(), new PluginIndex(null), false);
    return (RandomAccessibleInterval<?>)
        call(type("net.imagej.DefaultDataset"), "new", empty, imgPlus);
  }

  /** Memory outside the heap, wrapped as PyImageJ wraps a whole NumPy array or a slice of one. */
  @SuppressWarnings("unchecked")
  RandomAccessibleInterval<UnsignedShortType> numPyArray(long[] size, boolean sliced) {
    Class<?> allocator = type("net.imglib2.img.basictypelongaccess.unsafe.UnsafeUtil");
    Object memory = call(allocator, "create", size[0] * size[1] * size[2] * Short.BYTES);
    Object address = call(memory, "getAddress");
    long[] strides = {1, size[0], size[0] * size[1]};
    Object array =
        sliced
            ? call(
                type(PYTHON + "NumpyToImgLibConversionsWithStride"),
                "toUnsignedShort",
                address,
                strides,
                size)
            : call(type(PYTHON + "NumpyToImgLibConversions"), "toUnsignedShort", address, size);
    String guard = PYTHON + "ReferenceGuardingRandomAccessibleInterval";
    Class<?>[] holder = {type(guard + "$ReferenceHolder")};
    Object keepsMemory = Proxy.newProxyInstance(loader, holder, (proxy, method, none) -> memory);
    return (RandomAccessibleInterval<UnsignedShortType>)
        call(type(guard), "new", array, keepsMemory);
  }

  private Class<?> type(String name) {
    try {
      return loader.loadClass(name);
    } catch (ClassNotFoundException e) {
      throw new FilterException(
          "--fiji has no " + name + ". It needs imagej-common, imglib2-imglyb and imglib2-unsafe.",
          e);
    }
  }

  private static Object call(Object target, String method, Object... arguments) {
    try {
      return new Expression(target, method, arguments).getValue();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
