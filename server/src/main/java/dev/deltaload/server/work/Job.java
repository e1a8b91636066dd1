package dev.deltaload.server.work;

import dev.deltaload.feed.Feeds;
import dev.deltaload.feed.ledger.Run;
import dev.deltaload.feed.run.Report;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One command for one feed, from its place in the queue to its report. */
public final class Job {
  final String feed;

  /** What was asked. Equal requests that wait are one job. */
  final Object request;

  final Function<Feeds, Report> command;

  /** By {@link System#nanoTime}. */
  long notBefore = System.nanoTime();

  private final CompletableFuture<Job> begun = new CompletableFuture<>();
  private final CompletableFuture<Job> done = new CompletableFuture<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();
  private volatile @Nullable Run first;
  private volatile @Nullable Progress progress;
  private volatile Instant started = Instant.MIN;
  private volatile Report report = new Report(List.of(), List.of());
  private volatile boolean cutShort;

  /** How far a run is in one of its steps, from 0 to 1. */
  public record Progress(long run, String step, double fraction) {}

  Job(String feed, Object request, Function<Feeds, Report> command) {
    this.feed = feed;
    this.request = request;
    this.command = command;
  }

  /** Completes when a run has its id, or the job is over. */
  public CompletableFuture<Job> whenBegun() {
    return begun.copy();
  }

  public CompletableFuture<Job> whenDone() {
    return done.copy();
  }

  public boolean isDone() {
    return done.isDone();
  }

  /** Whether the server stopped before the job had done all that was asked. */
  public boolean wasCutShort() {
    return cutShort;
  }

  /** As it was when it began. */
  public Optional<Run> firstRun() {
    return Optional.ofNullable(first);
  }

  /** Empty until the job is done. */
  public Report report() {
    return report;
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  Instant started() {
    return started;
  }

  Optional<Progress> progress() {
    return Optional.ofNullable(progress);
  }

  void start(Instant now) {
    started = now;
  }

  void advance(Run run, String step, double fraction) {
    progress = new Progress(run.id(), step, fraction);
    if (first == null) {
      first = run;
      begun.complete(this);
    }
  }

  void note(String text) {
    notes.add(text);
  }

  void cutShort() {
    cutShort = true;
  }

  void end(Report outcome) {
    report = outcome;
    done.complete(this);
    begun.complete(this);
  }
}
