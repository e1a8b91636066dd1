package dev.deltaload.format.json;

import dev.deltaload.io.Words;

/** Tells which texts can go into a JSON string as they stand, which most can. */
public final class JsonEscapes {
  private JsonEscapes() {}

  /** Whether so many bytes of UTF-8 hold a quote, a backslash or a control character. */
  public static boolean needed(byte[] text, int length) {
    long found = 0;
    for (int at = 0; at < length; at += 8) {
      long word = wordAt(text, at);
      long marks =
          Words.equal(word, Words.repeat((byte) '"'))
              | Words.equal(word, Words.repeat((byte) '\\'))
              | Words.equal(word & Words.repeat((byte) 0xE0), 0);
      found |= marks << (8 * Math.max(at + 8 - length, 0));
    }
    return found != 0;
  }

  private static long wordAt(byte[] text, int at) {
    if (at + 8 <= text.length) {
      return Words.get(text, at);
    }
    long word = 0;
    for (int i = text.length - 1; i >= at; i--) {
      word = word << 8 | (text[i] & 0xFF);
    }
    return word;
  }
}
