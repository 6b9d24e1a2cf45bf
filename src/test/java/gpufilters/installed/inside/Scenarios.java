package gpufilters.installed.inside;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs a class of JUnit tests that need a JVM of their own: a display, or a patched ImageJ. */
public final class Scenarios {
  private Scenarios() {}

  public static void main(String[] arguments) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(arguments[0])).build(),
            listener,
            new Watchdog());
    TestExecutionSummary summary = listener.getSummary();
    summary.printFailuresTo(new PrintWriter(System.out), 12);
    System.out.println(
        summary.getTestsSucceededCount() + " of " + summary.getTestsFoundCount() + " passed");
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }

  /** An unexpected message box would wait for ever, and JUnit's own timeout cannot close it. */
  private static final class Watchdog implements TestExecutionListener {
    private static final int PATIENCE_SECONDS = 150;

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private Future<?> alarm = CompletableFuture.completedFuture(null);

    @Override
    public void executionStarted(TestIdentifier test) {
      alarm.cancel(false);
      alarm = timer.schedule(() -> giveUp(test), PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    private static void giveUp(TestIdentifier test) {
      System.out.println("Stuck in " + test.getUniqueId() + Desktop.threads());
      Runtime.getRuntime().halt(1);
    }
  }
}
