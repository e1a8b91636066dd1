package dev.deltaload.format.csv;

import static dev.deltaload.io.Words.LOW_BITS;
import static dev.deltaload.io.Words.ONES;
import static dev.deltaload.io.Words.TOP_BITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaload.ByteSize;
import dev.deltaload.format.Text;
import dev.deltaload.io.Bytes;
import dev.deltaload.io.Window;
import dev.deltaload.io.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the records and fields of delimited text, eight bytes at a time. It counts all fields of a
 * record, but notes the places of only as many as are wanted, since that is the slow part.
 *
 * <p>A quote opens a quoted field only at the field's start, and is text anywhere else. CR, LF and
 * CRLF each end a record.
 */
final class CsvScanner {
  /**
   * The record is {@code bytes[start]} up to {@code bytes[end]}, and its line end up to {@code
   * after}.
   */
  byte[] bytes;

  int start;
  int end;
  int after;
  int fields;

  /** Whether the record may hold bytes outside ASCII. */
  boolean beyondAscii;

  /** Whether any field is quoted or has an escape. */
  boolean quoted;

  /** Whether any value has a doubled quote or an escape. */
  boolean escaped;

  /** Whether text follows a closing quote. */
  boolean malformed;

  private final Text text;
  private final Window window;
  private final int recordLimit;
  private final byte[] delimiter;
  private final byte lead;
  private final byte quote;
  private final byte escape;
  private final boolean padded;
  private final boolean quotedEmpty;
  private final long delimiters;
  private final long quotes;

  /** Whether the dialect is one whose delimiters must be looked at one by one. */
  private final boolean unusual;

  private int[] fieldEnds = new int[8];
  private int wanted;
  private int noted;
  private int limit;

  /** The fields of the last record if it was split, as the next one then probably will be. */
  private int lastSplit;

  CsvScanner(Text text, long end, Dialect dialect, int recordLimit, int blockSize) {
    this.text = text;
    this.window = new Window(text.content(), end, blockSize);
    this.bytes = window.bytes();
    this.recordLimit = recordLimit;
    this.delimiter = dialect.delimiter().getBytes(UTF_8);
    this.quote = dialect.quote();
    this.escape = dialect.escape();
    this.padded = dialect.padded();
    this.quotedEmpty = dialect.quotedEmpty();
    this.lead = delimiter[0];
    this.delimiters = Words.repeat(lead);
    this.quotes = Words.repeat(quote);
    this.unusual = delimiter.length > 1 || escape != Dialect.NONE || padded;
  }

  /** Has the places of so many leading fields noted for every record. */
  void want(int count) {
    wanted = count;
    reserve(count);
  }

  void seek(long position) {
    after = window.seek(position);
    limit = window.limit();
  }

  long position(int index) {
    return window.position(index);
  }

  /** Moves to the next record, which may be blank. */
  boolean next() {
    start = after;
    int count = Math.max(wanted, lastSplit);
    lastSplit = 0;
    return (start < limit && scan(count) && after < limit && end - start <= recordLimit)
        || nextAtBufferEnd();
  }

  private boolean nextAtBufferEnd() {
    while (true) {
      boolean closed = start < limit && scan(wanted);
      if (start < limit && (closed ? end : limit) - start > recordLimit) {
        throw text.error(
            position(start),
            "the record is longer than %s. Is a quote not closed? If not, raise --max-record-size."
                .formatted(new ByteSize(recordLimit)));
      }
      if (closed && (after < limit || window.reachesEnd())) {
        after = Math.min(after, limit);
        return true;
      }
      if (window.reachesEnd()) {
        if (start < limit) {
          throw text.error(
              position(start),
              "a quote is never closed. Was the file cut short? If quotes are plain text in it,"
                  + " give --quote ''.");
        }
        return false;
      }
      window.advance(start);
      start = after = 0;
      bytes = window.bytes();
      limit = window.limit();
      // These two stop the scan's loops, which therefore need not watch the limit.
      bytes[limit] = '\n';
      bytes[limit + 1] = quote;
    }
  }

