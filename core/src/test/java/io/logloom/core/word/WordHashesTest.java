package io.logloom.core.word;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordHashesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "java.io.IOException: Broken|java io ioexception broken",
        "container_1542189090588_0012|container 1542189090588 0012",
        "x\u001b[1;31mERR\u001b[0mOR|xerror",
        "Größe ΟΔΟΣ, größe|größe οδοσ größe",
        "接続error失敗|接 続 error 失 敗",
        "𐐀x😀𠀀𠀁|𐐨x 𠀀 𠀁",
        "@[`{/:z09AZa|z09aza"
      })
  void textHasTheseWords(String text, String words) {
    assertThat(Words.of(text)).isEqualTo(Splitter.on(' ').splitToList(words));
    assertThat(Words.of(text))
        .allSatisfy(word -> assertThat(WordHashes.of(word)).isEqualTo(hashOfWord(word)));
  }

  /** As docs/formats.md specifies it. */
  private static long hashOfWord(String word) {
    long multiplier = 0x9e3779b97f4a7c15L;
    byte[] utf8 = word.getBytes(UTF_8);
    long hash = 0;
    for (int start = 0; start < utf8.length; start += 8) {
      for (int i = start; i < Math.min(start + 8, utf8.length); i++) {
        hash ^= (long) (utf8[i] & 0xff | 0x20) << 8 * (i - start);
      }
      hash *= multiplier;
      hash ^= hash >>> 32;
    }
    return hash * multiplier;
  }
}
