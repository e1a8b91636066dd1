package dev.deltaload.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Looks at eight bytes at a time. The first byte is a word's lowest, and a <em>mask</em> marks
 * bytes by their top bits.
 */
public final class Words {
  public static final long ONES = 0x0101010101010101L;
  public static final long TOP_BITS = ONES << 7;
  public static final long LOW_BITS = 0x7F * ONES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  public static void set(byte[] bytes, int index, long word) {
    LONGS.set(bytes, index, word);
  }

  public static long repeat(byte value) {
    return (value & 0xFF) * ONES;
  }

  /** The mask of the bytes in which two words agree. */
  public static long equal(long word, long other) {
    long difference = word ^ other;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference) & TOP_BITS;
  }

  /** The index of the first marked byte. */
  public static int first(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  /** The number of marked bytes. On Arm, a multiplication is quicker than a bit count. */
  public static int count(long mask) {
    return (int) (((mask >>> 7) * ONES) >>> 56);
  }
}
