package dev.deltaload;

import dev.deltaload.value.ValueType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What counts as a difference. A column that is not compared still travels with its record.
 *
 * @param columns the only columns to compare beside the key; all, if empty
 * @param ignoreColumns columns not to compare
 * @param duplicates what to do when one key stands in a file with different values
 * @param trim whether spaces around a value are ignored
 * @param ignoreCase whether letter case is ignored
 * @param round columns whose numbers are compared at so many decimal places
 * @param types columns that are compared by value, so that {@code 12.50} equals {@code 12.5}
 */
public record CompareOptions(
    List<String> columns,
    List<String> ignoreColumns,
    Duplicates duplicates,
    boolean trim,
    boolean ignoreCase,
    Map<String, Integer> round,
    Map<String, ValueType> types) {

  /** Every column, as exact text. */
  public static final CompareOptions DEFAULTS =
      new CompareOptions(null, null, null, false, false, null, null);

  /** Which record stands for a key that repeats with different values. */
  public enum Duplicates {
    ERROR,
    FIRST,
    LAST
  }

  /** Takes the default for each null. */
  public CompareOptions(
      @Nullable List<String> columns,
      @Nullable List<String> ignoreColumns,
      @Nullable Duplicates duplicates,
      boolean trim,
      boolean ignoreCase,
      @Nullable Map<String, Integer> round,
      @Nullable Map<String, ValueType> types) {
    this.columns = columns == null ? List.of() : List.copyOf(columns);
    this.ignoreColumns = ignoreColumns == null ? List.of() : List.copyOf(ignoreColumns);
    this.duplicates = duplicates == null ? Duplicates.ERROR : duplicates;
    this.trim = trim;
    this.ignoreCase = ignoreCase;
    this.round = round == null ? Map.of() : Map.copyOf(round);
    this.types = types == null ? Map.of() : Map.copyOf(types);
  }

  public CompareOptions withColumns(String... columns) {
    return new CompareOptions(
        List.of(columns), ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withIgnoreColumns(String... ignoreColumns) {
    return new CompareOptions(
        columns, List.of(ignoreColumns), duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withDuplicates(Duplicates duplicates) {
    return new CompareOptions(columns, ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withTrim(boolean trim) {
    return new CompareOptions(columns, ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withIgnoreCase(boolean ignoreCase) {
    return new CompareOptions(columns, ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withRound(Map<String, Integer> round) {
    return new CompareOptions(columns, ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }

  public CompareOptions withTypes(Map<String, ValueType> types) {
    return new CompareOptions(columns, ignoreColumns, duplicates, trim, ignoreCase, round, types);
  }
}
