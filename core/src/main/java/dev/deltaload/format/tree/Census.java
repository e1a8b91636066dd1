package dev.deltaload.format.tree;

import dev.deltaload.Columns;
import dev.deltaload.ReadOptions;
import dev.deltaload.engine.Rules;
import dev.deltaload.io.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Lists the fields of the records that one thread passes. As a test of a field's name, it tells a
 * parser which values the key needs, so that all others can be skipped.
 */
public final class Census implements Predicate<String> {
  private final Notation notation;
  private final int columnLimit;
  private final List<String> key;
  private final boolean[] keyFound;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Boolean> needed = new HashMap<>();
  private final Bytes keyBytes = new Bytes();
  private int settled;
  private long records;

  public Census(Notation notation, List<String> key, ReadOptions options) {
    this.notation = notation;
    this.columnLimit = options.columnLimit();
    this.key = key.stream().map(notation::fold).toList();
    this.keyFound = new boolean[key.size()];
  }

  @Override
  public boolean test(String name) {
    Boolean known = needed.get(name);
    return known != null ? known : add(name);
  }

  private boolean add(String name) {
    if (names.size() == columnLimit) {
      throw Fault.tooManyColumns(columnLimit);
    }
    String folded = Columns.fold(name);
    boolean forKey = key.stream().anyMatch(part -> notation.isWithin(part, folded));
    names.add(name);
    needed.put(name, forKey);
    return forKey;
  }

  /** Counts a sound record, and returns its key's parts, each followed by a boundary. */
  public Bytes count(Node record) {
    keyBytes.clear();
    for (int i = 0; i < keyFound.length; i++) {
      Node part = notation.find(record, key.get(i));
      keyFound[i] |= part != null;
      String value = part == null ? null : part.value();
      if (value != null) {
        keyBytes.write(value);
      }
      keyBytes.write(Rules.BOUNDARY);
    }
    settled = names.size();
    records++;
    return keyBytes;
  }

  /** Forgets the fields of a record that turned out to be bad. */
  public void discard() {
    while (names.size() > settled) {
      needed.remove(names.remove(names.size() - 1));
    }
  }

  /** Whether the key was found in every part, in the records so far. */
  public boolean foundKey() {
    for (boolean found : keyFound) {
      if (!found) {
        return false;
      }
    }
    return true;
  }

  /** Whether there are records, and none has any part of the key. */
  public boolean missesKey() {
    for (boolean found : keyFound) {
      if (found) {
        return false;
      }
    }
    return records > 0 && !key.isEmpty();
  }

  public List<String> names() {
    return names;
  }

  public long records() {
    return records;
  }
}
