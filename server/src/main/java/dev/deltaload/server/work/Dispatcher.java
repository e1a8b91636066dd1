package dev.deltaload.server.work;

import dev.deltaload.DeltaloadException;
import dev.deltaload.feed.Feeds;
import dev.deltaload.feed.run.Problem;
import dev.deltaload.feed.run.Report;
import dev.deltaload.feed.run.RunRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs jobs on a few threads: those of one feed in order, and never two of them at once. */
public final class Dispatcher implements AutoCloseable {
  /** How often to ask for a feed that another process is running. */
  private static final Duration BUSY_PAUSE = Duration.ofMillis(500);

  private final Feeds feeds;
  private final Clock clock;
  private final Consumer<String> log;
  private final List<Thread> lanes = new ArrayList<>();
  private final List<Job> queue = new ArrayList<>();
  private final Map<String, Job> running = new HashMap<>();
  private final Map<String, Job> finished = new HashMap<>();

  /** For each feed, its uploads that no run has looked at, each with a mark of its version. */
  private final Map<String, Map<String, Object>> uploads = new ConcurrentHashMap<>();

  private volatile boolean stopping;

  /** The budget of {@code feeds} is that of one lane. */
  public Dispatcher(Feeds feeds, int laneCount, Clock clock, Consumer<String> log) {
    this.feeds = feeds;
    this.clock = clock;
    this.log = log;
    for (int i = 0; i < laneCount; i++) {
      lanes.add(new Thread(this::work, "deltaload-lane-" + i));
    }
    lanes.forEach(Thread::start);
  }

  public Job run(String feed, RunRequest request) {
    return submit(
        feed,
        request,
        heard -> {
          Map<String, Object> whole = uploadsOf(feed);
          Map<String, Object> before = Map.copyOf(whole);
          Report report = heard.run(feed, request.withWhole(whole.keySet()));
          if (request.file() == null && request.series() == null && !isBusy(report)) {
            before.forEach(whole::remove);
          }
          return report;
        });
  }

  public Job apply(String feed, long run) {
    return submit(feed, "apply " + run, heard -> heard.apply(run));
  }

  public Job applyAll(String feed) {
    return submit(feed, "apply", heard -> heard.apply(feed));
  }

  public Job discard(String feed, long run) {
    return submit(feed, "discard " + run, heard -> heard.discard(run));
  }

  /** Spares a file that appears whole the wait for {@code min_age}. */
  public void vouchFor(String feed, String file) {
    uploadsOf(feed).put(file, new Object());
  }

  private Map<String, Object> uploadsOf(String feed) {
    return uploads.computeIfAbsent(feed, name -> new ConcurrentHashMap<>());
  }

  private synchronized Job submit(String feed, Object request, Function<Feeds, Report> command) {
    for (Job waiting : queue) {
      if (waiting.feed.equals(feed) && waiting.request.equals(request)) {
        return waiting;
      }
    }
    Job job = new Job(feed, request, command);
    if (stopping) {
      abandon(job);
    } else {
      queue.add(job);
      notifyAll();
    }
    return job;
  }

  /** Whether a job of a feed runs or waits. */
  public synchronized boolean hasWork(String feed) {
    return running.containsKey(feed) || queue.stream().anyMatch(job -> job.feed.equals(feed));
  }

  public synchronized Optional<Job.Progress> progress(String feed) {
    return Optional.ofNullable(running.get(feed)).flatMap(Job::progress);
  }

  /** What went wrong outside any run, the last time that a feed was run. */
  public synchronized List<Problem> problems(String feed) {
    Job last = finished.get(feed);
    return last == null ? List.of() : last.report().problems();
  }

  private void work() {
    for (Job job = take(); job != null; job = take()) {
      job.start(clock.instant());
      finish(job, execute(job));
    }
  }

  private synchronized @Nullable Job take() {
    while (!stopping) {
      Set<String> blocked = new HashSet<>(running.keySet());
      for (Job job : queue) {
        if (blocked.add(job.feed) && System.nanoTime() - job.notBefore >= 0) {
          queue.remove(job);
          running.put(job.feed, job);
          return job;
        }
      }
      try {
        wait(queue.isEmpty() ? 0 : BUSY_PAUSE.toMillis());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    return null;
  }

  private Report execute(Job job) {
    DeltaloadException error;
    try {
      return job.command.apply(feeds.withListener(new JobListener(job, () -> stopping, log)));
    } catch (DeltaloadException e) {
      error = e;
    } catch (RuntimeException | Error e) {
      // One feed must not take the others down. The next run recovers what this one left.
      String remedy = e instanceof OutOfMemoryError ? "Raise --memory." : "Please report it.";
      error = DeltaloadException.outside(job.feed + ": stopped by " + e + ". " + remedy, e);
    }
    return new Report(List.of(), List.of(new Problem(job.feed, error, Problem.Kind.FAULT)));
  }

  private synchronized void finish(Job job, Report report) {
    running.remove(job.feed);
    if (!isBusy(report)) {
      job.end(report);
      Job before = job.request instanceof RunRequest ? finished.put(job.feed, job) : null;
      // A poll has the same to say each time.
      List<String> said = before == null ? List.of() : remarks(before);
      remarks(job).stream().filter(line -> !said.contains(line)).forEach(log);
    } else if (stopping) {
      abandon(job);
    } else {
      job.notBefore = System.nanoTime() + BUSY_PAUSE.toNanos();
      queue.add(0, job);
    }
    notifyAll();
  }

  private static List<String> remarks(Job job) {
    return Stream.concat(
            job.notes().stream(), job.report().problems().stream().map(p -> p.error().getMessage()))
        .map(line -> line.startsWith(job.feed + ": ") ? line : job.feed + ": " + line)
        .toList();
  }

  private static boolean isBusy(Report report) {
    return report.problems().stream().anyMatch(problem -> problem.kind() == Problem.Kind.BUSY);
  }

  private static void abandon(Job job) {
    job.cutShort();
    job.end(job.report());
  }

  /** Drops the jobs that wait, and waits for each run under way. No further file is begun. */
  @Override
  public void close() {
    synchronized (this) {
      stopping = true;
      queue.forEach(Dispatcher::abandon);
      queue.clear();
      notifyAll();
    }
    try {
      for (Thread lane : lanes) {
        lane.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
