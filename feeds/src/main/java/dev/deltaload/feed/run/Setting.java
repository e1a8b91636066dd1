package dev.deltaload.feed.run;

import dev.deltaload.ByteSize;
import dev.deltaload.feed.config.Config;
import dev.deltaload.feed.disk.Disk;
import dev.deltaload.feed.state.StateFolder;
import java.time.Clock;

/** What runs work with. */
public record Setting(
    Config config, Clock clock, Disk disk, int threads, ByteSize memory, RunListener listener) {

  public StateFolder state() {
    return new StateFolder(config, disk);
  }
}
