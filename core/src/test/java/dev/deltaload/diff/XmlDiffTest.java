package dev.deltaload.diff;

import static dev.deltaload.diff.TextPair.delta;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.CompareOptions;
import dev.deltaload.FileFormat;
import dev.deltaload.Input;
import dev.deltaload.ReadOptions;
import dev.deltaload.Row;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class XmlDiffTest {
  private static final String XSI = "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";

  @TempDir Path folder;
  private TextPair xml;

  @BeforeEach
  void setUp() {
    xml = new TextPair(folder, "xml");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          false | <a>1</a><b>2</b>                 | <b>2</b> <!-- c --> <?pi?> <a>1</a>
          false | <a>R&amp;D</a>                   | <a>R<![CDATA[&]]>&#68;</a>
          false | <a>xy</a>                        | <a>x<!-- c -->y</a>
          false | <a/>                             | <a></a>
          false | <a p='1' q='2'/>                 | <a q="2" p="1"> </a>
          false | <a><x>1</x><y/><x>2</x></a>      | <a> <y/> <x>1</x> <x>2</x> </a>
          false | <p:a xmlns:p='u'>1</p:a>         | <a xmlns='u'>1</a>
          false | <a xmlns='u'>1</a><a>2</a>       | <a>2</a><a xmlns='u'>1</a>
          true  | <a xmlns='u'>1</a>               | <a xmlns='v'>1</a>
          true  | <a>1</a><a>2</a>                 | <a>2</a><a>1</a>
          true  | <a/>                             | ``
          true  | <a/>                             | <a> </a>
          true  | <a/>                             | <a xsi:nil='true'/>
          true  | <a>1</a>                         | <a>1</a><a>1</a>
          true  | <a x='1'/>                       | <a><x>1</x></a>
          true  | <a>x<b/>y</a>                    | <a>xy<b/></a>
          true  | <a>x <b/><c/></a>                | <a>x <c/><b/></a>
          true  | one                              | two
          """)
  void tellsSpellingFromChange(boolean differs, String old, String now) {
    String document = "<r " + XSI + "><i id='1'>%s</i></r>";
    Diff diff = xml.diff(document.formatted(old), document.formatted(now));
    assertThat(diff.key("@id").run().changed()).isEqualTo(differs ? 1 : 0);
    assertThat(diff.key().run().added()).isEqualTo(differs ? 1 : 0);
  }

  @Test
  void refusesADocumentOfEverNewNames() {
    StringBuilder document = new StringBuilder("<r>");
    for (int i = 0; i < 50_000; i++) {
      document.append("<i><m><a").append(i).append("/></m></i>");
    }
    assertThatThrownBy(() -> xml.rows(document + "</r>"))
        .hasMessageStartingWith("new.xml:1: the XML has more than 50000 different names");
  }

  @Test
  void refusesAnOperationColumnThatADeletedRecordHas() {
    Diff diff = xml.diff("<r><i id='1' op='x'/></r>", "<r><i id='2'/></r>").key("@id");
    assertThatThrownBy(() -> TextPair.delta(diff.opColumn("op")))
        .hasMessage("old.xml: already has a field '@op'. Give --op-column another name.");
  }

  @Test
  void equalBytesInAnotherNamespaceAreAChange() {
    String items = "<r xmlns:p='%s'><i id='1'><p:a>1</p:a></i></r>";
    assertThat(xml.diff(items.formatted("u"), items.formatted("v")).key("@id").run().changed())
        .isOne();
  }

  @Test
  void givesNestedAndRepeatedValuesAsJson() {
    String item =
        "<r><i id='1'><t>a</t><price cur='EUR'>12</price><t>b</t><e/></i><i id='2' z='9'/></r>";
    List<String> paths = List.of("price/@cur", "price/text()");
    Row row = xml.with(ReadOptions.builder().fields(paths)).rows(item, "@id").get(0);

    assertThat(FileFormat.XML.tableNames(row.columns()))
        .containsExactly("id", "t", "price", "e", "z", "price/@cur", "price/text()");
    assertThat(row.values())
        .containsExactly(
            "1", "[\"a\",\"b\"]", "{\"#text\":\"12\",\"@cur\":\"EUR\"}", "", null, "EUR", "12");
  }

  @Test
  void optionsTakeNestedPaths() {
    String old = "<r xmlns:g='u'><i><g:k><n>1</n></g:k><p cur='EUR'>5.001</p></i></r>";
    String now = "<r xmlns:g='u'><i><g:k><n>1</n></g:k><p>5.002</p></i></r>";
    Diff diff = xml.diff(old, now).key("g:k/n");
    CompareOptions rounded = CompareOptions.DEFAULTS.withRound(Map.of("p", 2));

    assertThat(diff.compare(rounded).run().changedByColumn()).isEqualTo(Map.of("p", 1L));
    assertThat(diff.compare(rounded.withIgnoreColumns("p/@cur")).run().changed()).isZero();
    assertThat(diff.compare(CompareOptions.DEFAULTS.withColumns("p/#text")).run().changed())
        .isOne();
    assertThatThrownBy(diff.compare(rounded.withIgnoreColumns("p/@currency"))::run)
        .hasMessageContaining("'p/@currency', which neither file has");
  }

  @Test
  void theDeltaKeepsTheWrapper() {
    String document =
        """
        <?xml version="1.0"?>
        <c:export xmlns:c="urn:c">
          <made>today</made>
          <list>
        %s  </list>
          <end/>
        </c:export>
        """;
    String same = "    <c:item id='1'/>\n";
    String added = "    <c:item id='2'>\n      <a>&#233;</a>\n    </c:item>\n";
    for (String path : List.of("item", "/export/list/c:item", "list/*")) {
      Diff diff =
          xml.records(path).diff(document.formatted(same), document.formatted(same + added));
      assertThat(delta(diff.key("@id"))).isEqualTo(document.formatted(added));
    }
  }

  @Test
  void recordsInGroupsKeepTheirGroup() {
    String now =
        "<r><g n='A'><i id='1'/></g><g n='B' xmlns:p='u'><i id='2'><p:a/></i></g><end/></r>";
    assertThat(delta(xml.records("i").diff("<r/>", now).key("@id"))).isEqualTo(now);
  }

  @Test
  void aDeletedRecordBringsItsNamespaces() throws Exception {
    String old = "<a:r xmlns:a='urn:x'><a:i id='1'><plain/></a:i></a:r>";
    String now = "<r xmlns='urn:x'><i id='2'/></r>";
    String delta = delta(xml.diff(old, now).key("@id").opColumn("op"));

    Element deleted = Exporter.children(Exporter.parseXml(delta.getBytes(UTF_8))).get(1);
    assertThat(deleted.getAttribute("op")).isEqualTo("deleted");
    assertThat(deleted.getNamespaceURI()).isEqualTo("urn:x");
    assertThat(deleted.getFirstChild().getNamespaceURI()).isNull();
  }

  @Test
  void aListedKeyIsDeletedAsAnElement() throws Exception {
    String document = "<r><i id='1'><k n='a'>x</k></i></r>";
    Path list = Files.writeString(folder.resolve("list.csv"), "@id,k/@n,k/text()\n2,b,<\n");
    Diff diff = xml.diff(document, document).key("@id", "k/@n", "k/text()").opColumn("op");
    assertThat(delta(diff.unsettled(List.of(Input.of(list)))))
        .isEqualTo("<r><i op=\"deleted\" id=\"2\"><k n=\"b\">&lt;</k></i></r>");
  }

  @Test
  void readsAndWritesTheDeclaredEncoding() {
    String document = "<?xml version='1.0' encoding='%s'?><r><i n='é'/></r>";
    byte[] latin = document.formatted("ISO-8859-1").getBytes(ISO_8859_1);
    Input wide = xml.save("wide", document.formatted("UTF-16").getBytes(UTF_16));
    ByteArrayOutputStream delta = new ByteArrayOutputStream();

    Diff.firstLoad(xml.save("latin", latin)).deltaTo(delta).run();

    assertThat(delta.toByteArray()).isEqualTo(latin);
    assertThat(Diff.of(wide, xml.save("latin", latin)).run().unchanged()).isOne();
    assertThatThrownBy(
            () -> TextPair.rows(xml.save("bad", "<r>\n<i><n>é</n></i></r>".getBytes(ISO_8859_1))))
        .hasMessageContainingAll("bad.xml:2:", "--encoding");
  }

  @Test
  void expandsTheDocumentsOwnEntities() {
    String declared =
        "<!DOCTYPE r [<!ENTITY co 'Acme &amp; Co'>]><r><i by='&co;'><n>&co;</n></i></r>";
    assertThat(xml.rows(declared).get(0).values()).containsExactly("Acme & Co", "Acme & Co");
  }

  @Test
  void readsNothingOutsideTheFile() throws Exception {
    Path other = Files.writeString(folder.resolve("other.txt"), "<!ENTITY e 'private'>");
    String use = "<r><i><n>&e;</n></i></r>";
    for (String doctype :
        List.of(
            "<!DOCTYPE r [<!ENTITY e SYSTEM '%s'>]>",
            "<!DOCTYPE r SYSTEM '%s'>", "<!DOCTYPE r [<!ENTITY %% p SYSTEM '%s'> %%p;]>")) {
      assertThatThrownBy(() -> xml.rows(doctype.formatted(other.toUri()) + use))
          .hasMessageContainingAll("new.xml:1:", "entity")
          .hasMessageNotContaining("private");
    }
    assertThat(xml.rows("<!DOCTYPE r SYSTEM 'missing.dtd'><r><i n='1'/></r>")).hasSize(1);
  }

  @Test
  void refusesEntitiesThatMultiply() {
    StringBuilder doctype = new StringBuilder("<!DOCTYPE r [<!ENTITY e0 'x'>");
    for (int i = 1; i < 12; i++) {
      doctype.append("<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)));
    }
    assertThatThrownBy(() -> xml.rows(doctype + "]><r><i>&e11;</i></r>"))
        .hasMessageContaining("entities expand");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                | <r><head><at/></head><i><k/></i><i><k/></i></r>  | several kinds. Give --records one of: /r/i (2), /r/head (1)
                | <r><all><i><k>1</k></i><i><k>2</k></i></all></r> | lack the key. Give --records one of: /r/all/i (2)
          i     | <r><a><i><k/></i></a><b><i><k/></i></b></r>      | /r/a/i (1), /r/b (1), /r/b/i (1)
          itme  | <r><item><k/></item></r>                         | no element at 'itme'. Give --records one of: /r/item (1)
                | <r><i><k>&nbsp;</k></i></r>                      | new.xml:1: the entity &nbsp; is not declared
                | <r><i><k/><x>&nbsp;</x></i></r>                  | new.xml:1: the entity &nbsp; is not declared
                | <r><i><k/><x>R & D</x></i></r>                   | new.xml:1: not well-formed XML
                | <r><i><k/></j></r>                               | new.xml:1: not well-formed XML
                | <r><i><k/></i></r><r/>                           | new.xml:1: not well-formed XML
                | <r><i><k/></i>                                   | Was the file cut short?
          """)
  void explainsWhatItCannotRead(String records, String document, String message) {
    assertThatThrownBy(() -> xml.records(records).rows(document, "k"))
        .hasMessageContaining(message);
  }

  @Test
  void limitsNesting() {
    String deep = "<r>\n<i>" + "<a>".repeat(997) + "</a>".repeat(997) + "</i></r>";
    assertThatThrownBy(() -> xml.rows(deep)).hasMessageContainingAll("new.xml:2:", "--max-depth");
    assertThat(xml.with(ReadOptions.builder().maxDepth(1000)).rows(deep)).hasSize(1);
  }
}
