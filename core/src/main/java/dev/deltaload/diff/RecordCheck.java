package dev.deltaload.diff;

import dev.deltaload.Row;
import dev.deltaload.value.UnfitValueException;
import dev.deltaload.value.ValueType;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A test that each added and changed record must pass. Several threads call it at once. */
@FunctionalInterface
public interface RecordCheck {
  /** What is wrong with a record and how to put it right, or null if it is sound. */
  @Nullable String fault(Row row);

  /** Tests that the values in some columns fit their types. */
  static RecordCheck types(Map<String, ValueType> types) {
    Map<String, ValueType> inOrder = new TreeMap<>(types);
    return row -> {
      for (Map.Entry<String, ValueType> column : inOrder.entrySet()) {
        try {
          column.getValue().parse(row.get(column.getKey()));
        } catch (UnfitValueException e) {
          return e.in(column.getKey());
        }
      }
      return null;
    };
  }
}
