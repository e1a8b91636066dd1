package dev.deltaload.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.cli.Workspace;
import dev.deltaload.cli.Workspace.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  private static final String VERIFY = "verify items -c @deltaload.yaml";

  private Workspace here;

  @BeforeEach
  void oneFeed(@TempDir Path folder) throws IOException {
    here = new Workspace(folder);
    Files.createDirectory(folder.resolve("inbox"));
    here.write("inbox/items.csv", "sku,name\na,Lamp\nb,Chair\nc,Mat\n");
    here.write(
        "deltaload.yaml",
        """
        feeds:
          items: {source: {folder: inbox, min_age: 0s}, key: [sku], target: {table: items}}
        """);
  }

  @Test
  void needsABaseline() {
    Result result = here.run(VERIFY);

    assertThat(result.err()).contains("no baseline yet");
    assertThat(result.exit()).isEqualTo(2);
  }

  @Test
  void listsWhatHasDrifted() throws SQLException {
    here.run("run -c @deltaload.yaml");
    assertThat(here.run(VERIFY))
        .isEqualTo(new Result(0, "", "items: the table matches the baseline in all 3 rows.\n"));

    execute("UPDATE items SET sku = 'x' || char(10) WHERE sku = 'a'");
    execute("UPDATE items SET name = NULL WHERE sku = 'b'");

    assertThat(here.run(VERIFY))
        .isEqualTo(
            new Result(
                1,
                """
                missing  sku='a'
                altered  sku='b'  name is NULL, not 'Chair'
                extra    sku='x\\n'
                """,
                "items: 1 missing, 1 extra, 1 altered."
                    + " 'deltaload run items --full' repairs the table.\n"));
    assertThat(here.run(VERIFY + " --json").out().replace('"', '\'').lines())
        .hasSize(4)
        .contains(
            "{'feed':'items','series':'','drift':'altered','key':{'sku':'b'},"
                + "'columns':{'name':{'table':null,'baseline':'Chair'}}}",
            "{'feed':'items','series':'','missing':1,'extra':1,'altered':1,'unchanged':1}");
  }

  @Test
  void namesAKeyThatIsAnXmlAttribute() throws IOException, SQLException {
    here.write(
        "deltaload.yaml",
        "feeds: {items: {source: {folder: inbox}, key: ['@id'], target: {table: items}}}");
    here.write("a.xml", "<r><i id='1'/><i id='2'/></r>");
    here.run("run items --file @a.xml -c @deltaload.yaml");
    execute("DELETE FROM items WHERE id = '2'");

    assertThat(here.run(VERIFY).out()).isEqualTo("missing  @id='2'\n");
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + here.folder().resolve("deltaload.db"));
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
