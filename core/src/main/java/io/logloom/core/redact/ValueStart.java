package io.logloom.core.redact;

import com.google.common.collect.ImmutableMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a value in a text. Only {@link #end} scans far, so call it last.
 *
 * @param quote the opening quote, or empty
 * @param start the index after the quote
 */
record ValueStart(String text, String quote, int start) {
  /** Punctuation belongs to a bare value, unless it seems to close the surrounding syntax. */
  static final Pattern BARE =
      Pattern.compile(
          "(?:[^\\s,;&\"')\\]}<]++|<(?!/)|(?<=\\\\) |[,;&](?![\\s\"']|$|[\\w.-]{1,64}[=:])|[\"')\\]}]++(?![\\s,;.:>/]|$))*+");

  /** Python and SQL put a letter before some strings. A quote may be within other quotes. */
  private static final Pattern QUOTE =
      Pattern.compile("(?:[ubrN](?=[\"']))?(\\\\{0,3}[\"']|&quot;|<!\\[CDATA\\[)");

  /** A quote within quotes is escaped, doubled, or spliced in as shells do it. */
  private static final ImmutableMap<String, Pattern> QUOTED =
      ImmutableMap.of(
          "\"",
              Pattern.compile(
                  "(?:[^\"\\\\\\n]++|\\\\.|\\n(?=[^\"]{0,400}+\")|\"\"(?=[^\\s,;)\\]}]))*+"),
          "'",
              Pattern.compile(
                  "(?:[^'\\\\\\n]++|'\\\\''|'\"'\"'|\\\\.|\\n(?=[^']{0,400}+')|''(?=[^\\s,;)\\]}]))*+"),
          "<![CDATA[", Pattern.compile("(?:[^\\]]++|](?!]>))*+"));

  /** The start of an argument whose quotes hold more than the value, as in {@code -u 'ada:a b'}. */
  private static final Pattern IN_ARGUMENT =
      Pattern.compile("(?:-\\w{1,20} |[\"'], )([\"'])[^\\s\"']{1,200}+\\z");

  private static final Pattern REST_OF_ARGUMENT = Pattern.compile("[^\"'=\\n]{1,200}+(?=[\"'])");
  private static final int MAX_LOOK_BACK = 240;

  /** Values that are no secrets: flags, masked values, and variables that are not filled in. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?:(?i:true|false|null|none|nil|undefined|yes|no|n/a|x{3,200}|\\*{3,200}(?:\\(redacted\\))?"
              + "|redacted|masked|[<\\[(](?:redacted|hidden|masked|protected|filtered|empty|not set)[^\\s>\\])]{0,100}[>\\])])"
              + "|\\?|%s|%\\(\\w{1,64}\\)s|\\{[a-z_]{0,64}}|\\{\\{[ \\w.|]{1,100}}}|<[A-Za-z_ -]{1,40}>|\\[]"
              + "|\\$\\{[^}\\s]{1,200}}|\\$[A-Z_]{2,100}|\\$[a-z_]{0,40}(?:pass(?:w(?:or)?d)?|pwd?|secret|token|key))"
              + "(?![^\\s,;&\"')\\]}<\\\\|`])|\\$\\([a-z]{2,20} ");

  /** The quote closes a string in a line of code, such as {@code input("Password: ")}. */
  private static final Pattern AFTER_STRING =
      Pattern.compile(" ?\\+ ?\\w{1,64}\\W| [+%] |\\)+;?(?:\\s|$)");

  static ValueStart at(String text, int index) {
    Matcher quote = QUOTE.matcher(text).region(index, text.length());
    return quote.lookingAt()
        ? new ValueStart(text, quote.group(1), quote.end())
        : new ValueStart(text, "", index);
  }

  /** A field's value, in which a placeholder counts only if nothing follows it. */
  static ValueStart whole(String value) {
    return new ValueStart(value + "\"", "\"", 0);
  }

  boolean isQuoted() {
    return !quote.isEmpty();
  }

  boolean startsWith(Pattern pattern) {
    return matcher(pattern).lookingAt();
  }

  /** The same value, without a prefix that matches. */
  ValueStart after(Pattern prefix) {
    return new ValueStart(text, quote, endOf(prefix));
  }

  boolean isPlaceholder() {
    Matcher placeholder = matcher(PLACEHOLDER);
    if (placeholder.lookingAt()) {
      return text.startsWith(quote, placeholder.end())
          || text.startsWith("]]>", placeholder.end())
          || text.startsWith("$(", start);
    }
    return text.startsWith(Redactor.OPENING, start) || (isQuoted() && startsWith(AFTER_STRING));
  }

  /** The value's end: its closing quote, or else the end of what {@code bare} matches. */
  int end(Pattern bare) {
    if (QUOTED.containsKey(quote)) {
      return endOf(QUOTED.get(quote));
    } else if (isQuoted()) {
      int end = start;
      while (end < text.length()
          && text.charAt(end) != '\n'
          && (!text.startsWith(quote, end) || text.charAt(end - 1) == '\\')) {
        end++;
      }
      return end;
    }
    Matcher argument = IN_ARGUMENT.matcher(text).region(Math.max(0, start - MAX_LOOK_BACK), start);
    int closing = endOf(REST_OF_ARGUMENT);
    return closing > start && argument.find() && text.startsWith(argument.group(1), closing)
        ? closing
        : endOf(bare);
  }

  private int endOf(Pattern pattern) {
    Matcher match = matcher(pattern);
    return match.lookingAt() ? match.end() : start;
  }

  private Matcher matcher(Pattern pattern) {
    return pattern.matcher(text).region(start, text.length());
  }
}
