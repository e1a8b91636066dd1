package dev.deltaload.feed.delta;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.deltaload.Change;
import dev.deltaload.Columns;
import dev.deltaload.Row;
import dev.deltaload.engine.Cursor;
import dev.deltaload.engine.Difference;
import dev.deltaload.format.json.JsonEscapes;
import dev.deltaload.io.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Changes for a {@link Journal}, spelled out on any thread, but for their operations and lines. */
public final class JournalBatch {
  /** One change. Its other members are a JSON object between two indexes of the batch's text. */
  public record Item(
      Change.Kind kind,
      LongSupplier line,
      Columns columns,
      @Nullable Columns sourceColumns,
      int from,
      int to) {}

  private static final SerializedString ROW = new SerializedString("row");

  private final Bytes text = new Bytes();
  private final Bytes value = new Bytes();
  private final JsonGenerator json = Uncheck.get(() -> Journal.JSON.createGenerator(text));
  private final List<Item> items = new ArrayList<>();

  /** Adds a record of a flat file as it stands, with no string made of any value. */
  public void add(Difference difference, boolean upsert) throws IOException {
    Cursor record = difference.record();
    Columns columns = record.file().columns();
    begin(upsert);
    json.writeFieldName(ROW);
    json.writeStartArray();
    for (int column = 0, count = columns.size(); column < count; column++) {
      write(record, column);
    }
    json.writeEndArray();
    Cursor before = difference.before();
    if (before != null && !difference.columns().isEmpty()) {
      json.writeObjectFieldStart("was");
      for (String column : difference.columns()) {
        json.writeFieldName(column);
        write(before, before.file().columns().indexOf(column));
      }
      json.writeEndObject();
    }
    end(difference.kind(), difference.line(), columns, null);
  }

  /**
   * Adds any record.
   *
   * @param source the record before it was converted, if it was
   */
  public void add(
      Change.Kind kind,
      Change change,
      LongSupplier line,
      Row row,
      @Nullable Row source,
      boolean upsert)
      throws IOException {
    begin(upsert);
    array(json, "row", row.values());
    if (source != null) {
      array(json, "source", source.values());
    }
    if (change.before() != null && !change.changedColumns().isEmpty()) {
      json.writeObjectFieldStart("was");
      for (String column : change.changedColumns()) {
        json.writeStringField(column, requireNonNull(change.before()).get(column));
      }
      json.writeEndObject();
    }
    end(kind, line, row.columns(), source == null ? null : source.columns());
  }

  /** The bytes that it holds. */
  public int size() {
    return text.length();
  }

  /** Ends the batch. */
  public List<Item> items() {
    Uncheck.run(json::close);
    return items;
  }

  byte[] text() {
    return text.array();
  }

  static void array(JsonGenerator json, String name, List<? extends @Nullable String> values)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  private void write(Cursor record, int column) throws IOException {
    value.clear();
    if (column >= 0) {
      record.writeValue(column, value);
    }
    if (value.length() == 0) {
      json.writeString(column < 0 ? null : record.value(column));
    } else if (JsonEscapes.needed(value.array(), value.length())) {
      json.writeUTF8String(value.array(), 0, value.length());
    } else {
      json.writeRawUTF8String(value.array(), 0, value.length());
    }
  }

  private void begin(boolean upsert) throws IOException {
    json.writeStartObject();
    if (upsert) {
      json.writeBooleanField("upsert", true);
    }
  }

  private void end(
      Change.Kind kind, LongSupplier line, Columns columns, @Nullable Columns sourceColumns)
      throws IOException {
    json.writeEndObject();
    json.flush();
    int from = items.isEmpty() ? 0 : items.get(items.size() - 1).to();
    items.add(new Item(kind, line, columns, sourceColumns, from, text.length()));
  }
}
