package dev.deltaload.schema;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Column names as XML names, in the way of SQL/XML: {@code Unit_x0020_Price}. */
public final class XmlNames {
  private static final Pattern ILLEGAL =
      Pattern.compile("^[^\\p{L}_]|[^\\p{L}\\d._-]|[ªµº]|_(?=x\\p{XDigit}{4,5}_)");
  private static final Pattern CODE = Pattern.compile("_x(\\p{XDigit}{4,5})_");

  private XmlNames() {}

  public static String encode(String column) {
    return ILLEGAL.matcher(column).replaceAll(c -> "_x%04X_".formatted(c.group().codePointAt(0)));
  }

  static String decode(String name) {
    return CODE.matcher(name)
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }
}
