package dev.deltaload.engine;

import dev.deltaload.Columns;
import dev.deltaload.CompareOptions;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a value to what counts of it under {@code trim}, {@code ignoreCase} and {@code round}.
 */
record Loosening(boolean trim, boolean ignoreCase, @Nullable Integer places)
    implements UnaryOperator<String> {

  /** The bounds keep a value such as {@code 1e999999999} from being written out. */
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,400}(\\.\\d{0,400})?|\\.\\d{1,400})([eE][+-]?\\d{1,3})?");

  static @Nullable Loosening of(CompareOptions options, String column) {
    Integer places = null;
    for (Map.Entry<String, Integer> entry : options.round().entrySet()) {
      if (Columns.fold(entry.getKey()).equals(Columns.fold(column))) {
        places = entry.getValue();
      }
    }
    return options.trim() || options.ignoreCase() || places != null
        ? new Loosening(options.trim(), options.ignoreCase(), places)
        : null;
  }

  @Override
  public String apply(String value) {
    String text = trim ? value.strip() : value;
    if (places != null && NUMBER.matcher(text).matches()) {
      return new BigDecimal(text).setScale(places, RoundingMode.HALF_UP).toPlainString();
    }
    return ignoreCase ? text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT) : text;
  }
}
