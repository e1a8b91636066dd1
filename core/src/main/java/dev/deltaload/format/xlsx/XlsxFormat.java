package dev.deltaload.format.xlsx;

import dev.deltaload.DeltaloadException;
import dev.deltaload.ReadOptions;
import dev.deltaload.format.Format;
import dev.deltaload.format.SnapshotFile;
import dev.deltaload.format.Text;
import dev.deltaload.format.csv.CsvFormat;
import dev.deltaload.format.pack.Packing;
import dev.deltaload.io.Content;
import dev.deltaload.io.Scratch;
import java.io.IOException;
import java.util.List;

/**
 * One sheet of an Excel workbook. It is written out as CSV, and read as such, so titles, headers
 * and footers work just as they do there.
 */
public final class XlsxFormat implements Format {
  @Override
  public SnapshotFile open(
      Content content, ReadOptions options, List<String> key, Scratch scratch) {
    if (Packing.of(content, "") != Packing.ZIP) {
      throw DeltaloadException.badData(
          content.name()
              + ": not an xlsx workbook. Was it cut short? If it is text, give --input-format.");
    }
    try {
      Workbook workbook = new Workbook(content, options);
      Cells cells = new Cells(workbook, SharedStrings.read(workbook, scratch));
      Sheet sheet = new Sheet(workbook, cells, 0);
      Content csv = scratch.spool(content.name(), sheet::writeCsv);
      if (options.noHeader() && sheet.hasGrown()) {
        // With no header to tell the width, the first row must have it.
        sheet = new Sheet(workbook, cells, sheet.width());
        csv = scratch.spool(content.name(), sheet::writeCsv);
      }
      ReadOptions standard = options.toBuilder().delimiter(",").quote(null).escape(null).build();
      Text text = Text.open(csv, null, scratch).renumbered(sheet.rowOfLine());
      return new XlsxFile(new CsvFormat().open(text, standard, key));
    } catch (IOException e) {
      throw DeltaloadException.io(content.name(), "read", e);
    }
  }
}
