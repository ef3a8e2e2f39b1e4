package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import io.logloom.core.redact.Notation.Certainty;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the values that follow a {@link SecretName}, in any {@link Notation}. */
final class NamedValues implements CredentialRule {
  private static final CharMatcher NAME =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .or(CharMatcher.anyOf("_.-$"))
          .precomputed();

  /** For names of two words, such as "api key". */
  private static final Pattern KEY = Pattern.compile(" (?i:key)\\b(?![._-]\\w)");

  /** Java prints a header's values as a list, and OpenTelemetry sends them as an array. */
  private static final CharMatcher LIST_START = CharMatcher.anyOf("[\"");

  private static final Pattern LIST = Pattern.compile("\\[");
  private static final Pattern SCHEME =
      Pattern.compile(
          "(?i)(?:basic|bearer|negotiate|ntlm|digest|apikey|splunk|token(?= [\\w.~+/-]{0,40}\\d)) {1,8}");
  private static final Pattern COOKIES =
      Pattern.compile("[\\w.-]{1,100}+=(?:\"[^\"\\r\\n]*+\"|[^\\s\"',;]++|; ?[\\w.-]{1,100}+=)++");
  private static final Pattern COOKIE = Pattern.compile("[\\w.-]{1,100}+=[^\\s',;]");

  /** A harmless value after a secret's name: patterns for the text before it, and for the value. */
  private record FalsePositive(Pattern before, Pattern value) {
    private static final int MAX_LOOK_BACK = 200;

    FalsePositive(String before, String value) {
      this(Pattern.compile("(?:" + before + ")\\z"), Pattern.compile(value));
    }

    boolean is(String text, int start) {
      return value.matcher(text).region(start, text.length()).lookingAt()
          && before.matcher(text).region(Math.max(0, start - MAX_LOOK_BACK), start).find();
    }
  }

  private static final ImmutableList<FalsePositive> FALSE_POSITIVES =
      ImmutableList.of(
          // The working directory
          new FalsePositive("(?<![\\w;])(?:(?:OLD)?PWD|pwd)\\W{1,5}", "/"),
          // Kafka's kinds of request
          new FalsePositive("\\bapiKey\\W{1,5}", "(?:\\d{1,3}|[A-Z_]{4,40})\\b"),
          // A column that SQL compares with another, or with a parameter
          new FalsePositive(
              "\\b(?:WHERE|where|ON|JOIN|join|UPDATE)\\s[^;]{0,200} = ",
              ":?[A-Za-z_.]{1,100}+(?![^\\s,;)])"),
          // A line of code in a traceback, which says where the value comes from
          new FalsePositive(
              "= ?",
              "[A-Za-z_.]{3,100}+(?:\\((?:[\"')]|[a-z_]{1,40}[,)=.])|\\[[\"'])|(?:self|args|settings|conf|config)\\.[A-Za-z_.]{1,100}+(?![^\\s,)])"),
          new FalsePositive(
              "\\w\\([^()]{0,200}\\b(\\w{1,40})=\\1, \\w{1,40}=", "[a-z_]{1,40}+[,)]"),
          // The name under which a store keeps a secret
          new FalsePositive(
              "\\barn:aws\\S{1,200}:|(?i:(?:read|get|fetch|load|retriev|resolv)\\w{0,4} secret): ",
              "[\\w-]{1,64}/[\\w/-]{1,200}+(?![+=])"),
          // An error that says why a secret could not be read
          new FalsePositive(
              "(?i:(?:(?:fail\\w{0,3}|unable) to|cannot|can't|could not|couldn't|error)(?: while)? "
                  + "(?:read|get|fetch|load|retriev|obtain|resolv|decrypt|find|pars|creat|updat|chang)\\w{0,4}(?: \\w{1,20}){0,2} [\\w.-]++): ",
              "[A-Za-z][a-z]{1,20}+(?:[A-Z][a-z]{1,20}+){0,4}(?![^\\s,:.])"));

  @Override
  public List<String> keywords() {
    return SecretName.STEMS;
  }

