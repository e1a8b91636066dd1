package dev.deltaload.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTypeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer            | 007                     | 7
          integer            | +12.00                  | 12
          integer            | 1,234,567               | 1234567
          integer@de         | 1.000                   | 1000
          integer            | -9223372036854775808    | -9223372036854775808
          decimal            | 12.50                   | 12.5
          decimal            | -0.00                   | 0
          decimal            | 600.00                  | 600
          decimal            | 1.5E+3                  | 1500
          decimal            | .5                      | 0.5
          decimal            | 1.234                   | 1.234
          decimal            | 12345678901234567890.12 | 12345678901234567890.12
          decimal            | (100)                   | -100
          decimal            | 100-                    | -100
          decimal            | <1,100.50>              | -1100.5
          decimal            | 1'234.5                 | 1234.5
          decimal            | 12,34,567.00            | 1234567
          decimal@en         | 1,234                   | 1234
          decimal@de         | 1,234                   | 1.234
          decimal@de         | 1.234,50-               | -1234.5
          decimal@fr_FR      | 1 234,5                 | 1234.5
          decimal:#,##0      | 1,234                   | 1234
          decimal:0,00       | 1,234                   | 1.234
          decimal:#.##0,00 € | 1.234,00 €              | 1234
          decimal:$#,##0.00  | ($1,234.10)             | -1234.1
          decimal:$#,##0.00  | -$5                     | -5
          decimal:0.0%       | 12.5%                   | 0.125
          boolean            | Y                       | true
          boolean@de         | FALSCH                  | false
          boolean:X/-        | x                       | true
          date               | 2027-03-04              | 2027-03-04
          date               | 2027/3/4                | 2027-03-04
          date               | 20270304                | 2027-03-04
          date               | 2027-03-04 00:00:00     | 2027-03-04
          date               | 04-MAR-2027             | 2027-03-04
          date               | March 4, 2027           | 2027-03-04
          date               | 25.12.2027              | 2027-12-25
          date               | 12/25/2027              | 2027-12-25
          date@en-US         | 03/04/2027              | 2027-03-04
          date@en-GB         | 03/04/2027              | 2027-04-03
          date@de            | 4. März 2027            | 2027-03-04
          date:dd/MM/yyyy    | 03/04/2027              | 2027-04-03
          date:dd/MM/yyyy    | 2027-03-04              | 2027-03-04
          date:MMM-yy        | JAN-27                  | 2027-01-01
          timestamp          | 2027-03-04              | 2027-03-04T00:00:00
          timestamp          | 2027-03-04 10:00        | 2027-03-04T10:00:00
          timestamp          | 2027-03-04T10:00:00.500 | 2027-03-04T10:00:00.5
          timestamp          | 2027-03-04T10:00:00Z    | 2027-03-04T10:00:00Z
          timestamp          | 2027-03-04 10:00:00+01  | 2027-03-04T09:00:00Z
          timestamp@en-US    | 3/4/2027 12:05 AM       | 2027-03-04T00:05:00
          timestamp:yyyyMMddHHmmXX | 202703041000+0530 | 2027-03-04T04:30:00Z
          """)
  void spellingsShareOneCanonicalText(String declaration, String text, String canonical) {
    ValueType type = ValueType.valueOf(declaration);
    assertThat(type.canonical(text)).isEqualTo(canonical);
    assertThat(type.plain().canonical(canonical)).isEqualTo(canonical);
    assertThat(type.canonical(type.respell(type.parse(text)))).isEqualTo(canonical);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          decimal         | 1,234               | ambiguous. Set a locale or a format
          integer         | 1.000               | ambiguous. Set a locale or a format
          decimal         | 1,5                 | For a decimal comma, set a locale
          decimal         | 1.234,50            | For a decimal comma, set a locale
          decimal@en      | 0,123               | not a number with '.'
          decimal@de      | 12.5                | not a number with ','
          decimal         | (-100)              | not a number
          decimal         | -100-               | not a number
          decimal         | <100                | not a number
          decimal         | -                   | not a number
          decimal         | NaN                 | not a number
          decimal         | 1e999999999         | not a number
          decimal:$0.00   | 1$2                 | not a number
          integer         | 1.5                 | not a whole number
          integer         | 9223372036854775808 | too large
          boolean         | maybe               | neither true nor false
          date            | 03/04/2027          | Set a format, dd/MM/yyyy or MM/dd/yyyy
          date@en         | 03.04.2027          | Set a format, dd.MM.yyyy or MM.dd.yyyy
          date            | 25/12/27            | year is cut short
          date            | 2027-02-30          | not on the calendar
          date@en-US      | 25/12/2027          | not on the calendar
          date:dd/MM/yyyy | 30/02/2027          | not a date in the format dd/MM/yyyy
          date            | 2027-03-04 10:00    | Set the type to timestamp
          timestamp       | 2027-03-04 25:00:00 | not on the calendar or the clock
          """)
  void unfitValuesNameTheRemedy(String declaration, String text, String message) {
    assertThatThrownBy(() -> ValueType.valueOf(declaration).parse(text))
        .isInstanceOf(UnfitValueException.class)
        .hasMessageStartingWith("'" + text + "' ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "money, is not a type",
    "decimal@german, is not a locale",
    "decimal:abc, is not a number format",
    "boolean:Y, is not a boolean format",
    "date:DD/MM/YYYY, is not a date format",
    "date:yyyy-mm-dd, is not a date format",
    "timestamp:yyyy-MM-dd hh:mm, is not a date format",
    "text:x, Text has no format"
  })
  void wrongDeclarationsAreRefused(String declaration, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ValueType.valueOf(declaration))
        .withMessageContaining(message);
  }

  @Test
  void blanksAreNullExceptInText() {
    assertThat(ValueType.valueOf("date").parse(" ")).isNull();
    assertThat(ValueType.TEXT.parse(" ")).isEqualTo(" ");
  }

  @Test
  void factorIsExact() {
    ValueType cents = ValueType.of(ValueType.Kind.DECIMAL, null, "de", new BigDecimal("0.01"));
    assertThat(cents.canonical("(1.234,5)")).isEqualTo("-12.345");
    assertThat(cents.respell(new BigDecimal("-12.345"))).isEqualTo("-1234,5");
  }

  @Test
  void readsWhatTheJdkWritesInEachLocale() {
    Random random = new Random(1);
    for (String tag : List.of("en-US", "de", "de-CH", "fr", "sv", "pt-BR", "en-IN")) {
      DecimalFormat writer =
          new DecimalFormat("#,##0.######", new DecimalFormatSymbols(Locale.forLanguageTag(tag)));
      ValueType type = ValueType.valueOf("decimal@" + tag);
      for (int i = 0; i < 500; i++) {
        BigDecimal number =
            BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(7));
        assertThat((BigDecimal) type.parse(writer.format(number))).isEqualByComparingTo(number);
      }
    }
  }
}
