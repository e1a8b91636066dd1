package dev.deltaload.report;

import dev.deltaload.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws changes as a table that fits a terminal. Users' text cannot steer the terminal. */
public final class TerminalTable {
  private static final int VALUE_LENGTH = 24;
  private static final String GAP = "  ";
  private static final String PLAIN = "";
  private static final String BOLD = "1";
  private static final String DIM = "2";
  private static final String RED = "31";
  private static final String GREEN = "32";
  private static final String YELLOW = "33";

  /** Text with its colour codes, and the cells of the terminal that it takes. */
  private record Painted(String text, int width) {
    Painted and(Painted next) {
      return new Painted(text + next.text, width + next.width);
    }
  }

  private final int width;
  private final boolean colour;

  public TerminalTable(int width, boolean colour) {
    this.width = width;
    this.colour = colour;
  }

  /** The table's lines. Columns that do not fit are left out, and counted in a last line. */
  public List<String> draw(List<String> key, List<Change> changes) {
    List<StringBuilder> lines = new ArrayList<>(List.of(new StringBuilder(" ")));
    changes.forEach(change -> lines.add(new StringBuilder(mark(change.kind()).text)));
    List<String> columns = Grid.columns(key, changes);
    int used = 1;
    int shown = 0;
    for (String column : columns) {
      List<Painted> cells = new ArrayList<>(List.of(paint(BOLD, text(column))));
      changes.forEach(change -> cells.add(cell(change, column)));
      int widest = cells.stream().mapToInt(Painted::width).max().orElseThrow();
      used += GAP.length() + widest;
      if (used > width && shown > key.size()) {
        break;
      }
      for (int i = 0; i < cells.size(); i++) {
        Painted cell = cells.get(i);
        lines.get(i).append(GAP).append(cell.text).append(" ".repeat(widest - cell.width));
      }
      shown++;
    }
    List<String> table = new ArrayList<>();
    lines.forEach(line -> table.add(line.toString().stripTrailing()));
    if (shown < columns.size()) {
      table.add(paint(DIM, "   " + shown + " of " + columns.size() + " columns fit.").text);
    }
    return table;
  }

  private Painted mark(Change.Kind kind) {
    return switch (kind) {
      case ADDED -> paint(GREEN, "+");
      case CHANGED -> paint(YELLOW, "~");
      case DELETED -> paint(RED, "-");
    };
  }

  private Painted cell(Change change, String column) {
    Grid.Cell cell = Grid.cell(change, column);
    if (cell.changed()) {
      return paint(RED, side(cell.old(), cell.value()))
          .and(paint(DIM, " → "))
          .and(paint(GREEN, side(cell.value(), cell.old())));
    }
    String code =
        switch (change.kind()) {
          case ADDED -> GREEN;
          case CHANGED -> PLAIN;
          case DELETED -> RED;
        };
    return paint(code, text(cell.value()));
  }

  private static String text(@Nullable String value) {
    return Excerpt.visible(Excerpt.of(value, VALUE_LENGTH));
  }

  private static String side(@Nullable String value, @Nullable String other) {
    if (value == null) {
      return "∅";
    }
    String part = Excerpt.against(value, other, VALUE_LENGTH);
    return part.isEmpty() || !part.equals(part.strip())
        ? Excerpt.quoted(part)
        : Excerpt.visible(part);
  }

  private Painted paint(String code, String text) {
    return new Painted(
        colour && !code.isEmpty() && !text.isEmpty()
            ? "\033[" + code + "m" + text + "\033[0m"
            : text,
        text.codePoints().map(TerminalTable::cells).sum());
  }

  /** Marks take no room. East Asian scripts, their wide forms and emoji take two cells. */
  private static int cells(int c) {
    if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || (c >= 0x3000 && c <= 0x30FF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xFF01 && c <= 0xFF60)
            || (c >= 0x1F300 && c <= 0x1FAFF);
    return wide ? 2 : 1;
  }
}
