package dev.deltaload.spark.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Notes for the benchmark what an application shuffled, and its time without Spark's start. */
public final class ShuffleMeter extends SparkListener {
  private long bytes;
  private long first = Long.MAX_VALUE;
  private long last;

  @Override
  public void onJobStart(SparkListenerJobStart job) {
    first = Math.min(first, job.time());
  }

  @Override
  public void onJobEnd(SparkListenerJobEnd job) {
    last = job.time();
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.taskMetrics() != null) {
      bytes += task.taskMetrics().shuffleWriteMetrics().bytesWritten();
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    try {
      Files.writeString(
          Path.of("note"),
          String.format(
              Locale.ROOT, "%.1f s in jobs, %.0f MB shuffled", (last - first) / 1e3, bytes / 1e6));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
