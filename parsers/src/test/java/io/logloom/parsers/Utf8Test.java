package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Utf8Test {
  private static final byte[] BOUNDS =
      HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1edeeeff0f1f4f5ff");

  @Test
  void invalidBytesAreReplacedWhereverTheyLie() {
    Random random = new Random(1);
    for (int i = 0; i < 200_000; i++) {
      byte[] bytes = "x".repeat(24).getBytes(UTF_8);
      for (int at = random.nextInt(20), left = 1 + random.nextInt(4); left > 0; left--) {
        bytes[at++] = BOUNDS[random.nextInt(BOUNDS.length)];
      }
      int offset = random.nextInt(4);
      int length = random.nextInt(bytes.length - offset);
      byte[] replaced = new String(bytes, offset, length, UTF_8).getBytes(UTF_8);

      Utf8 slice = Utf8.of(bytes, offset, length);
      assertThat(Arrays.copyOfRange(slice.bytes(), slice.offset(), slice.end()))
          .as(() -> HexFormat.of().formatHex(bytes, offset, offset + length))
          .isEqualTo(replaced);
    }
  }

  @Test
  void slicesAreEqualIfTheirBytesAreWhereverTheyLie() {
    String all = "abcdefghijklmnopqrstuvwxyz";
    for (int length = 1; length < 20; length++) {
      for (int offset = 0; offset < 10; offset++) {
        byte[] bytes = ("-".repeat(offset) + all).getBytes(UTF_8);
        Utf8 slice = Utf8.of(bytes, offset, length);
        Utf8 own = Utf8.of(all.substring(0, length));
        assertThat(slice).isEqualTo(own).hasSameHashCodeAs(own).isEqualTo(slice.copy());
        assertThat(slice).isNotEqualTo(Utf8.of(bytes, offset, length - 1));
        for (int at = offset; at < offset + length; at++) {
          bytes[at]++;
          assertThat(slice).isNotEqualTo(own);
          bytes[at]--;
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "a \r\n", "é\n", "a \u2003 \n", " a"})
  void stripsWhatAStringStrips(String text) {
    assertThat(Utf8.of(text).stripTrailing()).hasToString(text.stripTrailing());
  }
}