  @Override
  public void find(String text, List<SecretFinder.Finding> found) {
    String lowerCase = Ascii.toLowerCase(text);
    BitSet stems = new BitSet();
    for (String stem : SecretName.STEMS) {
      for (int at = lowerCase.indexOf(stem); at >= 0; at = lowerCase.indexOf(stem, at + 1)) {
        stems.set(at);
      }
    }
    for (int at = stems.nextSetBit(0); at >= 0; at = stems.nextSetBit(at)) {
      int start = at;
      while (start > 0
          && at - start < SecretName.MAX_LENGTH
          && NAME.matches(text.charAt(start - 1))) {
        start--;
      }
      while (at < text.length() && NAME.matches(text.charAt(at))) {
        at++;
      }
      at += KEY.matcher(text).region(at, text.length()).lookingAt() ? " key".length() : 0;
      Optional<SecretFinder.Finding> value =
          valueOf(text, Math.max(start, at - SecretName.MAX_LENGTH), at);
      if (value.isPresent()) {
        found.add(value.get());
        at = value.get().end();
      }
    }
  }

  /** The kind of secret, if a field's name shows its whole value to be one. */
  static Optional<String> kindOfField(String name, String value) {
    String bare = value.startsWith(Redactor.OPENING) ? value : LIST_START.trimLeadingFrom(value);
    return SecretName.of(name)
        .filter(
            secret -> !value.isEmpty() && !isFalsePositive(name + ":" + value, name.length() + 1))
        .filter(
            secret ->
                !ValueStart.whole(value).isPlaceholder()
                    && secretIn(ValueStart.whole(bare), secret, Certainty.SURE).isPresent())
        .map(SecretName::kind);
  }

  private static Optional<SecretFinder.Finding> valueOf(String text, int nameStart, int nameEnd) {
    String name = text.substring(nameStart, nameEnd);
    SecretName secret = SecretName.of(name).orElse(null);
    if (secret == null
        || text.startsWith(Redactor.OPENING, nameStart - Redactor.OPENING.length())) {
      return Optional.empty();
    }
    for (Notation notation : Notation.values()) {
      int from = notation.valueStart(text, nameStart, nameEnd);
      if (from >= 0) {
        return findingOf(ValueStart.at(text, from), name, secret, notation)
            .filter(finding -> finding.end() > finding.start());
      }
    }
    return Optional.empty();
  }

  private static Optional<SecretFinder.Finding> findingOf(
      ValueStart value, String name, SecretName secret, Notation notation) {
    Optional<ValueStart> accepted;
    Pattern bare = notation.bare;
    if (Ascii.toLowerCase(name).endsWith("cookie") && value.startsWith(COOKIE)) {
      accepted = Optional.of(value).filter(any -> notation.certainty != Certainty.POSSIBLE);
      bare = COOKIES;
    } else if (secret == SecretName.TOKEN && value.startsWith(LIST) && !value.isPlaceholder()) {
      accepted = secretIn(ValueStart.at(value.text(), value.start() + 1), secret, Certainty.LIKELY);
    } else {
      accepted = secretIn(value, secret, notation.certainty);
    }
    if (accepted.isEmpty() || isFalsePositive(value.text(), value.start())) {
      return Optional.empty();
    }
    return Optional.of(
        new SecretFinder.Finding(secret.kind(), accepted.get().start(), accepted.get().end(bare)));
  }

  /** The secret's start, if the value looks like one, or follows a scheme such as "Bearer". */
  private static Optional<ValueStart> secretIn(
      ValueStart value, SecretName secret, Certainty certainty) {
    boolean isHeader = secret == SecretName.TOKEN && certainty != Certainty.POSSIBLE;
    if (isHeader && value.startsWith(SCHEME)) {
      return Optional.of(value.after(SCHEME)).filter(rest -> secret.accepts(rest, Certainty.SURE));
    }
    boolean isCookie = isHeader && value.isQuoted() && value.startsWith(COOKIE);
    return Optional.of(value).filter(any -> isCookie || secret.accepts(value, certainty));
  }

  private static boolean isFalsePositive(String text, int valueStart) {
    return FALSE_POSITIVES.stream().anyMatch(known -> known.is(text, valueStart));
  }
}
