package dev.deltaload;

import java.nio.file.Path;

/**
 * A file to read.
 *
 * @param name what messages call it; its extension also tells the format
 */
public record Input(Path path, String name, ReadOptions options) {
  public static Input of(Path path) {
    return new Input(path, path.toString(), ReadOptions.DEFAULTS);
  }

  public Input named(String name) {
    return new Input(path, name, options);
  }

  public Input with(ReadOptions options) {
    return new Input(path, name, options);
  }
}
