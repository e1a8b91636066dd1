package dev.deltaload.spark;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Two random exports, whose notes have line breaks and lines that look like records. */
final class Catalog {
  static final String HEADER = "sku,note,price\n";

  private static final List<String> NOTES =
      List.of("", "plain", "é", "a,b", "say \"so\"", "two\nlines", "\n" + "9,x,1\n".repeat(12));

  record Item(int sku, String note, int price) {}

  final List<Item> old = new ArrayList<>();
  final List<Item> now = new ArrayList<>();

  Catalog(Random random, int records) {
    for (int sku = 0; sku < records; sku++) {
      Item item = new Item(sku, NOTES.get(random.nextInt(NOTES.size())), random.nextInt(100));
      int fate = random.nextInt(12);
      if (fate != 0) {
        old.add(item);
      }
      if (fate != 1) {
        now.add(fate == 2 ? new Item(sku, item.note, item.price + 1) : item);
      }
    }
  }

  static String csv(List<Item> items) {
    return items.stream()
        .map(it -> it.sku + ",\"" + it.note.replace("\"", "\"\"") + "\"," + it.price + "\n")
        .collect(joining("", HEADER, ""));
  }

  static String jsonLines(List<Item> items) {
    return items.stream().map(item -> json(item) + "\n").collect(joining());
  }

  static String json(Item item) {
    String note = item.note.replace("\"", "\\\"").replace("\n", "\\n");
    return "{\"sku\":%d,\"note\":\"%s\",\"price\":%d}".formatted(item.sku, note, item.price);
  }

  static String xml(List<Item> items) {
    return items.stream()
        .map(it -> "<item sku='%d'><price>%d</price></item>\n".formatted(it.sku, it.price))
        .collect(joining("", "<items>\n", "</items>\n"));
  }
}
