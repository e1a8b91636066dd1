package dev.deltaload.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltaload.DeltaloadException;
import dev.deltaload.Reject;
import dev.deltaload.Row;
import dev.deltaload.engine.Cursor;
import dev.deltaload.engine.Rules;
import dev.deltaload.io.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads a delimited file's records, and hashes and compares them as the rules say. */
final class CsvCursor implements Cursor {
  /** A guessed start is taken if this many sound records follow it. */
  private static final int PROBE_RECORDS = 8;

  private static final int PROBE_LINES = 64;

  private final CsvFile file;
  private final Rules rules;
  private final CsvScanner scanner;
  private final RecordCheck check;
  private final Selection key;
  private final Selection compared;
  private final boolean hashRawBytes;
  private final boolean keyInPlace;
  private final Bytes joined = new Bytes();
  private final Bytes exactKey = new Bytes();
  private final Bytes value = new Bytes();
  private RecordCheck.Finding finding = RecordCheck.Finding.SOUND;

  CsvCursor(CsvFile file, Rules rules, int blockSize) {
    this.file = file;
    this.rules = rules;
    this.scanner = file.scanner(blockSize);
    this.check = new RecordCheck(scanner, file.columns().size(), file.options());
    this.key = new Selection(rules.hashedKey(), file.columns(), rules);
    this.compared = new Selection(rules.compared(), file.columns(), rules);
    this.hashRawBytes = rules.hashesRawBytes(file);
    this.keyInPlace = key.isExactRun() && (key.size() == 1 || file.separatesBy(rules.separator()));
    scanner.want(hashRawBytes ? key.fieldsNeeded() : compared.fieldsNeeded());
    scanner.seek(file.start());
  }

  @Override
  public CsvFile file() {
    return file;
  }

  @Override
  public void seek(long position) {
    scanner.seek(position);
  }

  @Override
  public void seekNear(long position) {
    long firstLine = file.lineAfter(position - 1);
    long line = firstLine;
    for (int tries = 0; !looksLikeRecords(line); line = file.lineAfter(line)) {
      if (++tries == PROBE_LINES) {
        line = firstLine;
        break;
      }
    }
    seek(line);
  }

  private boolean looksLikeRecords(long position) {
    seek(position);
    try {
      for (int i = 0; i < PROBE_RECORDS && next(); i++) {
        if (isBad()) {
          return false;
        }
      }
      return true;
    } catch (DeltaloadException e) {
      return false;
    }
  }

  @Override
  public boolean next() {
    while (scanner.next()) {
      finding = check.inspect();
      if (finding != RecordCheck.Finding.BLANK) {
        return true;
      }
    }
    return false;
  }

  @Override
  public long position() {
    return scanner.position(scanner.start);
  }

  @Override
  public int sharedBytes(Cursor other) {
    return other instanceof CsvCursor that && file.readsLike(that.file)
        ? scanner.sharedBytes(that.scanner)
        : 0;
  }

  @Override
  public long end() {
    return scanner.position(scanner.after);
  }

  @Override
  public boolean isBad() {
    return finding != RecordCheck.Finding.SOUND;
  }

  @Override
  public Reject reject() {
    return new Reject(
        file.name(),
        file.lineAt(position()),
        check.explain(finding),
        keyOfBadRecord(),
        new String(scanner.bytes, scanner.start, scanner.end - scanner.start, UTF_8));
  }

  /** A field too many or too few shifts those after it, so only a leading key can be trusted. */
  private @Nullable List<String> keyOfBadRecord() {
    int needed = key.fieldsNeeded();
    boolean trusted =
        finding == RecordCheck.Finding.NOT_UTF8
            || (finding == RecordCheck.Finding.WRONG_FIELD_COUNT
                && needed == key.size()
                && scanner.fields > needed
                && scanner.fields < 2 * file.columns().size() - 1);
    if (!trusted || rules.key().isEmpty()) {
      return null;
    }
    List<String> parts = new ArrayList<>();
    for (String column : rules.key()) {
      parts.add(scanner.value(file.columns().indexOf(column), value));
    }
    return parts.stream().anyMatch(part -> part.contains("\uFFFD")) ? null : parts;
  }

  @Override
  public long keyHash() {
    if (keyInPlace && (!scanner.quoted || keyIsPlain())) {
      int from = scanner.fieldStart(key.field(0));
      return rules.hashKey(scanner.bytes, from, scanner.fieldEnd(key.fieldsNeeded() - 1) - from);
    }
    join(key, rules.separator(), true, joined);
    return rules.hashKey(joined.array(), 0, joined.length() - 1);
  }

  private boolean keyIsPlain() {
    for (int i = 0; i < key.size(); i++) {
      if (!scanner.isPlain(key.field(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public long valueHash() {
    if (hashRawBytes) {
      return rules.hashValue(scanner.bytes, scanner.start, scanner.end - scanner.start);
    }
    join(compared, Rules.BOUNDARY, false, joined);
    return rules.hashValue(joined.array(), 0, joined.length());
  }

  @Override
  public Bytes key() {
    join(key, Rules.BOUNDARY, true, exactKey);
    return exactKey;
  }

  /** Writes the values of some columns, each followed by a byte. */
  private void join(Selection columns, byte terminator, boolean normalize, Bytes out) {
    out.clear();
    for (int i = 0; i < columns.size(); i++) {
      int field = columns.field(i);
      UnaryOperator<String> normalizer = normalize ? columns.normalizer(i) : null;
      if (normalizer != null) {
        out.write(normalizer.apply(read(field).toString()));
      } else if (field >= 0) {
        scanner.writeValue(field, out);
      }
      out.write(terminator);
    }
  }

  @Override
  public void differences(Cursor other, List<String> columns) {
    CsvCursor that = (CsvCursor) other;
    scanner.split();
    that.scanner.split();
    for (int i = 0; i < compared.size(); i++) {
      int field = compared.field(i);
      int thatField = that.compared.field(i);
      if (!spelledAlike(field, that, thatField) && !read(field).sameAs(that.read(thatField))) {
        UnaryOperator<String> normalizer = compared.normalizer(i);
        if (normalizer == null
            || !normalizer
                .apply(value.toString())
                .equals(normalizer.apply(that.value.toString()))) {
          columns.add(rules.compared().get(i));
        }
      }
    }
  }

  private boolean spelledAlike(int field, CsvCursor that, int thatField) {
    return field >= 0
        && thatField >= 0
        && scanner.isPlain(field)
        && that.scanner.isPlain(thatField)
        && Arrays.equals(
            scanner.bytes,
            scanner.fieldStart(field),
            scanner.fieldEnd(field),
            that.scanner.bytes,
            that.scanner.fieldStart(thatField),
            that.scanner.fieldEnd(thatField));
  }

  /** A column that the file lacks is empty. */
  private Bytes read(int field) {
    value.clear();
    if (field >= 0) {
      scanner.writeValue(field, value);
    }
    return value;
  }

  @Override
  public Row row() {
    @Nullable String[] values = new String[file.columns().size()];
    for (int field = 0; field < values.length; field++) {
      values[field] = value(field);
    }
    return new Row(file.columns(), values);
  }

  @Override
  public @Nullable String value(int column) {
    scanner.split();
    return scanner.isEmpty(column) ? null : scanner.value(column, value);
  }

  /** Appends the record's own bytes. Returns whether they include a line end. */
  boolean copyTo(Bytes out) {
    out.write(scanner.bytes, scanner.start, scanner.after - scanner.start);
    return scanner.after > scanner.end;
  }
}
