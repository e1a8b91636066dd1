package dev.deltaload.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Tells whether bytes are well-formed UTF-8, for one thread. */
public final class Utf8Check {
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(4096);

  public boolean isValid(byte[] bytes, int from, int to) {
    ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
    CoderResult result;
    do {
      result = decoder.reset().decode(input, discarded.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }
}
