package gpufilters.engine.opencl;

import java.lang.reflect.Proxy;

/**
 * Gives the JVM its signal handlers back. Drivers built on LLVM, PoCL among them, install LLVM's
 * crash handlers when they list devices or compile. The JVM raises SIGSEGV in ordinary work, and
 * when two threads do so at once under those handlers, the process dies without a word.
 *
 * <p>At the first signal that it gets, LLVM puts back the handlers that it found. So one is raised
 * that harms nobody: SIGXFSZ, which the JVM ignores. Where the system has no such signal, or Java
 * has no sun.misc.Signal, this does nothing.
 */
final class SignalHandlers {
  private static final Runnable RAISE = harmlessSignal();

  private static int inDriver;
  private static boolean suspect;

  private SignalHandlers() {}

  /** The first call must come before any driver is loaded. */
  static synchronized void enterDriver() {
    inDriver++;
  }

  /** Under libjsig there is nothing to undo, and Intel's runtime takes the signal for a crash. */
  static synchronized void mayBeReplaced() {
    suspect = !RiskyDrivers.areChained();
  }

  /** Only the last to leave raises the signal, since LLVM also deletes the files it is writing. */
  static synchronized void leaveDriver() {
    if (--inDriver == 0 && suspect) {
      suspect = false;
      RAISE.run();
    }
  }

  private static Runnable harmlessSignal() {
    try {
      Class<?> signalClass = Class.forName("sun.misc.Signal");
      Class<?> handlerClass = Class.forName("sun.misc.SignalHandler");
      Object signal = signalClass.getConstructor(String.class).newInstance("XFSZ");
      Object ignore =
          Proxy.newProxyInstance(
              SignalHandlers.class.getClassLoader(),
              new Class<?>[] {handlerClass},
              (proxy, method, arguments) ->
                  method.getDeclaringClass() == handlerClass
                      ? null
                      : method.invoke(signal, arguments));
      signalClass.getMethod("handle", signalClass, handlerClass).invoke(null, signal, ignore);
      return () -> {
        try {
          signalClass.getMethod("raise", signalClass).invoke(null, signal);
        } catch (ReflectiveOperationException e) {
          // Somebody has removed the handler, and with it the way to raise the signal.
        }
      };
    } catch (ReflectiveOperationException e) {
      return () -> {};
    }
  }
}
