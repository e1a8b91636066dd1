package dev.deltaload.connector.peer;

import dev.deltaload.feed.config.Config;
import dev.deltaload.feed.disk.Disk;
import dev.deltaload.feed.store.Store;
import dev.deltaload.feed.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A folder with a configuration, as a user has it. */
public record Project(Path folder) {
  public Config configure(String yaml) {
    return Config.read(write("deltaload.yaml", yaml), Map.of());
  }

  /** The store of a connection with these settings. */
  public Store store(String settings) {
    Config config =
        configure(
            """
            connections: {far: {%s}}
            feeds: {f: {source: {folder: in}, target: {folder: out}}}
            """
                .formatted(settings));
    return Stores.open(config, "far", Disk.REAL);
  }

  public Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
