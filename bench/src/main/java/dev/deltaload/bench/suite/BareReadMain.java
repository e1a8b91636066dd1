package dev.deltaload.bench.suite;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.File;
import java.io.IOException;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** The process that is timed for a parser: it reads XML or xlsx files, all at once. */
public final class BareReadMain {
  private BareReadMain() {}

  public static void main(String[] files) {
    System.out.println(Stream.of(files).parallel().mapToLong(BareReadMain::read).sum());
  }

  private static long read(String file) {
    try {
      return file.endsWith(".xml") ? countEvents(new File(file)) : countCells(new File(file));
    } catch (IOException | XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Asks for no text, which Aalto then checks but does not copy. */
  private static long countEvents(File file) throws XMLStreamException {
    InputFactoryImpl factory = new InputFactoryImpl();
    factory.configureForSpeed();
    long events = 0;
    for (XMLStreamReader xml = factory.createXMLStreamReader(file); xml.hasNext(); xml.next()) {
      events++;
    }
    return events;
  }

  private static long countCells(File file) throws IOException {
    try (ReadableWorkbook workbook = new ReadableWorkbook(file);
        Stream<Row> rows = workbook.getFirstSheet().openStream()) {
      return rows.mapToLong(Row::getCellCount).sum();
    }
  }
}
