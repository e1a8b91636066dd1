package dev.deltaload.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.deltaload.FileFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamWriter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Writes and reads flat records in each format, with none of our own code. */
final class Exporter {
  private Exporter() {}

  /** A record leaves out the columns in which it has no value. */
  static byte[] write(FileFormat format, List<String> columns, List<Map<String, String>> records)
      throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    switch (format) {
      case CSV -> {
        try (CsvWriter csv = CsvWriter.builder().build(out)) {
          csv.writeRecord(columns);
          records.forEach(record -> csv.writeRecord(columns.stream().map(record::get).toList()));
        }
      }
      case JSON, JSONL -> writeJson(format == FileFormat.JSON, columns, records, out);
      case XML -> writeXml(columns, records, out);
      case XLSX -> {
        try (Workbook workbook = new Workbook(out, "test", null)) {
          Worksheet sheet = workbook.newWorksheet("Stock");
          for (int column = 0; column < columns.size(); column++) {
            sheet.value(0, column, columns.get(column));
            for (int row = 0; row < records.size(); row++) {
              sheet.value(row + 1, column, records.get(row).get(columns.get(column)));
            }
          }
        }
      }
    }
    return out.toByteArray();
  }

  private static void writeJson(
      boolean array,
      List<String> columns,
      List<Map<String, String>> records,
      ByteArrayOutputStream out)
      throws Exception {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.setPrettyPrinter(new MinimalPrettyPrinter(""));
      if (array) {
        json.useDefaultPrettyPrinter().writeStartArray();
      }
      for (Map<String, String> record : records) {
        json.writeStartObject();
        for (String column : columns) {
          if (record.containsKey(column)) {
            json.writeStringField(column, record.get(column));
          }
        }
        json.writeEndObject();
        json.writeRaw(array ? "" : "\n");
      }
    }
  }

  private static void writeXml(
      List<String> columns, List<Map<String, String>> records, ByteArrayOutputStream out)
      throws Exception {
    XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeStartElement("items");
    for (Map<String, String> record : records) {
      xml.writeCharacters("\n  ");
      xml.writeStartElement("item");
      for (String column : columns) {
        if (record.containsKey(column)) {
          xml.writeStartElement(column);
          xml.writeCharacters(record.get(column));
          xml.writeEndElement();
        }
      }
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
  }

  static List<Map<String, String>> read(FileFormat format, byte[] file) throws Exception {
    List<Map<String, String>> records = new ArrayList<>();
    switch (format) {
      case CSV ->
          CsvReader.builder()
              .ofNamedCsvRecord(new String(file, UTF_8))
              .forEach(record -> records.add(new LinkedHashMap<>(record.getFieldsAsMap())));
      case JSON, JSONL -> {
        try (JsonParser json = new JsonFactory().createParser(file)) {
          for (JsonToken token; (token = json.nextToken()) != null; ) {
            if (token == JsonToken.START_OBJECT) {
              records.add(new LinkedHashMap<>());
            } else if (token == JsonToken.VALUE_STRING) {
              records.get(records.size() - 1).put(json.currentName(), json.getText());
            }
          }
        }
      }
      case XML -> children(parseXml(file)).forEach(item -> records.add(fields(item)));
      case XLSX -> {
        try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(file))) {
          List<Row> rows = workbook.getFirstSheet().read();
          for (Row row : rows.subList(1, rows.size())) {
            Map<String, String> record = new LinkedHashMap<>();
            for (int i = 0; i < row.getCellCount(); i++) {
              record.put(rows.get(0).getCellText(i), row.getCellText(i));
            }
            records.add(record);
          }
        }
      }
    }
    records.forEach(record -> record.values().removeIf(String::isEmpty));
    return records;
  }

  static Element parseXml(byte[] file) throws Exception {
    return DocumentBuilderFactory.newDefaultNSInstance()
        .newDocumentBuilder()
        .parse(new ByteArrayInputStream(file))
        .getDocumentElement();
  }

  static List<Element> children(Element parent) {
    List<Element> children = new ArrayList<>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element element) {
        children.add(element);
      }
    }
    return children;
  }

  private static Map<String, String> fields(Element item) {
    Map<String, String> record = new LinkedHashMap<>();
    for (int i = 0; i < item.getAttributes().getLength(); i++) {
      Node attribute = item.getAttributes().item(i);
      record.put(attribute.getNodeName(), attribute.getNodeValue());
    }
    children(item).forEach(field -> record.put(field.getTagName(), field.getTextContent()));
    return record;
  }
}
