package gpufilters.device;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Which engine is faster at one kind of job. The leader does the work and is timed, and now and
 * then the other one gets a trial. Noise and cold starts only ever add time, so the leader is
 * judged by its best recent run, and the lead changes only by a whole job that beat it.
 */
final class Contest {
  /** A trial may always fall this far behind, which nobody notices. */
  private static final double LEAST_SLACK_SECONDS = 0.01;

  private static final double SLACK_SHARE = 1.0 / 8;
  private static final int RECENT_RUNS = 5;
  private static final int RUNS_BEFORE_A_TRIAL = 3;

  /** Java must be faster by this factor, twice in a row: it takes all cores, and the GPU few. */
  private static final double JAVA_MARGIN = 1.25;

  private static final int JAVA_WINS = 2;
  private static final int MOST_PATIENCE = 1024;
  private static final int STORED_BYTES = Double.BYTES * (RECENT_RUNS + 2) + Integer.BYTES * 4;

  private final int firstPatience;

  /** The leader's seconds per voxel. */
  private final double[] recent = new double[RECENT_RUNS];

  private boolean javaLeads;
  private int runs;
  private int wins;

  /** The leader works this many times as long as a trial may lose, before each trial. */
  private int patience;

  private double secondsSinceTrial;
  private double lastLoss;

  Contest(int firstPatience) {
    this.firstPatience = firstPatience;
    crown(false);
  }

  private void crown(boolean java) {
    javaLeads = java;
    Arrays.fill(recent, Double.POSITIVE_INFINITY);
    runs = 0;
    wins = 0;
    patience = firstPatience;
    secondsSinceTrial = 0;
    lastLoss = 0;
  }

  synchronized boolean javaLeads() {
    return javaLeads;
  }

  /** What the leader would take at its best. */
  synchronized double seconds(long voxels) {
    double best = recent[0];
    for (double run : recent) {
      best = Math.min(best, run);
    }
    return best * voxels;
  }

  /** How far a trial may fall behind the leader's pace before it is given up. */
  synchronized double slack(long voxels) {
    return Math.max(LEAST_SLACK_SECONDS, SLACK_SHARE * seconds(voxels));
  }

  synchronized boolean isTrialDue(long voxels) {
    // Between two wins the leader runs again, in case its slow spell has ended.
    return wins > 0
        ? secondsSinceTrial > 0
        : runs >= RUNS_BEFORE_A_TRIAL
            && secondsSinceTrial >= patience * Math.max(slack(voxels), lastLoss);
  }

  synchronized void leaderTook(double seconds, long voxels) {
    System.arraycopy(recent, 0, recent, 1, RECENT_RUNS - 1);
    recent[0] = seconds / voxels;
    runs = Math.min(runs + 1, RECENT_RUNS);
    secondsSinceTrial += seconds(voxels);
  }

  /** The trial made this share of its job in these seconds. */
  synchronized void trialTook(double seconds, double share, long voxels) {
    double leader = seconds(voxels);
    secondsSinceTrial = 0;
    if (share < 1 || seconds * (javaLeads ? 1 : JAVA_MARGIN) >= leader) {
      wins = 0;
      patience = Math.min(2 * patience, MOST_PATIENCE);
      lastLoss = seconds - share * leader;
    } else if (javaLeads || ++wins == JAVA_WINS) {
      crown(!javaLeads);
      leaderTook(seconds, voxels);
    }
  }

  synchronized byte[] toBytes() {
    ByteBuffer stored = ByteBuffer.allocate(STORED_BYTES);
    stored.putInt(javaLeads ? 1 : 0).putInt(runs).putInt(wins).putInt(patience);
    stored.putDouble(secondsSinceTrial).putDouble(lastLoss).asDoubleBuffer().put(recent);
    return stored.array();
  }

  synchronized void restore(byte[] bytes) {
    if (bytes.length == STORED_BYTES) {
      ByteBuffer stored = ByteBuffer.wrap(bytes);
      javaLeads = stored.getInt() == 1;
      runs = stored.getInt();
      wins = stored.getInt();
      patience = stored.getInt();
      secondsSinceTrial = stored.getDouble();
      lastLoss = stored.getDouble();
      stored.asDoubleBuffer().get(recent);
    }
  }
}
