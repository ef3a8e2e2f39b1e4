package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import io.logloom.core.column.TextColumn;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a line of a PEM key that arrived as an event of its own. It sees only that line, since a
 * reader may begin at any event. So it cannot tell a key's lines from a certificate's.
 */
final class KeyLines {
  private static final int SHORTEST = 16;
  private static final int SHORTEST_FULL = 64;
  private static final int LONGEST = 76;

  /** The last bytes may be padding, or a line break that the sender left in. */
  private static final int SLACK = 2;

  /** A full line as OpenSSL or OpenSSH writes it. It counts even after other text. */
  private static final Pattern FULL = Pattern.compile("[^=]{64}|[^=]{70}");

  /** Without other text before it, a key's shorter last line counts too. */
  private static final Pattern ANY =
      Pattern.compile("[^=]{70}|(?:[^=]{4}){5,19}|(?:[^=]{4}){3,18}[^=]{2}.=");

  /** Paths, and names in camel case. */
  private static final Pattern WORDS =
      Pattern.compile("[a-z]*+(?:[A-Z]++(?:[a-z]{2,}+|(?=/))|[\\d/]++[a-z]*+)*+[A-Z]*+\\d*+");

  private static final CharMatcher UPPER = CharMatcher.inRange('A', 'Z');
  private static final CharMatcher LOWER = CharMatcher.inRange('a', 'z');
  private static final boolean[] IS_BASE64 = new boolean[1 << Byte.SIZE];

  static {
    for (char each = 0; each < IS_BASE64.length; each++) {
      IS_BASE64[each] = UPPER.or(LOWER).or(CharMatcher.anyOf("0123456789+/=")).matches(each);
    }
  }

  private KeyLines() {}

  /** Sets the indexes, less {@code from}, of the texts that are such a line. */
  static void select(TextColumn texts, int from, int to, BitSet selected) {
    byte[] bytes = texts.array();
    for (int index = from, start = texts.start(from); index < to; index++) {
      int end = texts.start(index + 1);
      if (endsInBase64(bytes, start, end) && lineIn(bytes, start, end) != null) {
        selected.set(index - from);
      }
      start = end;
    }
  }

  static void find(String text, List<SecretFinder.Finding> found) {
    byte[] bytes = text.getBytes(ISO_8859_1);
    SecretFinder.Finding line =
        endsInBase64(bytes, 0, bytes.length) ? lineIn(bytes, 0, bytes.length) : null;
    if (line != null) {
      found.add(line);
    }
  }

  private static SecretFinder.@Nullable Finding lineIn(byte[] bytes, int from, int to) {
    int end = to;
    while (bytes[end - 1] == '\n' || bytes[end - 1] == '\r') {
      end--;
    }
    int start = end;
    while (start > from && end - start <= LONGEST && IS_BASE64[bytes[start - 1] & 0xff]) {
      start--;
    }
    int prefixEnd = start;
    while (prefixEnd > from && (bytes[prefixEnd - 1] == ' ' || bytes[prefixEnd - 1] == '\t')) {
      prefixEnd--;
    }
    boolean alone = prefixEnd == from;
    if (!alone && (prefixEnd == start || end - start < SHORTEST_FULL)) {
      return null;
    }
    String line = new String(bytes, start, end - start, ISO_8859_1);
    return isRandom(line) && (alone ? ANY : FULL).matcher(line).matches()
        ? new SecretFinder.Finding("private-key", start, end)
        : null;
  }

  /** The loop has no early exit, which avoids branch mispredictions. */
  private static boolean endsInBase64(byte[] bytes, int start, int end) {
    if (end - start < SHORTEST) {
      return false;
    }
    boolean all = true;
    for (int i = 0; i < SHORTEST - SLACK; i++) {
      all &= IS_BASE64[bytes[end - SHORTEST + i] & 0xff];
    }
    return all;
  }

  /** In random Base64, about 40% of the characters are upper case, and 40% lower case. */
  private static boolean isRandom(String line) {
    return UPPER.countIn(line) >= line.length() / 6
        && LOWER.countIn(line) >= line.length() / 16
        && !WORDS.matcher(line).matches();
  }
}