  /** Scans the record at {@link #start}. Returns false if the buffer ends inside quotes. */
  private boolean scan(int wanted) {
    byte[] bytes = this.bytes;
    int[] fieldEnds = this.fieldEnds;
    long quotes = this.quotes;
    long delimiters = this.delimiters;
    int at = start;
    int separators = 0;
    int fieldStart = at;
    long seen = 0;
    quoted = escaped = malformed = false;
    beyondAscii = unusual;
    while (true) {
      long word = Words.get(bytes, at);
      long stops = stopsIn(word, quotes);
      if (separators >= wanted && !unusual) {
        // Most of the time is spent here.
        while (stops == 0) {
          seen |= word;
          separators += Words.count(matches(word, delimiters));
          word = Words.get(bytes, at += 8);
          stops = stopsIn(word, quotes);
        }
      }
      long found = matches(word, delimiters);
      if (unusual) {
        stops |= Words.equal(word, delimiters) | Words.equal(word, Words.repeat(escape));
        found = 0;
      }
      seen |= word;
      found &= (stops - 1) & ~stops;
      if (separators < wanted) {
        for (; found != 0; found &= found - 1) {
          fieldEnds[separators++] = at + Words.first(found);
        }
      } else {
        separators += Words.count(found);
      }
      if (stops == 0) {
        at += 8;
        continue;
      }

      at += Words.first(stops);
      byte stop = bytes[at];
      if (stop == '\n' || stop == '\r') {
        break;
      } else if (stop == quote && (at == fieldStart || (!unusual && bytes[at - 1] == lead))) {
        at = skipQuoted(at + 1);
        if (at > limit) {
          return false;
        }
      } else if (unusual && isDelimiter(at)) {
        fieldEnds[Math.min(separators++, wanted)] = at;
        at = fieldStart = afterDelimiter(at);
      } else if (isEscape(at)) {
        quoted = escaped = true;
        at += 2;
      } else {
        at++;
      }
    }
    fieldEnds[Math.min(separators, wanted)] = at;
    noted = wanted;
    fields = separators + 1;
    beyondAscii |= (seen & TOP_BITS) != 0;
    end = at;
    after = at + (bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1);
    return true;
  }

  /**
   * The mask of quotes, line ends and a few rare controls, but not tabs. With the top bits cleared,
   * adding to a byte sets its top bit without touching the next.
   */
  private static long stopsIn(long word, long quotes) {
    long low = word & LOW_BITS;
    long noBreak = (low ^ (0x0E * ONES)) + (0x80 - 5) * ONES;
    return ~((noBreak & ((low ^ quotes) + LOW_BITS)) | word) & TOP_BITS;
  }

  /** The mask of the bytes that equal an ASCII character. */
  private static long matches(long word, long character) {
    return ~((((word & LOW_BITS) ^ character) + LOW_BITS) | word) & TOP_BITS;
  }

  /** The index after the closing quote, which is past the limit if there is none. */
  private int skipQuoted(int at) {
    byte[] bytes = this.bytes;
    long seen = 0;
    quoted = true;
    while (true) {
      long word = Words.get(bytes, at);
      long stops = Words.equal(word, quotes);
      if (escape != Dialect.NONE) {
        stops |= Words.equal(word, Words.repeat(escape));
      }
      seen |= word;
      if (stops == 0) {
        at += 8;
        continue;
      }
      at += Words.first(stops);
      if (at >= limit) {
        return limit + 1;
      } else if (bytes[at] == quote ? bytes[at + 1] == quote : isEscape(at)) {
        escaped = true;
        at += 2;
      } else if (bytes[at++] == quote) {
        byte next = bytes[at];
        malformed |= !isDelimiter(at) && next != '\n' && next != '\r';
        beyondAscii |= (seen & TOP_BITS) != 0;
        return at;
      }
    }
  }

  private boolean isDelimiter(int at) {
    int to = at + delimiter.length;
    return bytes[at] == lead
        && (!unusual || (to <= limit && Arrays.equals(bytes, at, to, delimiter, 0, to - at)));
  }

