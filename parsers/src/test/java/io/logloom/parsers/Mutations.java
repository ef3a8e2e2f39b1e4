package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;

/** Damages well-formed texts, with pieces that mean something to the parsers. */
final class Mutations {
  private static final List<String> PIECES =
      List.of(
          "<", ">", "[", "]", "{", "}", "\"", "\\", ":", ",", " ", "-", "=", ".", "0", "9", "99999",
          "e99", "\uFEFF", "é", "😀", "\0", "\n", "Feb 29", "T", "Z", "+", "null");

  private Mutations() {}

  static byte[] of(List<String> texts, Random random) {
    StringBuilder text = new StringBuilder(texts.get(random.nextInt(texts.size())));
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      switch (random.nextInt(5)) {
        case 0 -> text.setLength(at);
        case 1 -> text.delete(at, at + random.nextInt(4));
        default ->
            text.replace(at, at + random.nextInt(2), PIECES.get(random.nextInt(PIECES.size())));
      }
    }
    return text.toString().getBytes(UTF_8);
  }
}
