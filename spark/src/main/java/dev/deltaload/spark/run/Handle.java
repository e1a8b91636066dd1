package dev.deltaload.spark.run;

import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;

/** Leads a task to its {@link Run}. The seed tells runs apart, across Spark contexts too. */
record Handle(long seed, Broadcast<byte[]> run) implements Serializable {
  Executor executor() {
    return Executor.of(seed, run);
  }
}
