package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the values that a text gives to secret names, in the notations that logs are full of. */
final class NamedValues {
  private static final int MAX_NAME_LENGTH = 200;
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_.-$"))
          .precomputed();

  private static final CharMatcher LIST_START = CharMatcher.anyOf("[\"");

  /** The name may be coloured, or quoted, also within other quotes. */
  private static final Pattern SEPARATOR =
      Pattern.compile(
          "(?:\\e\\[[0-9;]{0,20}m)?(?<quote>\\\\{0,3}[\"'])?[ \\t]{0,40}(?<sign>=>|->|=(?!= )|:(?!:)|%3[dD])(?<space>[ \\t]{0,40})");

  private static final Pattern HADOOP_XML = Pattern.compile("</name>\\s{0,200}<value>");
  private static final Pattern ARGUMENT =
      Pattern.compile("(?:[\"']?, {0,8}| {1,8})(?![ ]|[\"']?-)");

  /** In a pair, a call, or the JSON of Hadoop's configuration. */
  private static final Pattern SECOND = Pattern.compile("[\"']?, ?(?:\"value\": ?)?");

  private static final Pattern SCHEME =
      Pattern.compile(
          "(?i)(?:basic|bearer|negotiate|digest|apikey|splunk|token(?= [\\w.~+/-]{0,40}\\d)) {1,8}");
  private static final Pattern COOKIES =
      Pattern.compile("[\\w.-]{1,100}+=(?:\"[^\"\\r\\n]*+\"|[^\\s\"',;]++|; ?[\\w.-]{1,100}+=)++");
  private static final Pattern QUOTE = Pattern.compile("\\\\{0,3}[\"']");
  private static final Pattern DUMPED_NAME = Pattern.compile("\\w++\\..*|[A-Z0-9]++_[A-Z0-9_]*+");
  private static final Pattern NEXT_ASSIGNMENT = Pattern.compile("\\s[^\\s=]{1,200}=");

  private static final Pattern DOUBLE_QUOTED = Pattern.compile("(?:[^\"\\\\\\n]++|\\\\.)*+");
  private static final Pattern ELEMENT = Pattern.compile("[^<]*+");
  private static final Pattern LINE = Pattern.compile("[^\\r\\n]*+");

  /**
   * Punctuation belongs to a bare value unless it looks like the end of what the value stands in.
   */
  private static final Pattern BARE =
      Pattern.compile(
          "(?:[^\\s,;&\"')\\]}]++|[,;&](?![\\s\"']|$|[\\w.-]{1,64}[=:])|[\"')\\]}]++(?![\\s,;.:>/]|$))*+");

  /** Flags, placeholders, and what others have already masked. */
  private static final Pattern NO_SECRET =
      Pattern.compile(
          "(?i)(?:true|false|null|none|yes|no|n/a|\\?|\\{}|\\*{3,200}(?:\\(redacted\\))?|x{3,200}|[<\\[(](?:redacted|hidden|masked|protected)[^\\s>\\])]{0,100}[>\\])]|\\$\\{[^}\\s]{1,200}})"
              + "(?![^\\s,;&\"')\\]}<\\\\])");

  /** Letters and digits at random, unlike words, numbers and Hadoop's ids. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "(?!(?:container|application|appattempt|attempt|job|task|blk)_)(?=[\\w+/.~=%-]{12})(?=[\\w+/.~=%-]{0,60}\\d)(?=[\\w+/.~=%-]{0,60}[A-Za-z])");

  private static final Pattern NOT_SHORT = Pattern.compile("(?![\\[{(])[^\\s,;&\"']{6}");

  private final String text;

  private NamedValues(String text) {
    this.text = text;
  }

  static void find(String text, String lowerCase, List<Finder.Finding> found) {
    BitSet stems = new BitSet();
    for (String stem : SecretName.STEMS) {
      for (int at = lowerCase.indexOf(stem); at >= 0; at = lowerCase.indexOf(stem, at + 1)) {
        stems.set(at);
      }
    }
    NamedValues values = new NamedValues(text);
    for (int at = stems.nextSetBit(0); at >= 0; at = stems.nextSetBit(at)) {
      int start = at;
      while (start > 0 && at - start < MAX_NAME_LENGTH && NAME.matches(text.charAt(start - 1))) {
        start--;
      }
      while (at < text.length() && NAME.matches(text.charAt(at))) {
        at++;
      }
      Finder.Finding value = values.valueOf(Math.max(start, at - 2 * MAX_NAME_LENGTH), at);
      if (value != null && value.end() > value.start()) {
        found.add(value);
        at = value.end();
      }
    }
  }

  /** Whether all of a field's value is a secret, given its name. */
  static boolean isSecret(SecretName name, String value) {
    // Java prints a header's values as a list, and OpenTelemetry sends them as an array.
    String bare = value.startsWith(Redactor.OPENING) ? value : LIST_START.trimLeadingFrom(value);
    return !value.isEmpty()
        && !NO_SECRET.matcher(value).matches()
        && (name == SecretName.PASSWORD
            || SCHEME.matcher(bare).lookingAt()
            || COOKIES.matcher(bare).lookingAt()
            || NOT_SHORT.matcher(bare).lookingAt());
  }

