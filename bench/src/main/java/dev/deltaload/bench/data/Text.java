package dev.deltaload.bench.data;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A block of UTF-8 text, filled without making objects so that a gigabyte takes seconds. */
final class Text {
  private static final int BLOCK = 1 << 18;

  /** Twice the block, so that a record begun in the block always fits. */
  private final byte[] bytes = new byte[2 * BLOCK];

  private int length;

  int length() {
    return length;
  }

  boolean isFull() {
    return length >= BLOCK;
  }

  Text put(char ascii) {
    bytes[length++] = (byte) ascii;
    return this;
  }

  Text put(byte[] utf8) {
    System.arraycopy(utf8, 0, bytes, length, utf8.length);
    length += utf8.length;
    return this;
  }

  /** Writes a number that is not negative, with leading zeros up to {@code width} digits. */
  Text number(long value, int width) {
    int digits = 1;
    for (long limit = 10; limit <= value; limit *= 10) {
      digits++;
    }
    int start = length;
    length += Math.max(digits, width);
    long rest = value;
    for (int i = length - 1; i >= start; i--, rest /= 10) {
      bytes[i] = (byte) ('0' + rest % 10);
    }
    return this;
  }

  /** How often a character occurs from {@code start} on. */
  int count(char ascii, int start) {
    int found = 0;
    for (int i = start; i < length; i++) {
      if (bytes[i] == ascii) {
        found++;
      }
    }
    return found;
  }

  /** Whether the text from {@code start} on has to be quoted to be one CSV field. */
  boolean needsQuotes(int start) {
    for (int i = start; i < length; i++) {
      if (bytes[i] == ',' || bytes[i] == '"' || bytes[i] == '\n') {
        return true;
      }
    }
    return false;
  }

  /** Quotes the text from {@code start} on, and doubles the quotes within it. */
  void quote(int start) {
    int from = length;
    length += count('"', start) + 2;
    int to = length;
    bytes[--to] = '"';
    while (from > start) {
      byte next = bytes[--from];
      bytes[--to] = next;
      if (next == '"') {
        bytes[--to] = '"';
      }
    }
    bytes[start] = '"';
  }

  void drainTo(OutputStream out, Charset encoding) throws IOException {
    if (encoding.equals(StandardCharsets.UTF_8)) {
      out.write(bytes, 0, length);
    } else {
      out.write(new String(bytes, 0, length, StandardCharsets.UTF_8).getBytes(encoding));
    }
    length = 0;
  }
}
