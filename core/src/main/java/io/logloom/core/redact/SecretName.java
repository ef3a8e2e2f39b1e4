package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The kinds of name that mark a value as secret, in a setting, option, header or field. Each kind
 * has a pattern for the name, and one for the value at each {@link Notation.Certainty}. The less
 * certain the notation is, the more the value must look like a secret.
 */
enum SecretName {
  /** Names that always mean a secret, such as {@code password} and {@code apiKey}. */
  PASSWORD(
      "password",
      "(?:passw(?:or)?d(?:_cmd)?|passphrase|passcode|pwd|(?:[._-]|bind|root)pw|secret|hadoop\\.auth|auth\\.user\\.info"
          + "|(?:key|store|db|sql|user|admin|root|ssh|ssl|smtp|ftp|ldap|proxy)[._-]?pass"
          + "|(?:secret(?:[._-]?access)?|api|private|account|sharedaccess)[ ._-]?key)"
          // A suffix, as in password2 or password_prod
          + "(?:[._-]?\\d{1,3}|[._-](?:prod|dev|test|db|old|new|plain))?$"
          // Azure's settings, which end with the name of an account
          + "|account\\.key\\.|\\.sas\\.[\\w.-]{1,100}\\.core\\.\\w++\\.\\w++$|(?:secret|password)\\.[\\w.-]{1,100}\\.core\\.\\w++\\.\\w++$",
      ValuePatterns.ANY,
      ValuePatterns.NOT_PROSE,
      ValuePatterns.MIXED),

  /** A bare "pass", which may also be a test's result, or a round of an algorithm. */
  PASS(
      "password",
      "(?:^|[._-])pass$",
      ValuePatterns.NOT_RESULT,
      ValuePatterns.MIXED,
      ValuePatterns.NEVER),

  /**
   * These words also occur in prose and name harmless things, so the value must look like a secret.
   */
  TOKEN(
      "token",
      "(?:token|credentials?|authorization|cookie|^delegation|(?:amz|goog)-signature|^urlstring|jsessionid"
          + "|(?:access|storage|encryption|signing|license|subscription|auth|app|client)[._-]?key)$",
      ValuePatterns.NOT_RESULT + ValuePatterns.NOT_SHORT,
      ValuePatterns.RANDOM,
      ValuePatterns.LONG_AND_RANDOM);

  /** Every secret's name contains one of these. They are the rule's keywords. */
  static final List<String> STEMS =
      Splitter.on('|')
          .splitToList(
              "pass|pwd|_pw|.pw|-pw|bindpw|rootpw|secret|token|credential|authorization|cookie|delegation|z-sig|g-sig"
                  + "|urlstring|jses|hadoop.auth|user.info|azure.sas|_key|.key|-key|api key|apikey|private key"
                  + "|privatekey|account key|accountkey|accesskey|storagekey|encryptionkey|signingkey"
                  + "|licensekey|subscriptionkey|authkey|appkey|clientkey");

  /** Names that are never secrets: the shell's working directory, and Java classes. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "\\$(?:OLD)?PWD|.*\\.[A-Z][a-z]\\w*+\\$\\w++|(?:java|org|com|io)\\.(?:\\w++\\.){2,}+[A-Z][a-z]\\w++");

  private static final Pattern CAMEL_CASE_PASS = Pattern.compile("(?<=[a-z])Pass$");

  static final int MAX_LENGTH = 200;

  /** A cache, since the same few names repeat and classifying one takes microseconds. */
  private static final LoadingCache<String, Optional<SecretName>> KNOWN =
      CacheBuilder.newBuilder().maximumSize(10_000).build(CacheLoader.from(SecretName::classify));

  private final String kind;
  private final Pattern ending;
  private final Pattern ifSure;
  private final Pattern ifLikely;
  private final Pattern ifPossible;

  SecretName(String kind, String ending, String ifSure, String ifLikely, String ifPossible) {
    this.kind = kind;
    this.ending = Pattern.compile(ending);
    this.ifSure = Pattern.compile(ifSure);
    this.ifLikely = Pattern.compile(ifLikely);
    this.ifPossible = Pattern.compile(ifPossible);
  }

  static Optional<SecretName> of(String name) {
    return name.length() > MAX_LENGTH ? classify(name) : KNOWN.getUnchecked(name);
  }

  private static Optional<SecretName> classify(String name) {
    String lower = Ascii.toLowerCase(name);
    if (STEMS.stream().noneMatch(lower::contains) || HARMLESS.matcher(name).matches()) {
      return Optional.empty();
    }
    return Arrays.stream(values())
        .filter(kind -> kind.ending.matcher(lower).find())
        .findFirst()
        .or(() -> Optional.of(PASS).filter(pass -> CAMEL_CASE_PASS.matcher(name).find()));
  }

  /** Whether the value counts as a secret. Quotes make it one step more certain. */
  boolean accepts(ValueStart value, Notation.Certainty certainty) {
    Pattern required =
        switch (certainty) {
          case SURE -> ifSure;
          case LIKELY -> value.isQuoted() ? ifSure : ifLikely;
          case POSSIBLE -> value.isQuoted() ? ifLikely : ifPossible;
        };
    return !value.isPlaceholder() && value.startsWith(required);
  }

  String kind() {
    return kind;
  }
}
