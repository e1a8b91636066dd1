package dev.deltaload.bench.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PairTest {
  private static final Recipe CATALOG = Recipe.of("catalog", Table.catalog(), 10_000);

  @TempDir Path data;

  @Test
  void theCatalogHasAwkwardFieldsAndTwoRecordsInAHundredDiffer() throws IOException {
    Pair pair = Pair.prepare(CATALOG, data);

    Counts counts = pair.delta().records();
    assertThat(counts.added() + counts.changed() + counts.deleted()).isBetween(160L, 240L);
    assertThat(Files.size(pair.now())).isBetween(1_450_000L, 1_550_000L);
    assertThat(Files.readString(pair.now()))
        .contains("\"\"Mini\"\"\"", ", boxed\"", "\nHand wash only.\"", "Größe");
  }

  @Test
  void shufflingKeepsTheLinesOfAnotherGeneration() throws IOException {
    Pair plain = Pair.prepare(CATALOG, data);
    Pair shuffled =
        Pair.prepare(Recipe.of("shuffled", Table.catalog(), 10_000, Quirk.SHUFFLED), data);

    assertThat(Files.mismatch(plain.old(), shuffled.old())).isEqualTo(-1);
    assertThat(Files.mismatch(plain.now(), shuffled.now())).isPositive();
    assertThat(Files.readAllLines(shuffled.now()).stream().sorted().toList())
        .isEqualTo(Files.readAllLines(plain.now()).stream().sorted().toList());
  }
}
