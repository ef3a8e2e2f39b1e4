package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;

/**
 * Finds an admin's own pattern, in linear time: its first group, or without one the whole match.
 */
public record CustomPattern(String kind, Pattern pattern) implements SecretFinder {
  /** Each search may scan the whole text, so after this many, the rest is one secret. */
  private static final int MAX_MATCHES = 200;

  @Override
  public void find(String text, List<Finding> found) {
    int group = Math.min(1, pattern.groupCount());
    Matcher match = pattern.matcher(text.getBytes(ISO_8859_1));
    for (int matches = 0; match.find(); matches++) {
      if (matches == MAX_MATCHES) {
        found.add(new Finding(kind, match.start(), text.length()));
        return;
      } else if (match.end(group) > match.start(group)) {
        found.add(new Finding(kind, match.start(group), match.end(group)));
      }
    }
  }
}
