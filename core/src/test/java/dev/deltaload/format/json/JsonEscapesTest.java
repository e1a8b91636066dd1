package dev.deltaload.format.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class JsonEscapesTest {
  @Test
  void findsEachByteAtEachPlaceAndNonePastTheEnd() {
    for (int value = 0; value < 256; value++) {
      boolean special = value < ' ' || value == '"' || value == '\\';
      for (int place = 0; place < 19; place++) {
        byte[] text = new byte[19];
        Arrays.fill(text, (byte) 'a');
        text[place] = (byte) value;

        assertThat(JsonEscapes.needed(text, place)).isFalse();
        assertThat(JsonEscapes.needed(text, place + 1)).isEqualTo(special);
        assertThat(JsonEscapes.needed(text, text.length)).isEqualTo(special);
      }
    }
  }
}
