package dev.deltaload.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.spark.Catalog.Item;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds Spark to the local engine, with tiny splits. {@code -Dseeds=N} makes it a campaign. */
class AgreementTest {
  private static final List<List<String>> OPTIONS =
      List.of(
          List.of("-k", "sku"),
          List.of("-k", "sku", "--op-column", "op", "--exit-code"),
          List.of("-k", "sku", "--duplicates", "last", "--type", "price=decimal"),
          List.of("-k", "price,sku", "--ignore-columns", "note", "--duplicates", "first"),
          List.of("--trim"));

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 10));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesWhatDiffGives(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Catalog catalog = new Catalog(random, 80);
    List<String> options = OPTIONS.get(seed % OPTIONS.size());
    for (List<Item> side : List.of(catalog.old, catalog.now)) {
      for (int i = random.nextInt(4); i > 0; i--) {
        Item item = side.get(random.nextInt(side.size()));
        boolean other = options.contains("--duplicates");
        side.add(other ? new Item(item.sku(), "again", item.price()) : item);
      }
    }
    if (random.nextInt(3) == 0) {
      Collections.shuffle(catalog.now, random);
    }
    Commands commands = new Commands(folder);
    // Three bits of key hash make most keys collide.
    commands.keyMask = random.nextInt(3) == 0 ? 0x8000_0080_0000_0001L : -1;
    boolean csv = seed % 4 < 3;

    List<String> arguments = new ArrayList<>();
    arguments.add(save(commands, "old", catalog.old, csv, random));
    arguments.add(save(commands, "new", catalog.now, csv, random));
    arguments.addAll(options);
    Commands.Ending ending =
        commands.agree(
            csv ? 1 : 0,
            arguments,
            "--split-size=" + (300 + random.nextInt(600)),
            "--memory=" + (random.nextBoolean() ? "1k" : "8m"));
    assertThat(ending.code()).isEqualTo(options.contains("--exit-code") ? 1 : 0);
  }

  /** Saves a side as a file, or as parts that are named by their folder or by a glob. */
  private static String save(
      Commands commands, String side, List<Item> items, boolean csv, Random random)
      throws IOException {
    int parts = 1 + random.nextInt(3);
    String file = "";
    for (int i = 0; i < parts; i++) {
      List<Item> some = items.subList(items.size() * i / parts, items.size() * (i + 1) / parts);
      file =
          commands.save(
              side + "/part-" + i + (csv ? ".csv" : ".jsonl"),
              csv ? Catalog.csv(some) : Catalog.jsonLines(some));
    }
    commands.save(side + "/_SUCCESS", "not data");
    return parts == 1 ? file : commands.path(parts == 2 ? side : side + "/*");
  }
}
