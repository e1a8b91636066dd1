package dev.deltaload.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaload.bench.data.Column.Value;
import java.util.Arrays;

/** The kinds of value that exports hold. */
final class Values {
  private Values() {}

  static Value code(String prefix, int digits) {
    byte[] start = prefix.getBytes(UTF_8);
    return (out, seed) -> out.put(start).number(seed, digits);
  }

  static Value integer(long from, long until) {
    return (out, seed) -> out.number(from + seed % (until - from), 1);
  }

  /** An amount with two decimals, in a range given in cents. */
  static Value money(long from, long until) {
    return (out, seed) -> {
      long cents = from + seed % (until - from);
      if (cents < 0) {
        out.put('-');
      }
      out.number(Math.abs(cents) / 100, 1).put('.').number(Math.abs(cents) % 100, 2);
    };
  }

  static Value date() {
    return (out, seed) -> {
      out.number(2020 + seed / 336 % 6, 4).put('-');
      out.number(1 + seed / 28 % 12, 2).put('-').number(1 + seed % 28, 2);
    };
  }

  static Value timestamp() {
    Value date = date();
    return (out, seed) -> {
      date.write(out, seed / 86_400);
      out.put('T').number(seed / 3600 % 24, 2);
      out.put(':').number(seed / 60 % 60, 2).put(':').number(seed % 60, 2);
    };
  }

  /** One of the choices, which are separated by bars. */
  static Value oneOf(String choices) {
    byte[][] texts =
        Arrays.stream(choices.split("\\|", -1)).map(t -> t.getBytes(UTF_8)).toArray(byte[][]::new);
    return (out, seed) -> out.put(texts[(int) (seed % texts.length)]);
  }

  /** From {@code least} to {@code most} words, with spaces between them. */
  static Value phrase(Value word, int least, int most) {
    return (out, seed) -> {
      word.write(out, Dice.roll(seed, 0));
      for (long i = least + seed % (most - least + 1) - 1; i > 0; i--) {
        word.write(out.put(' '), Dice.roll(seed, i));
      }
    };
  }

  /** A value that is followed by another, about once in {@code period} records. */
  static Value sometimes(Value always, int period, Value extra) {
    return (out, seed) -> {
      always.write(out, seed);
      if (Dice.roll(seed, -period) % period == 0) {
        extra.write(out, seed >>> 8);
      }
    };
  }
}
