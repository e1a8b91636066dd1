package dev.deltaload.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaload.bench.data.Churn.Fate;
import dev.deltaload.bench.data.Column.Role;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Writes one side of a recipe as CSV. */
final class SnapshotWriter {
  /**
   * What a snapshot has that the other lacks.
   *
   * @param own the records whose key the other side does not have
   * @param ownLines the lines of those records, which are more where a field has a line break
   * @param changed the records that the other side has with another value
   */
  record Tally(long own, long ownLines, long changed) {}

  private final Recipe recipe;
  private final Side side;
  private final Column[] columns;
  private final int[] order;
  private final int[] revisable;
  private final boolean quoteAll;
  private final byte[] lineEnd;
  private final Text text = new Text();

  SnapshotWriter(Recipe recipe, Side side) {
    this.recipe = recipe;
    this.side = side;
    List<String> names = recipe.table().columns().stream().map(Column::name).toList();
    columns = recipe.table().columns().toArray(Column[]::new);
    order = recipe.header(side).stream().mapToInt(names::indexOf).toArray();
    revisable =
        IntStream.range(0, columns.length).filter(i -> columns[i].role() == Role.REVISED).toArray();
    quoteAll = side == Side.NEW && recipe.has(Quirk.QUOTED);
    lineEnd = (recipe.has(Quirk.CRLF) ? "\r\n" : "\n").getBytes(UTF_8);
  }

  Tally write(OutputStream out) throws IOException {
    Fate ours = side == Side.NEW ? Fate.ADDED : Fate.DELETED;
    Fate theirs = side == Side.NEW ? Fate.DELETED : Fate.ADDED;
    long own = 0;
    long ownLines = 0;
    long changed = 0;
    text.put(String.join(",", recipe.header(side)).getBytes(UTF_8)).put(lineEnd);
    IntUnaryOperator ids = ids();
    for (int position = 0; position < recipe.records(); position++) {
      int id = ids.applyAsInt(position);
      Fate fate = recipe.churn().of(id);
      if (fate == theirs) {
        continue;
      }
      int start = text.length();
      writeRecord(id, fate == Fate.CHANGED && side == Side.NEW);
      if (fate == ours) {
        own++;
        ownLines += text.count('\n', start);
      } else if (fate == Fate.CHANGED) {
        changed++;
      }
      if (text.isFull()) {
        text.drainTo(out, recipe.encoding());
      }
    }
    text.drainTo(out, recipe.encoding());
    return new Tally(own, ownLines, changed);
  }

  private void writeRecord(int id, boolean changed) {
    int revised = changed ? revisable[(int) (Dice.roll(id, -2) % revisable.length)] : -1;
    for (int index : order) {
      if (index != order[0]) {
        text.put(',');
      }
      Column column = columns[index];
      long seed = column.role() == Role.KEY ? id : Dice.roll(id, index);
      boolean differs = index == revised || (column.role() == Role.STAMP && side == Side.NEW);
      int start = text.length();
      column.value().write(text, differs ? seed + 1 : seed);
      if (quoteAll || text.needsQuotes(start)) {
        text.quote(start);
      }
    }
    text.put(lineEnd);
  }

  /** The id of the record at each position of the file. */
  private IntUnaryOperator ids() {
    if (side == Side.OLD || !recipe.has(Quirk.SHUFFLED)) {
      return IntUnaryOperator.identity();
    }
    SplittableRandom random = new SplittableRandom(1);
    int[] ids = new int[recipe.records()];
    for (int id = 0; id < ids.length; id++) {
      int position = random.nextInt(id + 1);
      ids[id] = ids[position];
      ids[position] = id;
    }
    return position -> ids[position];
  }
}
