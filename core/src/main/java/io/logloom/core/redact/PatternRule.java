package io.logloom.core.redact;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rule that is one pattern. Its first group is the secret. If it has no group, the secret is the
 * value that follows the match, bare or in quotes.
 *
 * <p>To keep the time linear, a pattern may have an unbounded repeat only where it can no longer
 * fail, or where no other match can begin.
 */
record PatternRule(String kind, List<String> keywords, Pattern pattern) implements CredentialRule {
  /** {@code keywords} are separated by bars. */
  PatternRule(String kind, String keywords, String pattern) {
    this(kind, Splitter.on('|').splitToList(keywords), Pattern.compile(pattern));
  }

  @Override
  public void find(String text, List<SecretFinder.Finding> found) {
    findBetween(text, 0, text.length(), found);
  }

  /** Looks for matches that lie in this part of the text, and returns how far it has read. */
  int findBetween(String text, int from, int to, List<SecretFinder.Finding> found) {
    Matcher match = pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    int at = from;
    while (at < to && match.region(at, to).find()) {
      at = match.end();
      int start;
      int end;
      if (match.groupCount() > 0) {
        start = match.start(1);
        end = match.end(1);
      } else {
        ValueStart value = ValueStart.at(text, at);
        start = value.start();
        end = value.isPlaceholder() ? start : value.end(ValueStart.BARE);
      }
      if (start < end && !text.startsWith(Redactor.OPENING, start)) {
        found.add(new SecretFinder.Finding(kind, start, end));
        at = Math.max(at, end);
      }
    }
    return Math.max(at, to);
  }
}
