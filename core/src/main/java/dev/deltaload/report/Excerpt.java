package dev.deltaload.report;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts users' values to size, and brings out what the eye would miss in them. */
final class Excerpt {
  private Excerpt() {}

  /** The start of a value. */
  static String of(@Nullable String value, int length) {
    return cut(Objects.requireNonNullElse(value, ""), 0, length);
  }

  /** The part of a value in which it first differs from another. */
  static String against(@Nullable String value, @Nullable String other, int length) {
    String text = Objects.requireNonNullElse(value, "");
    String that = Objects.requireNonNullElse(other, "");
    int same = 0;
    while (same < Math.min(text.length(), that.length())
        && text.charAt(same) == that.charAt(same)) {
      same++;
    }
    boolean hidden = same >= length - 1 && Math.max(text.length(), that.length()) > length;
    return cut(text, hidden ? same - length / 3 : 0, length);
  }

  private static String cut(String text, int from, int length) {
    int start = boundary(text, from);
    int end = boundary(text, Math.min(text.length(), from + length));
    return (start > 0 ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : "");
  }

  private static int boundary(String text, int at) {
    return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }

  /** Spells out characters that are invisible, or that would steer a terminal or reorder a line. */
  static String visible(String text) {
    return spellOut(text, false);
  }

  /** As {@link #visible}, in quotes, with accents that stand apart from their letters shown too. */
  static String quoted(String text) {
    return "'" + spellOut(text, true) + "'";
  }

  private static String spellOut(String text, boolean accents) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (isHidden(c) || (accents && c >= 0x300 && c < 0x370)) {
        shown.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private static boolean isHidden(char c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }
}
