package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the name of a setting, option, header or field says about its value. */
enum SecretName {
  /** Whatever follows it is a secret. */
  PASSWORD(
      "(?:passw(?:or)?d|passphrase|pwd|(?:[._-]|key|store)pass|secret|secret[._-]?(?:access[._-]?)?key|api[._-]?key"
          + "|private[._-]?key|accountkey|hadoop\\.auth)\\d{0,3}$|account\\.key\\."),

  /**
   * These words also stand in prose and name harmless things, so the value has to look the part.
   */
  TOKEN("(?:token|credentials?|authorization|cookie|^delegation|(?:amz|goog)-signature|^pass)$");

  /** In lower case. Every secret's name has one of them. */
  static final ImmutableList<String> STEMS =
      ImmutableList.of(
          "pass",
          "pwd",
          "secret",
          "key",
          "token",
          "credential",
          "auth",
          "cookie",
          "delegation",
          "signature");

  /** The shell's working directory, and classes such as those of exceptions. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "\\$(?:OLD)?PWD|.*\\.[A-Z][a-z]\\w*+\\$\\w++|(?:java|org|com|io)\\.(?:\\w++\\.){2,}+[A-Z][a-z]\\w++");

  private static final Pattern KAFKA_API = Pattern.compile("\\d{1,3}|[A-Z_]{4,40}");

  private final Pattern ending;

  SecretName(String ending) {
    this.ending = Pattern.compile(ending);
  }

  static Optional<SecretName> of(String name) {
    String lower = Ascii.toLowerCase(name);
    if (STEMS.stream().noneMatch(lower::contains) || HARMLESS.matcher(name).matches()) {
      return Optional.empty();
    }
    return Arrays.stream(values()).filter(kind -> kind.ending.matcher(lower).find()).findFirst();
  }

  /**
   * Some harmless things go by a secret's name: the working directory, and Kafka's kinds of
   * request.
   */
  static boolean isNamesake(String name, CharSequence value) {
    return (name.matches("(?:OLD)?PWD") && value.length() > 0 && value.charAt(0) == '/')
        || (name.equals("apiKey") && KAFKA_API.matcher(value).matches());
  }

  String kind() {
    return name().toLowerCase(Locale.ROOT);
  }
}
