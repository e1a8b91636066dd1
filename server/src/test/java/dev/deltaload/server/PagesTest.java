package dev.deltaload.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagesTest {
  @TempDir Path folder;

  @Test
  void aRunUnderWayShowsItsProgressAndRefreshesItself() throws Exception {
    try (Site site = new Site(folder, Site.PRODUCTS)) {
      site.upload("products", "products_1.csv", "sku\nA\n");
      // While the target is locked, the run cannot end.
      try (Connection target =
          DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("deltaload.db"))) {
        target.createStatement().execute("BEGIN IMMEDIATE");
        site.post("/api/feeds/products/runs", "");
        assertThat(site.get("/runs/1").text()).contains("<progress", "data-refresh=\"1\"");
        assertThat(site.get("/api/runs/1").json().at("/progress/step").asText()).isNotEmpty();
      }
      Site.await("the end", () -> site.get("/runs/1").text().contains("data-refresh=\"0\""));
    }
  }

  @Test
  void aMappedRunShowsSourceBesideMappedAndPages() throws Exception {
    Files.writeString(folder.resolve("map.csv"), "1*,A*,R1\n");
    StringBuilder csv = new StringBuilder("account\n");
    for (int account = 100; account < 160; account++) {
      csv.append(account).append('\n');
    }
    String yaml =
        "feeds: {gl: {source: {folder: in}, key: [account], columns: {account: {map: map.csv}}, target: {folder: out}}}";
    try (Site site = new Site(folder, yaml)) {
      site.load("gl", "a.csv", csv.toString());

      assertThat(site.get("/runs/1").text()).contains("1–50 of 60", "page=2");
      assertThat(site.get("/runs/1?page=2").text())
          .contains("51–60 of 60")
          .doesNotContain("page=3");
      assertThat(site.get("/runs/1?tab=mapping").text())
          .containsSubsequence(">107<", ">A07<", "R1");
      assertThat(site.get("/feeds/gl/record?key=A07").text())
          .containsSubsequence("Made from 1 source line", ">107<", "Run 1");
    }
  }
}
