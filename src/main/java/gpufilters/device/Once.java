package gpufilters.device;

import gpufilters.engine.Monitor;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notices about the machine, which a process gives only once. */
final class Once {
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private Once() {}

  static void say(Monitor monitor, String message) {
    if (monitor != Monitor.NONE && SAID.add(message)) {
      monitor.notice(message);
    }
  }
}
