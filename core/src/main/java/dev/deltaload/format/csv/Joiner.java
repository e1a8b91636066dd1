package dev.deltaload.format.csv;

import dev.deltaload.engine.Rules;
import dev.deltaload.io.Bytes;
import dev.deltaload.io.Words;
import java.util.function.UnaryOperator;

/** Lays some values of a record end to end, in a form that does not depend on their spelling. */
final class Joiner {
  private final CsvScanner scanner;
  private final Selection columns;
  private final boolean normalize;
  private final byte terminator;
  private final long hidden;
  private final boolean marksEmpty;
  private final Bytes value = new Bytes();
  private final Bytes joined = new Bytes();

  /** For a key hash: see {@link Rules#hashKey}. */
  static Joiner forKeyHash(CsvScanner scanner, Selection key, Rules rules) {
    return new Joiner(scanner, key, true, rules.separator(), Rules.BOUNDARY, false);
  }

  /** For an exact key, whose parts each end in {@link Rules#BOUNDARY}. */
  static Joiner forKey(CsvScanner scanner, Selection key, Rules rules) {
    return new Joiner(scanner, key, true, Rules.BOUNDARY, Rules.BOUNDARY, rules.key().isEmpty());
  }

  /**
   * For a value hash. A separator inside a value becomes {@link Rules#BOUNDARY}, so that a record
   * without quotes is, as it stands, in this form.
   */
  static Joiner forValueHash(CsvScanner scanner, Selection compared, Rules rules) {
    return new Joiner(scanner, compared, false, rules.separator(), rules.separator(), true);
  }

  private Joiner(
      CsvScanner scanner,
      Selection columns,
      boolean normalize,
      byte terminator,
      byte hidden,
      boolean marksEmpty) {
    this.scanner = scanner;
    this.columns = columns;
    this.normalize = normalize && columns.hasNormalizers();
    this.terminator = terminator;
    this.hidden = Words.repeat(hidden);
    this.marksEmpty = marksEmpty && scanner.keepsQuotedEmpty();
  }

  /** The values of the scanner's record, each followed by the terminator. */
  Bytes join() {
    scanner.note(columns.fieldsNeeded());
    joined.clear();
    if (normalize || marksEmpty || scanner.escaped) {
      for (int i = 0; i < columns.size(); i++) {
        spell(i);
        value.room(16);
        byte[] out = joined.room(value.length() + 17);
        joined.setLength(append(value.array(), 0, value.length(), out, joined.length()));
      }
      return joined;
    }
    byte[] out = joined.room(scanner.end - scanner.start + columns.size() + 16);
    int length = 0;
    for (int i = 0; i < columns.size(); i++) {
      int field = columns.field(i);
      if (field < 0) {
        out[length++] = terminator;
      } else {
        int from = scanner.fieldStart(field);
        int quotes = scanner.opensQuotes(from) ? 1 : 0;
        length =
            append(scanner.bytes, from + quotes, scanner.fieldEnd(field) - quotes, out, length);
      }
    }
    joined.setLength(length);
    return joined;
  }

  private void spell(int column) {
    int field = columns.field(column);
    value.clear();
    if (field >= 0) {
      scanner.writeValue(field, value);
    }
    UnaryOperator<String> normalizer = normalize ? columns.normalizer(column) : null;
    if (normalizer != null) {
      String normal = normalizer.apply(value.toString());
      value.clear().write(normal);
    }
    if (marksEmpty && value.length() == 0 && field >= 0 && !scanner.isEmpty(field)) {
      // Like the boundary, this byte is never part of UTF-8.
      value.write(0xFE);
    }
  }

  /**
   * Copies pairs of words, one pair for most values, for which both arrays have room. Returns the
   * new length.
   */
  private int append(byte[] bytes, int from, int to, byte[] out, int length) {
    int shift = length - from;
    do {
      Words.set(out, from + shift, hide(Words.get(bytes, from)));
      Words.set(out, from + shift + 8, hide(Words.get(bytes, from + 8)));
      from += 16;
    } while (from < to);
    out[to + shift] = terminator;
    return to + shift + 1;
  }

  private long hide(long word) {
    return word | ((Words.equal(word, hidden) >>> 7) * 0xFF);
  }
}
