package gpufilters.engine.opencl;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** The OpenCL devices of this machine, in the drivers' order, and why any are missing. */
public final class Platforms {
  private final List<DeviceInfo> devices = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private boolean hasLoader = true;
  private boolean hasJocl = true;

  static {
    // ImageJ's Refresh Menus loads every plugin class anew, but a JVM gives a native library file
    // to one class loader only. With this property, JOCL unpacks its library under a new name.
    if (System.setProperty("gpufilters.jocl.loaded", "true") != null) {
      System.setProperty("uniqueLibraryNames", "true");
    }
  }

  /** Asks the drivers. A missing or broken one becomes a problem, not an exception. */
  public Platforms() {
    SignalHandlers.enterDriver();
    SignalHandlers.mayBeReplaced();
    try {
      Scan.into(devices, problems);
    } catch (LinkageError e) {
      hasLoader = false;
      hasJocl = !(e.getCause() instanceof ClassNotFoundException);
      problems.add("OpenCL could not be loaded (" + String.valueOf(e).split("\\R", 2)[0] + ")");
    }
    SignalHandlers.leaveDriver();
  }

  public List<DeviceInfo> devices() {
    return Collections.unmodifiableList(devices);
  }

  public List<String> problems() {
    return Collections.unmodifiableList(problems);
  }

  /** Whether the system's OpenCL library answered, with or without drivers behind it. */
  public boolean hasLoader() {
    return hasLoader;
  }

  public boolean hasJocl() {
    return hasJocl;
  }

  /** A class of its own, so that a missing JOCL fails inside the catch above. */
  private static final class Scan {
    static void into(List<DeviceInfo> devices, List<String> problems) {
      loadJocl();
      try {
        for (cl_platform_id platform : platforms()) {
          addDevices(platform, devices, problems);
        }
      } catch (DeviceException e) {
        problems.add("no OpenCL platform is installed (" + e.getMessage() + ")");
      }
    }

    /**
     * JOCL unpacks its native library to one temporary file, in place. Processes that start
     * together, as on a cluster, would load each other's half-written copy and crash, so they take
     * turns.
     */
    private static void loadJocl() {
      String user = Integer.toHexString(System.getProperty("user.name", "").hashCode());
      Path turn = Paths.get(System.getProperty("java.io.tmpdir"), "gpu-filters-" + user + ".lock");
      try (FileChannel channel = FileChannel.open(turn, CREATE, WRITE, NOFOLLOW_LINKS)) {
        FileLock lock = channel.lock();
        CL.stringFor_errorCode(CL.CL_SUCCESS);
        lock.release();
      } catch (IOException | OverlappingFileLockException e) {
        // Without the lock, JOCL loads at its first use all the same.
      }
    }

    private static cl_platform_id[] platforms() {
      int[] count = new int[1];
      Driver.call("clGetPlatformIDs", () -> CL.clGetPlatformIDs(0, null, count));
      cl_platform_id[] platforms = new cl_platform_id[count[0]];
      Driver.call("clGetPlatformIDs", () -> CL.clGetPlatformIDs(count[0], platforms, null));
      return platforms;
    }

    private static void addDevices(
        cl_platform_id platform, List<DeviceInfo> devices, List<String> problems) {
      try {
        int[] count = new int[1];
        // JOCL's CL_DEVICE_TYPE_ALL has 64 bits set, which Rusticl refuses.
        long all = 0xFFFFFFFFL;
        Driver.call("clGetDeviceIDs", () -> CL.clGetDeviceIDs(platform, all, 0, null, count));
        cl_device_id[] ids = new cl_device_id[count[0]];
        Driver.call("clGetDeviceIDs", () -> CL.clGetDeviceIDs(platform, all, count[0], ids, null));
        for (cl_device_id id : ids) {
          DeviceInfo device = new DeviceInfo(platform, id);
          if (device.isCapable()) {
            devices.add(device);
          } else {
            problems.add(
                device.name()
                    + " lacks OpenCL 1.2, a compiler, 64-bit integers or 32 KB of local memory");
          }
        }
      } catch (DeviceException e) {
        problems.add("an OpenCL platform lists no usable device (" + e.getMessage() + ")");
      }
    }
  }
}
