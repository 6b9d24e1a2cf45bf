package gpufilters.device;

import gpufilters.engine.HandOver;
import gpufilters.engine.Job;
import gpufilters.engine.host.HostEngine;
import gpufilters.engine.opencl.DeviceException;
import gpufilters.tiling.NoRoomException;
import gpufilters.tiling.TileRunner;
import java.util.Collections;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/**
 * One job with device=auto. Where the engines give the same bits, it waits for no driver and goes
 * to the faster engine. Any other job goes to the GPU, so that no pixel depends on a clock.
 */
final class AutoRun {
  /** More than a card's first tiles lose to making queues and buffers. */
  private static final double COLD_SLACK_SECONDS = 2;

  private static final AtomicInteger RUNNING = new AtomicInteger();
  private static final AtomicInteger STARTED = new AtomicInteger();

  private final Job job;
  private final TileRunner runner;
  private final long voxels;
  private int ticket;
  private boolean startedAlone;

  /** What Java would take for the whole job, by the part that it made while the GPU warmed. */
  private double coldJavaSeconds = Double.POSITIVE_INFINITY;

  private volatile Contests.Entry record;

  AutoRun(Job job, TileRunner runner) {
    this.job = job;
    this.runner = runner;
    voxels = job.volumes.box().voxels();
  }

  void run() {
    ticket = STARTED.incrementAndGet();
    startedAlone = RUNNING.incrementAndGet() == 1;
    try {
      if (!Warming.isSafe() || Warming.takeFailure() || (!ranWarm() && !ranCold())) {
        runOnBest(true);
      }
    } finally {
      RUNNING.decrementAndGet();
    }
  }

  /** Jobs that share the machine say little about an engine's speed. */
  private boolean isAlone() {
    return startedAlone && STARTED.get() == ticket;
  }

  /** Returns false where going on would mean waiting for a driver. */
  private boolean ranWarm() {
    if (!Devices.isSettled()) {
      return false;
    }
    try {
      runOnBest(false);
      return true;
    } catch (HandOver e) {
      return false;
    }
  }

  /** Works in Java while the GPU warms. Returns false once that is over, if work is left. */
  private boolean ranCold() {
    startedAlone = false;
    Warming warming = Warming.of(runner.rehearsal(), job.monitor);
    if (job.scheduler.isExact()) {
      Race race = new Race(runner);
      try {
        inJava(
            () ->
                runner.shareDone() < Race.LAST_HAND_OVER
                    && warming.ready().filter(gpu -> !record(gpu).contest.javaLeads()).isPresent());
        return true;
      } catch (HandOver e) {
        coldJavaSeconds = race.share() > 0 ? race.seconds() / race.share() : coldJavaSeconds;
      } catch (NoRoomException e) {
        // A tile that is too large for the heap may yet fit the GPU.
      }
    }
    warming.await(job::checkCancelled);
    return false;
  }

  private Contests.Entry record(Candidate gpu) {
    if (record == null) {
      record = gpu.contests().of(job, gpu.budget());
    }
    return record;
  }

  private void runOnBest(boolean compiles) {
    Optional<Candidate> gpu = Devices.found().best(job.monitor);
    if (gpu.isPresent()) {
      try {
        if (!job.scheduler.isExact()) {
          on(gpu.get(), compiles, () -> false);
        } else if (Double.isFinite(coldJavaSeconds)) {
          takeOverFromJava(gpu.get());
        } else {
          runOnFaster(gpu.get(), compiles);
        }
        return;
      } catch (UnfitException e) {
        Once.say(job.monitor, e.getMessage() + " The Java engine does that work.");
      } catch (DeviceException | NoRoomException e) {
        String name = gpu.get().info().name();
        job.monitor.notice("The Java engine took over from " + name + ": " + e.getMessage());
      }
    }
    Retries.inJava(runner, job.monitor);
  }

  /** A long first job does not stay on a GPU that is far slower than Java has just been. */
  private void takeOverFromJava(Candidate gpu) {
    Race race = new Race(runner);
    double slack = Math.max(COLD_SLACK_SECONDS, coldJavaSeconds / 8);
    try {
      on(gpu, true, () -> race.isBehind(coldJavaSeconds, slack));
    } catch (HandOver e) {
      lead(gpu, true, true);
    }
  }

  private void runOnFaster(Candidate gpu, boolean compiles) {
    Contest contest = record(gpu).contest;
    boolean javaLeads = contest.javaLeads();
    if (isAlone() && contest.isTrialDue(voxels)) {
      if (!finishesTrial(gpu, compiles, !javaLeads)) {
        lead(gpu, compiles, javaLeads);
      }
      return;
    }
    Race race = new Race(runner);
    if (lead(gpu, compiles, javaLeads) && isAlone()) {
      contest.leaderTook(race.seconds(), voxels);
      record.worked(race.seconds());
    }
  }

  /** The other engine keeps the job for as long as it keeps the leader's pace. */
  private boolean finishesTrial(Candidate gpu, boolean compiles, boolean ofJava) {
    Contest contest = record.contest;
    double leader = contest.seconds(voxels);
    double slack = contest.slack(voxels);
    Race race = new Race(runner);
    BooleanSupplier isBehind = () -> race.isBehind(leader, slack);
    boolean finished = false;
    try {
      if (ofJava) {
        inJava(isBehind);
      } else {
        on(gpu, compiles, isBehind);
      }
      finished = true;
    } catch (HandOver e) {
      if (!race.isLost()) {
        // The GPU lacks a program, and gets its trial once that is built.
        throw e;
      }
    } catch (NoRoomException | DeviceException | UnfitException e) {
      // The leader can do what the other engine cannot.
    }
    contest.trialTook(
        race.seconds(), finished ? 1 : Math.min(race.share(), Race.LAST_HAND_OVER), voxels);
    record.save();
    return finished;
  }

  /** Returns false if the GPU had to stand in for Java. */
  private boolean lead(Candidate gpu, boolean compiles, boolean java) {
    if (java) {
      try {
        inJava(() -> false);
        return true;
      } catch (NoRoomException e) {
        // As in a cold call.
      }
    }
    on(gpu, compiles, () -> false);
    return !java;
  }

  private void inJava(BooleanSupplier handsOver) {
    runner.run(Collections.singletonList(new HostEngine()), handsOver);
  }

  private void on(Candidate gpu, boolean compiles, BooleanSupplier handsOver) {
    Candidate.Use use = compiles ? Candidate.Use.WAITING : Candidate.Use.WARM;
    Retries.on(Collections.singletonList(gpu), runner, job.monitor, use, handsOver);
  }
}
