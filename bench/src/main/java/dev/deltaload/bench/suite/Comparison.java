package dev.deltaload.bench.suite;

import dev.deltaload.bench.data.Counts;
import dev.deltaload.bench.data.Pair;
import dev.deltaload.bench.data.Recipe;
import dev.deltaload.bench.race.Workload.Setting;
import java.io.IOException;
import java.util.List;

/** The job that contenders share: two snapshots, their key, and the counts to find. */
record Comparison(Pair pair, List<String> key, Counts expected) {
  static Comparison prepare(Recipe recipe, Setting setting) throws IOException {
    Pair pair = Pair.prepare(recipe.scaled(setting.scale()), setting.data());
    return new Comparison(pair, recipe.table().key(), pair.delta().records());
  }

  Comparison keyless() {
    return new Comparison(pair, List.of(), expected.keyless());
  }

  /** The old and the new file, as arguments of a command. */
  List<String> files() {
    return List.of(pair.old().toString(), pair.now().toString());
  }
}
