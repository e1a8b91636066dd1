package dev.deltaload.feed.delta;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltaload.DeltaloadException;
import dev.deltaload.FileFormat;
import dev.deltaload.Row;
import dev.deltaload.format.csv.CsvWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as standard CSV or, if the file's name ends in {@code .jsonl}, as JSON Lines of text
 * values, which keep empty and absent apart.
 */
public final class RowWriter implements AutoCloseable {
  private final Path file;
  private final List<String> columns;
  private final @Nullable CsvWriter csv;
  private final @Nullable JsonGenerator json;

  public RowWriter(Path file, List<String> columns) {
    this.file = file;
    this.columns = columns;
    try {
      OutputStream out = Files.newOutputStream(file);
      boolean lines = FileFormat.ofName(file.toString()) == FileFormat.JSONL;
      json = lines ? Journal.JSON.createGenerator(out) : null;
      csv = lines ? null : new CsvWriter(out);
      if (csv != null) {
        csv.write(columns);
      }
    } catch (IOException e) {
      throw DeltaloadException.io(file, "write", e);
    }
  }

  /** Writes a record's values under this file's columns, by name. */
  public void write(Row row) {
    write(Keys.of(row, row.columns().names().equals(columns) ? List.of() : columns));
  }

  public void write(List<? extends @Nullable String> values) {
    try {
      if (csv != null) {
        csv.write(values);
      } else if (json != null) {
        json.writeStartObject();
        for (int i = 0; i < values.size(); i++) {
          json.writeStringField(columns.get(i), values.get(i));
        }
        json.writeEndObject();
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw DeltaloadException.io(file, "write", e);
    }
  }

  @Override
  public void close() {
    try {
      org.apache.commons.io.IOUtils.close(csv != null ? csv : json);
    } catch (IOException e) {
      throw DeltaloadException.io(file, "write", e);
    }
  }
}
