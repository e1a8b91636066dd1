package dev.deltaload.feed.delta;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltaload.Columns;
import dev.deltaload.DeltaloadException;
import dev.deltaload.Row;
import dev.deltaload.feed.deliver.Entry;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a {@link Journal}. Its file appears with the first change. */
public final class JournalWriter implements AutoCloseable {
  private final Path file;
  private @Nullable JsonGenerator json;
  private @Nullable Columns columns;
  private @Nullable Columns sourceColumns;

  public JournalWriter(Path file) {
    this.file = file;
  }

  public void write(Recorded change) {
    Entry entry = change.entry();
    Row source = change.source();
    try {
      if (json == null) {
        json =
            Journal.JSON.createGenerator(
                new BufferedOutputStream(Files.newOutputStream(file), 1 << 16));
      }
      columns = announce(json, "columns", columns, entry.row().columns());
      if (source != null) {
        sourceColumns = announce(json, "source_columns", sourceColumns, source.columns());
      }
      json.writeStartObject();
      json.writeStringField("op", entry.kind().label());
      json.writeNumberField("line", entry.line());
      if (entry.upsert()) {
        json.writeBooleanField("upsert", true);
      }
      array(json, "row", entry.row().values());
      if (source != null) {
        array(json, "source", source.values());
      }
      if (!change.was().isEmpty()) {
        json.writeObjectFieldStart("was");
        for (String column : change.was().keySet()) {
          json.writeStringField(column, change.was().get(column));
        }
        json.writeEndObject();
      }
      endLine(json);
    } catch (IOException e) {
      throw DeltaloadException.io(file, "write", e);
    }
  }

  private static Columns announce(
      JsonGenerator json, String name, @Nullable Columns before, Columns now) throws IOException {
    if (!Objects.equals(now, before)) {
      json.writeStartObject();
      array(json, name, now.names());
      endLine(json);
    }
    return now;
  }

  private static void array(
      JsonGenerator json, String name, List<? extends @Nullable String> values) throws IOException {
    json.writeArrayFieldStart(name);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  private static void endLine(JsonGenerator json) throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  @Override
  public void close() {
    try {
      if (json != null) {
        json.close();
      }
    } catch (IOException e) {
      throw DeltaloadException.io(file, "write", e);
    }
  }
}
