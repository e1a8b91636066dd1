package dev.deltaload;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to read a file. Null, zero and false each ask for the default.
 *
 * @param delimiter what stands between fields; by default it is read from the header
 * @param quote the character around quoted fields, {@code "} by default; empty for none
 * @param escape a character that makes the next one text; by default quotes are doubled instead
 * @param encoding UTF-8 by default; a byte order mark overrides it
 * @param headerLine the header's line; by default the first one that names the key columns
 * @param noHeader whether the columns are unnamed, and called 1, 2, ...
 * @param skipFooter how many lines at the end are not records
 * @param maxRecordSize the size of the largest record, 32 MiB by default
 * @param maxColumns the largest number of columns, 20,000 by default
 */
public record ReadOptions(
    @Nullable String delimiter,
    @Nullable String quote,
    @Nullable String escape,
    @Nullable Charset encoding,
    int headerLine,
    boolean noHeader,
    int skipFooter,
    @Nullable ByteSize maxRecordSize,
    int maxColumns) {

  public static final ReadOptions DEFAULTS = builder().build();

  public ReadOptions {
    if (headerLine < 0 || skipFooter < 0 || maxColumns < 0) {
      throw DeltaloadException.usage(
          "--header-line, --skip-footer and --max-columns cannot be negative.");
    }
  }

  /** The limit in force on the bytes of one record. */
  public int recordLimit() {
    return maxRecordSize == null ? 32 << 20 : (int) Math.min(maxRecordSize.bytes(), 1 << 30);
  }

  /** The limit in force on the number of columns. */
  public int columnLimit() {
    return maxColumns == 0 ? 20_000 : maxColumns;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Sets the options one by one. */
  public static final class Builder {
    private @Nullable String delimiter;
    private @Nullable String quote;
    private @Nullable String escape;
    private @Nullable Charset encoding;
    private int headerLine;
    private boolean noHeader;
    private int skipFooter;
    private @Nullable ByteSize maxRecordSize;
    private int maxColumns;

    private Builder() {}

    public Builder delimiter(@Nullable String delimiter) {
      this.delimiter = delimiter;
      return this;
    }

    public Builder quote(@Nullable String quote) {
      this.quote = quote;
      return this;
    }

    public Builder escape(@Nullable String escape) {
      this.escape = escape;
      return this;
    }

    public Builder encoding(@Nullable Charset encoding) {
      this.encoding = encoding;
      return this;
    }

    public Builder headerLine(int headerLine) {
      this.headerLine = headerLine;
      return this;
    }

    public Builder noHeader(boolean noHeader) {
      this.noHeader = noHeader;
      return this;
    }

    public Builder skipFooter(int skipFooter) {
      this.skipFooter = skipFooter;
      return this;
    }

    public Builder maxRecordSize(@Nullable ByteSize maxRecordSize) {
      this.maxRecordSize = maxRecordSize;
      return this;
    }

    public Builder maxColumns(int maxColumns) {
      this.maxColumns = maxColumns;
      return this;
    }

    public ReadOptions build() {
      return new ReadOptions(
          delimiter,
          quote,
          escape,
          encoding,
          headerLine,
          noHeader,
          skipFooter,
          maxRecordSize,
          maxColumns);
    }
  }
}
