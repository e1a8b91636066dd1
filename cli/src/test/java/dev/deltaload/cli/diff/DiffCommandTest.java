package dev.deltaload.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltaload.cli.Workspace;
import dev.deltaload.cli.Workspace.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  private static final String DIFF = "diff @old.csv @new.csv ";
  private static final String ALL_OUTPUTS =
      " -o @delta.csv --deleted @gone.csv --summary @s.json --changes @c.jsonl --report @r.html";
  private static final String OLD = "sku,name,price\nA,Anvil,12.50\nB,Bolt,1\nC,Cog,3\n";
  private static final String DELTA = "sku,name,price\nA,Anvil,13\nD,\"Drill \"\"X\"\"\",\n";

  private Workspace here;

  @BeforeEach
  void twoExports(@TempDir Path folder) throws IOException {
    here = new Workspace(folder);
    here.write("old.csv", OLD);
    here.write("new.csv", DELTA + "B,Bolt,1\n");
  }

  @Test
  void anyOneOutputCanTakeStandardOutput() {
    assertThat(here.run(DIFF + "-k sku --deleted -").out()).isEqualTo("sku,name,price\nC,Cog,3\n");
    assertThat(here.run(DIFF + "-k sku --summary -").out()).startsWith("{\n  \"added\": 1,");
    assertThat(here.run(DIFF + "-k sku --report -").out()).startsWith("<!doctype html>");
  }

  @Test
  void dataGoesToStandardOutputAndCountsToStandardError() {
    assertThat(here.run(DIFF + "-k sku"))
        .isEqualTo(new Result(0, DELTA, "1 added, 1 changed, 1 deleted, 1 unchanged\n"));
  }

  @Test
  void writesEveryOutput() throws IOException {
    assertThat(here.run(DIFF + "-k sku" + ALL_OUTPUTS).out()).isEmpty();
    assertThat(here.read("delta.csv")).isEqualTo(DELTA);
    assertThat(here.read("gone.csv")).isEqualTo("sku,name,price\nC,Cog,3\n");
    assertThat(here.read("s.json"))
        .contains("\"added\": 1,", "\"changed_by_column\": {\"price\": 1}", "\"hints\": []");
    assertThat(here.read("r.html")).contains("<del>12.50</del> <ins>13</ins>");
    assertThat(here.read("c.jsonl"))
        .isEqualTo(
            """
            {"op":"changed","key":{"sku":"A"},"changes":{"price":{"old":"12.50","new":"13"}}}
            {"op":"added","key":{"sku":"D"},"changes":{"name":{"old":null,"new":"Drill \\"X\\""}}}
            {"op":"deleted","key":{"sku":"C"},"changes":{"name":{"old":"Cog","new":null},\
            "price":{"old":"3","new":null}}}
            """);
  }

  @Test
  void changesCanTakeStandardOutput() {
    assertThat(here.run(DIFF + "-k sku --changes -").out().lines())
        .hasSize(3)
        .allMatch(line -> line.startsWith("{\"op\":"));
  }

  @Test
  void marksOperationsAndAddsAByteOrderMark() {
    assertThat(here.run(DIFF + "-k sku --op-column op --bom").out())
        .startsWith("\uFEFFop,sku,name,price\nchanged,A,")
        .endsWith("deleted,C,Cog,3\n");
  }

  @Test
  void exitCodeTellsOfDifferencesOnlyIfAsked() {
    assertThat(here.run(DIFF + "--exit-code").exit()).isEqualTo(1);
    assertThat(here.run("diff @old.csv @old.csv --exit-code").exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A,Anvil ,12.50  | --trim
          A,ANVIL,12.50   | --ignore-case
          A,Anvil,12.504  | --round price=2
          A,Anvil,12.5    | --type price=decimal
          A,Anvil,(-0)    | --ignore-columns price
          A,Other,12.50   | --columns price
          A,Anvil,$12.501 | --type price=decimal:$0.00 --round price=2
          """)
  void optionsLoosenTheComparison(String record, String options) throws IOException {
    here.write("new.csv", OLD.replace("A,Anvil,12.50", record));
    assertThat(here.run(DIFF + "-k sku --exit-code").exit()).isEqualTo(1);
    assertThat(here.run(DIFF + "-k sku --exit-code " + options).exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          diff @old.csv                             | Missing required parameter: 'NEW'
          diff @old.csv @none.csv                   | none.csv: no such file
          diff @old.csv @new.csv --nonsense         | Unknown option: '--nonsense'
          diff @old.csv @new.csv --type price=money | --type price: 'money' is not a type
          diff @old.csv @new.csv --type cost=date   | --type names 'cost', which neither file has
          diff @old.csv @new.csv --report @new.csv  | new.csv: is also an input
          diff @old.csv @new.csv -o @a --changes @a | a: is also an input or another output
          diff @old.csv @new.csv -o - --changes -   | -o and --changes cannot both be '-'
          diff @old.csv @new.csv -j 0               | -j 0 is too few threads
          """)
  void wrongCommandIsOneLineAndExitCode2(String command, String message) throws IOException {
    Result result = here.run(command);
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.err()).startsWith("error: " + message).hasLineCount(1);
    assertThat(result.out()).isEmpty();
    assertThat(here.files()).containsExactly("new.csv", "old.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Z,cut          | 2 fields
          Z,"open,1      | quote
          K7,other,1     | K7
          Z,Zinc,"1,234" | price: '1,234' is ambiguous. Set a locale
          """)
  void badDataAtTheVeryEndLeavesNoOutput(String last, String message) throws IOException {
    StringBuilder file = new StringBuilder("sku,name,price\n");
    for (int i = 0; i < 40_000; i++) {
      file.append("K").append(i).append(",some name,1\n");
    }
    here.write("new.csv", file + last + "\n");
    here.write("delta.csv", "from yesterday");

    for (String outputs : new String[] {"", ALL_OUTPUTS}) {
      Result result = here.run(DIFF + "-k sku --type price=decimal" + outputs);
      assertThat(result.exit()).isEqualTo(3);
      assertThat(result.err())
          .startsWith("error: new.csv:40002: ")
          .contains(message)
          .hasLineCount(1);
      assertThat(result.out()).isEmpty();
    }
    assertThat(here.files()).containsExactly("delta.csv", "new.csv", "old.csv");
    assertThat(here.read("delta.csv")).isEqualTo("from yesterday");
  }

  @Test
  void typedDeltaStillReachesStandardOutput() {
    assertThat(here.run(DIFF + "-k sku --type price=decimal").out()).isEqualTo(DELTA);
  }

  @Test
  void hintsAtAResavedFile() throws IOException {
    here.write("new.csv", OLD.replace("12.50", "12.5"));
    assertThat(here.run(DIFF + "-k sku").err())
        .startsWith("hint: ")
        .contains("spelling of numbers, as in price: '12.50' -> '12.5'", "--type price=decimal");
  }

  @Test
  void terminalGetsATableUnlessTheDeltaIsAskedFor() {
    assertThat(here.runOnTerminal(DIFF + "-k sku").out().replaceAll("\033\\[\\d+m", ""))
        .isEqualTo(
            """
               sku  price       name
            ~  A    12.50 → 13  Anvil
            +  D                Drill "X"
            -  C    3           Cog

            """);
    assertThat(here.runOnTerminal(DIFF + "-k sku -o -").out()).isEqualTo(DELTA);
  }
}
