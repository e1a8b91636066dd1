package dev.deltaload.spark.run;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * What the tasks of one run share within a process. Spark does not tell an executor that a run has
 * ended, so this is dropped when no task has used it for a while.
 */
final class Executor {
  private static final long IDLE_SECONDS = 120;
  private static final Map<Long, Executor> BY_RUN = new HashMap<>();

  final Run run;
  final OpenFiles files;
  private @Nullable Plan plan;
  private int users;
  private long uses;

  private Executor(Run run) {
    this.run = run;
    this.files = new OpenFiles(run, (file, from, to) -> OptionalLong.empty());
  }

  /** The one for the running task, which keeps it until it ends. */
  static Executor of(long id, Broadcast<byte[]> run) {
    byte[] packed = run.value();
    Executor executor;
    synchronized (BY_RUN) {
      executor =
          BY_RUN.computeIfAbsent(id, unused -> new Executor(Packed.unpack(packed, Run.class)));
      executor.users++;
    }
    atTaskEnd(() -> executor.release(id));
    return executor;
  }

  static void atTaskEnd(Runnable action) {
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> action.run());
  }

  synchronized Plan plan(Broadcast<byte[]> packed) {
    if (plan == null) {
      plan = Packed.unpack(packed.value(), Plan.class);
    }
    return plan;
  }

  private void release(long id) {
    synchronized (BY_RUN) {
      long last = ++uses;
      if (--users == 0) {
        CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS)
            .execute(() -> dropIfIdle(id, last));
      }
    }
  }

  private void dropIfIdle(long id, long last) {
    synchronized (BY_RUN) {
      if (users == 0 && uses == last && BY_RUN.remove(id, this)) {
        files.close();
      }
    }
  }

  /** Frees a run's files at once, where its tasks ran in the driver's own process. */
  static void drop(long id) {
    synchronized (BY_RUN) {
      Executor executor = BY_RUN.get(id);
      if (executor != null) {
        executor.dropIfIdle(id, executor.uses);
      }
    }
  }
}
