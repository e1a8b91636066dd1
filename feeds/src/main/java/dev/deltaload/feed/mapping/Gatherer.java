package dev.deltaload.feed.mapping;

import dev.deltaload.engine.Piles;

/**
 * Adds up records of one key that come close together, before they reach the piles. Each recent key
 * has one place, from which the next key with that place pushes it out. One thread uses it.
 */
final class Gatherer {
  private static final int WORDS = 1 << 18;

  /** Below one hit in eight of so many records, the next {@link #PAUSE} go straight on. */
  private static final int TRIAL = 1 << 16;

  private static final int PAUSE = 1 << 21;

  private final Addend addend;
  private final Piles.Writer writer;
  private final boolean takesLast;

  /** In each place, a word with the length and the pile, and then the addend. */
  private long[] places = new long[0];

  private int width;

  /** Negative during a pause. A small file is done before the first one ends. */
  private int tries = -4096;

  private int hits;

  Gatherer(Addend addend, Piles.Writer writer, boolean takesLast) {
    this.addend = addend;
    this.writer = writer;
    this.takesLast = takesLast;
  }

  /** Takes the addend as it is now. */
  void add(int hash, int pile) {
    if (++tries == TRIAL) {
      tries = hits < TRIAL / 8 ? -PAUSE : 0;
      hits = 0;
    }
    if (tries == 0 && addend.length >= width && addend.length < 32) {
      flush();
      width = Integer.highestOneBit(addend.length) * 2;
      places = new long[WORDS + 1];
    }
    if (tries < 0 || addend.length >= width) {
      writer.add(pile, addend.words, 0, addend.length);
      return;
    }
    int place = (hash * width) & (WORDS - 1);
    long label = (long) addend.length << 32 | pile;
    if (places[place] == label && merge(place + 1)) {
      hits++;
      return;
    }
    pushOut(place);
    places[place] = label;
    for (int i = 0; i < addend.length; i++) {
      places[place + 1 + i] = addend.words[i];
    }
  }

  /** Takes only the plain case: the same key and tail, and sums that stay small. */
  private boolean merge(int at) {
    long[] entry = addend.words;
    boolean plain = Addend.keyWords(places[at]) == Addend.keyWords(entry[0]);
    for (int i = addend.keyStart(); i < addend.length; i++) {
      plain &= places[at + i] == entry[i];
    }
    for (int i = 1; i <= addend.amounts; i++) {
      plain = plain && Amounts.add(places[at + i], entry[i]) != Amounts.LARGE;
    }
    if (plain) {
      for (int i = 1; i <= addend.amounts; i++) {
        places[at + i] = Amounts.add(places[at + i], entry[i]);
      }
      places[at] = takesLast ? Math.max(places[at], entry[0]) : Math.min(places[at], entry[0]);
    }
    return plain;
  }

  private void pushOut(int place) {
    if (places[place] != 0) {
      writer.add((int) places[place], places, place + 1, (int) (places[place] >>> 32));
      places[place] = 0;
    }
  }

  void flush() {
    for (int place = 0; place < places.length - 1; place += width) {
      pushOut(place);
    }
  }
}