  private Finder.@Nullable Finding valueOf(int nameStart, int nameEnd) {
    boolean mayHaveValue =
        at(SEPARATOR, nameEnd).lookingAt()
            || text.charAt(nameStart) == '-'
            || "<>,\"'".indexOf(charAt(nameEnd)) >= 0;
    if (!mayHaveValue || text.startsWith(Redactor.OPENING, nameStart - Redactor.OPENING.length())) {
      return null;
    }
    String name = text.substring(nameStart, nameEnd);
    return SecretName.of(name)
        .map(secret -> notationOf(secret, name, nameStart, nameEnd))
        .filter(value -> !SecretName.isNamesake(name, text.subSequence(value.start(), value.end())))
        .orElse(null);
  }

  private Finder.@Nullable Finding notationOf(
      SecretName secret, String name, int nameStart, int nameEnd) {
    char before = charAt(nameStart - 1);
    Matcher separator = at(SEPARATOR, nameEnd);
    if (separator.lookingAt()) {
      boolean prose = separator.group("sign").equals(":") && separator.group("quote") == null;
      boolean empty =
          separator.group("sign").equals("=")
              && charAt(nameEnd) == '='
              && !separator.group("space").isEmpty();
      // In a dump of properties or of the environment, a value runs to the end of its line.
      boolean dumped =
          before == '\n'
              && !prose
              && secret == SecretName.PASSWORD
              && DUMPED_NAME.matcher(name).matches();
      if (empty || (prose && before == '/')) {
        return null;
      } else if (Ascii.toLowerCase(name).endsWith("cookie")
          && at(COOKIES, separator.end()).lookingAt()) {
        return new Finder.Finding(secret.kind(), separator.end(), endOf(COOKIES, separator.end()));
      }
      return value(secret, separator.end(), prose, dumped ? LINE : BARE);
    }
    Matcher xml = at(HADOOP_XML, nameEnd);
    Matcher argument = at(ARGUMENT, nameEnd);
    Matcher second = at(SECOND, nameEnd);
    if (xml.lookingAt()) {
      return value(secret, xml.end(), false, ELEMENT);
    } else if (before == '<' && charAt(nameEnd) == '>') {
      return value(secret, nameEnd + 1, false, ELEMENT);
    } else if (name.startsWith("-")) {
      return argument.lookingAt() ? value(secret, argument.end(), false, BARE) : null;
    }
    boolean isFirst =
        second.lookingAt()
            && (second.group().contains("value")
                || (name.contains(".") && (before == '(' || charAt(nameStart - 2) == '(')));
    return isFirst ? value(secret, second.end(), false, BARE) : null;
  }

  private Finder.@Nullable Finding value(
      SecretName name, int from, boolean prose, Pattern unquoted) {
    // Java prints a header's values as a list.
    boolean listed =
        name == SecretName.TOKEN
            && charAt(from) == '['
            && !text.startsWith(Redactor.OPENING, from)
            && !at(NO_SECRET, from).lookingAt();
    Matcher quote = at(QUOTE, listed ? from + 1 : from);
    boolean quoted = unquoted != ELEMENT && quote.lookingAt();
    Matcher scheme = at(SCHEME, quoted ? quote.end() : quote.regionStart());
    boolean hasScheme = name == SecretName.TOKEN && scheme.lookingAt();
    int start = hasScheme ? scheme.end() : scheme.regionStart();
    boolean plausible =
        name == SecretName.PASSWORD
            || (quoted && at(COOKIES, start).lookingAt())
            || at((prose || listed) && !hasScheme ? RANDOM : NOT_SHORT, start).lookingAt();
    Matcher harmless = at(NO_SECRET, start);
    if (!plausible
        || text.startsWith(Redactor.OPENING, start)
        || (harmless.lookingAt() && (!quoted || text.startsWith(quote.group(), harmless.end())))) {
      return null;
    }
    int end = quoted ? closing(quote.group(), start) : endOf(unquoted, start);
    if (!quoted && unquoted == LINE && NEXT_ASSIGNMENT.matcher(text).region(start, end).find()) {
      end = endOf(BARE, start);
    }
    return new Finder.Finding(name.kind(), start, end);
  }

  /** Beyond either end, a line break. */
  private char charAt(int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : '\n';
  }

  private int closing(String quote, int start) {
    if (quote.equals("\"")) {
      return endOf(DOUBLE_QUOTED, start);
    }
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n' && !text.startsWith(quote, end)) {
      end++;
    }
    return end;
  }

  private int endOf(Pattern value, int start) {
    Matcher match = at(value, start);
    return match.lookingAt() ? match.end() : start;
  }

  private Matcher at(Pattern pattern, int index) {
    return pattern.matcher(text).region(index, text.length());
  }
}
