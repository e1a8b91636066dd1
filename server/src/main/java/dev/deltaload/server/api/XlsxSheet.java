package dev.deltaload.server.api;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** A streamed workbook whose cells are all text, so that none becomes a formula, number or date. */
final class XlsxSheet implements Sheet {
  private static final int LONGEST_CELL = 32_767;
  private static final int ROWS_IN_MEMORY = 1000;

  private final Workbook workbook;
  private final List<String> header;
  private Worksheet sheet;
  private int sheets;
  private int row;

  XlsxSheet(OutputStream out, List<String> header) {
    this.workbook = new Workbook(out, "Deltaload", null);
    this.header = header;
    this.sheet = nextSheet();
  }

  private Worksheet nextSheet() {
    Worksheet next = workbook.newWorksheet("Sheet" + ++sheets);
    next.freezePane(0, 1);
    for (int i = 0; i < header.size(); i++) {
      next.inlineString(0, i, header.get(i));
      next.style(0, i).bold().set();
    }
    row = 1;
    return next;
  }

  @Override
  public void write(List<? extends @Nullable String> values) throws IOException {
    if (row == Worksheet.MAX_ROWS) {
      sheet.finish();
      sheet = nextSheet();
    }
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (value != null) {
        boolean fits = value.length() <= LONGEST_CELL;
        sheet.inlineString(row, i, fits ? value : value.substring(0, LONGEST_CELL - 1) + "…");
      }
    }
    if (++row % ROWS_IN_MEMORY == 0) {
      sheet.flush();
    }
  }

  @Override
  public void close() throws IOException {
    sheet.finish();
    workbook.finish();
  }
}