  private int afterDelimiter(int at) {
    int next = at + delimiter.length;
    return padded && bytes[next] == ' ' ? next + 1 : next;
  }

  /** An escape before any other character is text, as in a Windows path. */
  private boolean isEscape(int at) {
    if (bytes[at] != escape || escape == Dialect.NONE || at + 1 >= limit) {
      return false;
    }
    byte next = bytes[at + 1];
    return next == quote || next == escape || next == lead || next == '\n' || next == '\r';
  }

  /** How many of the buffered bytes, from this record on, equal those of another scanner. */
  int sharedBytes(CsvScanner other) {
    int first = Arrays.mismatch(bytes, start, limit, other.bytes, other.start, other.limit);
    return first < 0 ? limit - start : first;
  }

  /**
   * The first field, from this one on, whose bytes are not those of the same field in another
   * scanner's record. Both records are split.
   */
  int firstUnlike(int field, CsvScanner other) {
    int from = fieldStart(field);
    int otherFrom = other.fieldStart(field);
    int equal = Arrays.mismatch(bytes, from, end, other.bytes, otherFrom, other.end);
    if (equal < 0) {
      return fields;
    }
    while (field < Math.min(fields, other.fields)
        && fieldEnds[field] - from <= equal
        && fieldEnds[field] - from == other.fieldEnds[field] - otherFrom) {
      field++;
    }
    return field;
  }

  /** A quick test that every record with only empty fields passes, and few others. */
  boolean mayBeBlank() {
    byte first = bytes[start];
    return start == end || first == lead || (first == quote && bytes[start + 1] == quote);
  }

  /** Notes the places of all fields of this record. */
  void split() {
    note(fields);
    lastSplit = fields;
  }

  /** Notes the places of so many leading fields of this record. */
  void note(int count) {
    if (noted < count) {
      reserve(count);
      scan(count);
      after = Math.min(after, limit);
    }
  }

  private void reserve(int count) {
    // One word can hold eight delimiters past the wanted ones.
    if (fieldEnds.length < count + 8) {
      fieldEnds = Arrays.copyOf(fieldEnds, count + 8);
    }
  }

  /** Where a noted field starts, with its quote if it has one. */
  int fieldStart(int field) {
    return field == 0 ? start : afterDelimiter(fieldEnds[field - 1]);
  }

  int fieldEnd(int field) {
    return fieldEnds[field];
  }

  /** Whether a noted field's bytes are its value. */
  boolean isPlain(int field) {
    return !quoted || (!isQuoted(field) && !(escaped && escape != Dialect.NONE));
  }

  boolean isQuoted(int field) {
    return quoted && quote != Dialect.NONE && bytes[fieldStart(field)] == quote;
  }

  boolean keepsQuotedEmpty() {
    return quotedEmpty;
  }

  /** Whether a noted field has no value. */
  boolean isEmpty(int field) {
    return fieldEnd(field) - fieldStart(field) == (!quotedEmpty && isQuoted(field) ? 2 : 0);
  }

  /** Appends the value of a noted field. */
  void writeValue(int field, Bytes out) {
    int from = fieldStart(field);
    int to = fieldEnd(field);
    boolean inQuotes = isQuoted(field);
    if (inQuotes) {
      from++;
      to--;
    }
    if (!escaped || isPlain(field)) {
      out.writePadded(bytes, from, to - from);
      return;
    }
    for (int at = from; at < to; at++) {
      if ((inQuotes && bytes[at] == quote) || isEscape(at)) {
        at++;
      }
      out.write(bytes[at]);
    }
  }

  /** The value of a noted field. */
  String value(int field, Bytes scratch) {
    if (isPlain(field)) {
      return new String(bytes, fieldStart(field), fieldEnd(field) - fieldStart(field), UTF_8);
    }
    writeValue(field, scratch.clear());
    return scratch.toString();
  }

  List<String> values() {
    split();
    Bytes scratch = new Bytes();
    List<String> values = new ArrayList<>(fields);
    for (int field = 0; field < fields; field++) {
      values.add(value(field, scratch));
    }
    return values;
  }
}
