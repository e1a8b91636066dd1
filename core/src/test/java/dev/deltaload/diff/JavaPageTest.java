package dev.deltaload.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JavaPageTest {
  private static final Path PAGE = Path.of("../docs/java.md");

  /** What the page leaves to the reader. */
  private static final String AROUND =
      """
      import dev.deltaload.*;
      import dev.deltaload.diff.*;
      import dev.deltaload.value.*;
      import java.nio.file.Path;
      import java.util.*;

      abstract class Snippet {
        abstract void insert(Row row);
        abstract void update(Row row, List<String> columns);
        abstract void delete(String sku);
        abstract void upload(long index, List<Row> rows);

        void run(Path old, Path now, Path file) {
          %s
        }
      }
      """;

  static Stream<String> snippets() throws IOException {
    return Pattern.compile("(?s)```java\\R(.*?)```")
        .matcher(Files.readString(PAGE))
        .results()
        .map(block -> block.group(1));
  }

  @ParameterizedTest(name = "snippet {index}")
  @MethodSource("snippets")
  void compiles(String snippet, @TempDir Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Snippet.java"), AROUND.formatted(snippet));
    List<String> arguments =
        List.of("-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
    ByteArrayOutputStream log = new ByteArrayOutputStream();

    int exit =
        ToolProvider.getSystemJavaCompiler().run(null, log, log, arguments.toArray(String[]::new));

    assertThat(exit).as(log.toString(Charset.defaultCharset())).isZero();
  }
}
