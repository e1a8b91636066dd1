package dev.deltaload.feed.table;

import dev.deltaload.feed.table.column.MisfitException;
import dev.deltaload.feed.table.dialect.Column;
import dev.deltaload.value.UnfitValueException;
import dev.deltaload.value.ValueType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column of the source and its column in the table.
 *
 * @param declared the type by which the feed reads it
 */
record Field(Column column, ValueType declared, boolean key) {
  /**
   * What to store for a text of the source.
   *
   * @throws MisfitException that names the column
   */
  @Nullable String convert(@Nullable String text) {
    try {
      String value = text == null ? null : fit(text);
      if (value == null && key && column.type().isText()) {
        return "";
      }
      if (value == null && (key || !column.nullable())) {
        throw new MisfitException(
            "it is empty, but %s. Fill it in."
                .formatted(key ? "part of the key" : "the column is NOT NULL"));
      }
      return value;
    } catch (MisfitException | UnfitValueException e) {
      throw new MisfitException(column.name() + ": " + e.getMessage());
    }
  }

  private @Nullable String fit(String text) {
    String canonical = declared.kind() == ValueType.Kind.TEXT ? text : declared.canonical(text);
    return canonical == null ? null : store(canonical);
  }

  private @Nullable String store(String canonical) {
    return column.type().fit(isFlag() ? canonical.equals("true") ? "1" : "0" : canonical);
  }

  /** Whether true and false go in as 1 and 0, which suits boolean and number columns alike. */
  private boolean isFlag() {
    return declared.kind() == ValueType.Kind.BOOLEAN && !column.type().isText();
  }

  /** Gives equal results for canonical texts that the column would store alike. */
  String normalize(String canonical) {
    try {
      return canonical.isEmpty() ? "" : Objects.requireNonNullElse(store(canonical), "");
    } catch (MisfitException e) {
      return canonical;
    }
  }

  /** Whether a stored value must be spelled anew for the declared type to read it. */
  boolean needsRespelling() {
    return declared.kind().isNumber() && !declared.equals(declared.plain());
  }

  /** A stored value, as the source would spell it. */
  String respell(String stored) {
    try {
      Object value = declared.plain().parse(stored);
      return value == null ? stored : declared.respell(value);
    } catch (UnfitValueException e) {
      return stored;
    }
  }
}
