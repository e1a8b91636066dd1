package dev.deltaload.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltaload.Columns;
import dev.deltaload.DeltaloadException;
import dev.deltaload.Row;
import dev.deltaload.value.ValueType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
  private static final String XS = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>";
  private static final String XSD =
      XS
          + """
          <xs:element name="catalog"><xs:complexType><xs:sequence>
            <xs:element name="exported" type="xs:dateTime"/>
            <xs:element ref="item" maxOccurs="unbounded"/>
          </xs:sequence></xs:complexType></xs:element>
          <xs:element name="item" type="Item"/>
          <xs:complexType name="Base">
            <xs:sequence><xs:element name="sku" type="Sku"/></xs:sequence>
            <xs:attribute name="id" type="xs:positiveInteger" use="required"/>
          </xs:complexType>
          <xs:complexType name="Item"><xs:complexContent><xs:extension base="Base"><xs:sequence>
            <xs:element name="price" minOccurs="0"><xs:complexType><xs:simpleContent>
              <xs:extension base="Money"><xs:attribute name="currency" fixed="EUR"/></xs:extension>
            </xs:simpleContent></xs:complexType></xs:element>
            <xs:element name="size" type="xs:byte" minOccurs="0" maxOccurs="2"/>
            <xs:choice>
              <xs:element name="since"><xs:simpleType><xs:restriction base="xs:date">
                <xs:minInclusive value="2020-01-01"/>
              </xs:restriction></xs:simpleType></xs:element>
              <xs:element name="part" type="Item"/>
            </xs:choice>
          </xs:sequence></xs:extension></xs:complexContent></xs:complexType>
          <xs:simpleType name="Sku"><xs:restriction base="xs:string">
            <xs:pattern value="[A-Z-[IO]]\\d+$?"/><xs:maxLength value="4"/>
          </xs:restriction></xs:simpleType>
          <xs:simpleType name="Money"><xs:restriction base="xs:decimal">
            <xs:fractionDigits value="2"/><xs:totalDigits value="5"/>
          </xs:restriction></xs:simpleType>
          </xs:schema>
          """;
  private static final String JSON =
      """
      {"type": "object", "properties": {"items": {"type": "array", "items": {"$ref": "#/$defs/item"}}},
       "$defs": {"item": {
         "type": "object", "required": ["id", "sku", "note"], "additionalProperties": false,
         "properties": {
           "id": {"allOf": [{"type": "number"}, {"type": "integer", "exclusiveMinimum": 0}]},
           "sku": {"type": "string", "pattern": "^[A-Z]", "minLength": 2},
           "note": {"type": ["string", "null"]},
           "price": {"anyOf": [{"type": "number", "multipleOf": 0.05}, {"type": "null"}]},
           "rate": {"type": "number", "enum": [7, 19.0]},
           "since": {"type": "string", "format": "date"},
           "tags": {"type": "array", "items": {"enum": ["a", "b"]}, "uniqueItems": true},
           "size": {"properties": {"w": {"type": "integer", "maximum": 9}}, "required": ["w"]},
           "code": {"type": ["integer", "boolean"]},
           "part": {"$ref": "#/$defs/item"}}}}}
      """;

  @TempDir Path folder;

  private Schema read(String text, String records) throws IOException {
    return Schema.read(Files.writeString(folder.resolve("s"), text), records);
  }

  private static Row soundRowWith(String column, String value) {
    Map<String, String> values = new LinkedHashMap<>(Map.of("ID", "1", "sku", "A1"));
    values.put(column, value);
    return new Row(
        new Columns(List.copyOf(values.keySet())), values.values().toArray(String[]::new));
  }

  private static void assertFault(String fault, String expected) {
    if (expected == null) {
      assertThat(fault).isNull();
    } else {
      assertThat(fault).startsWith(expected).endsWith(".");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          sku   | B12$                               |
          price | 100.50                             |
          price | {"#text":"1","@currency":"EUR"}    |
          size  | 1                                  |
          since | 2020-01-01Z                        |
          part  | {"@id":"2","sku":"B2"}             |
          ID    |                                    | @id: is required, but has no value. Correct it, or change s.
          ID    | 0                                  | ID: '0' is below 1
          ID    | x                                  | ID: 'x' is not a number
          sku   | I1                                 | sku: 'I1' does not match
          sku   | A1234                              | sku: 'A1234' has more than 4 characters
          price | 1.005                              | price/#text: '1.005' has more than 2 decimals
          price | 123456                             | price/#text: '123456' has more than 5 digits
          price | {"#text":"1","@currency":"USD"}    | price/@currency: 'USD' is not one of: EUR
          price | ["1","2"]                          | price: repeats
          size  | ["1","128"]                        | size[2]: '128' is above 127
          size  | ["1","2","3"]                      | size: '["1","2","3"]' has more than 2 items
          since | 2019-12-31                         | since: '2019-12-31' is below 2020-01-01
          extra | 1                                  | extra: is not a known field
          """)
  void xsdChecksRecords(String column, String value, String fault) throws IOException {
    assertFault(read(XSD, null).fault(soundRowWith(column, value)), fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rate   | 19.00      |
          tags   | ["a","b"]  |
          size   | {"w":9}    |
          size.w | 9          |
          code   | true       |
          ID     | 1.5        | ID: '1.5' is not a whole number
          ID     | 0          | ID: '0' is not above 0
          sku    |            | sku: is required
          sku    | A          | sku: 'A' has fewer than 2 characters
          price  | 1.01       | price: '1.01' is no multiple of 0.05
          rate   | 8          | rate: '8' is not one of: 7, 19.0
          since  | soon       | since: 'soon' is not a date
          tags   | ["a","c"]  | tags[1]: 'c' is not one of
          tags   | ["a","a"]  | tags: '["a","a"]' repeats an item
          tags   | a          | tags: is no list
          size   | {}         | size.w: is required
          size   | {"w":[1]}  | size.w: is no single value
          code   | x          | code: 'x' has none of the allowed forms
          extra  | 1          | extra: is not a known field
          """)
  void jsonSchemaChecksRecords(String column, String value, String fault) throws IOException {
    assertFault(read(JSON, "items").fault(soundRowWith(column, value)), fault);
  }

  @Test
  void suppliesColumnsAndTypes() throws IOException {
    Schema xsd = read(XSD, "/catalog/item");
    assertThat(xsd.columns()).containsExactly("sku", "@id", "price", "size", "since", "part");
    assertThat(xsd.types()).hasToString("{@id=integer, since=date}");
    assertThat(read(JSON, "items").types())
        .hasToString("{id=integer, price=decimal, rate=decimal, since=date}");
  }

  @Test
  void ownTypesWinAndKeepTheLimits() throws IOException {
    Schema schema = read(XSD, null).withTypes(Map.of("since", ValueType.valueOf("date@de")));
    assertThat(schema.fault(soundRowWith("since", "01.02.2027"))).isNull();
    assertThat(schema.fault(soundRowWith("since", "01.02.2019"))).contains("is below");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"$ref": "other.json"}                                      | nothing outside it is read
          {"$ref": "#/$defs/none"}                                    | which it lacks
          {"properties": {"a": {"not": {}}}}                          | 'not' is not checked here
          {"properties": {"a": {"pattern": "("}}}                     | Unclosed group
          {"type": "string"}                                          | lists no fields
          {"type":                                                    | s:1: cannot use this schema
          <catalog/>                                                  | no XSD
          <!DOCTYPE a [<!ENTITY b SYSTEM "other.xsd">]><a>&b;</a>     | DOCTYPE
          XS<xs:include schemaLocation="other.xsd"/><xs:element name="a" type="Item"/></xs:schema> | nothing outside it is read
          """)
  void refusesWhatItCannotCheckAndReadsNoOtherFile(String text, String message) throws IOException {
    Files.writeString(folder.resolve("other.json"), JSON);
    Files.writeString(folder.resolve("other.xsd"), XSD);
    assertThatThrownBy(() -> read(text.replace("XS<", XS + "<"), null))
        .isInstanceOf(DeltaloadException.class)
        .hasMessageContaining(message);
  }
}
