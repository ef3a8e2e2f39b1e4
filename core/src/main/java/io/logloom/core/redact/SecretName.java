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
 * What the name of a setting, option, header or field says about its value. Each kind of name has a
 * pattern for the start of a value that is believed, for each {@link Notation.Certainty}.
 */
enum SecretName {
  /** Whatever is given to it is a secret. */
  PASSWORD(
      "password",
      "(?:passw(?:or)?d(?:_cmd)?|passphrase|passcode|pwd|(?:[._-]|bind|root)pw|secret|hadoop\\.auth|auth\\.user\\.info"
          + "|(?:key|store|db|sql|user|admin|root|ssh|ssl|smtp|ftp|ldap|proxy)[._-]?pass"
          + "|(?:secret(?:[._-]?access)?|api|private|account|sharedaccess)[ ._-]?key)"
          + "(?:[._-]?\\d{1,3}|[._-](?:prod|dev|test|db|old|new|plain))?$"
          + "|account\\.key\\.|\\.sas\\.[\\w.-]{1,100}\\.core\\.\\w++\\.\\w++$|(?:secret|password)\\.[\\w.-]{1,100}\\.core\\.\\w++\\.\\w++$",
      Looks.ANY,
      Looks.NOT_PROSE,
      Looks.MIXED),

  /** It may as well be a test's result, or a round of an algorithm. */
  PASS("password", "(?:^|[._-])pass$", Looks.NOT_RESULT, Looks.MIXED, Looks.NEVER),

  /**
   * These words also occur in prose and name harmless things, so the value must look like a secret.
   */
  TOKEN(
      "token",
      "(?:token|credentials?|authorization|cookie|^delegation|(?:amz|goog)-signature|^urlstring|jsessionid"
          + "|(?:access|storage|encryption|signing|license|subscription|auth|app|client)[._-]?key)$",
      Looks.NOT_RESULT + Looks.NOT_SHORT,
      Looks.RANDOM,
      Looks.LONG_AND_RANDOM);

  /** Every secret's name has one of them. */
  static final List<String> STEMS =
      Splitter.on('|')
          .splitToList(
              "pass|pwd|_pw|.pw|-pw|bindpw|rootpw|secret|token|credential|authorization|cookie|delegation|z-sig|g-sig"
                  + "|urlstring|jses|hadoop.auth|user.info|azure.sas|_key|.key|-key|api key|apikey|private key"
                  + "|privatekey|account key|accountkey|accesskey|storagekey|encryptionkey|signingkey"
                  + "|licensekey|subscriptionkey|authkey|appkey|clientkey");

  /** The shell's working directory, and classes such as those of exceptions. */
  private static final Pattern HARMLESS =
      Pattern.compile(
          "\\$(?:OLD)?PWD|.*\\.[A-Z][a-z]\\w*+\\$\\w++|(?:java|org|com|io)\\.(?:\\w++\\.){2,}+[A-Z][a-z]\\w++");

  private static final Pattern CAMEL_CASE_PASS = Pattern.compile("(?<=[a-z])Pass$");

  static final int MAX_LENGTH = 200;

  /** The same few names come again and again, and telling them apart takes microseconds. */
  private static final LoadingCache<String, Optional<SecretName>> KNOWN =
      CacheBuilder.newBuilder().maximumSize(10_000).build(CacheLoader.from(SecretName::classify));

  /** Patterns for the start of a value. */
  private static final class Looks {
    static final String ANY = "";
    static final String NEVER = "(?!)";
    static final String END = "(?![^\\s,;:&\"')\\]}<.(]|[.,;:&]\\w)";
    static final String PATH =
        "(?:~|\\.{1,2}|[a-z0-9]{2,10}:/{0,2}[\\w.:@-]{0,100})?/[a-z.][a-z0-9._-]{0,40}/";
    static final String NOT_SHORT = "(?![\\[{(])[^\\s,;&\"']{6}";
    static final String NO_ID = "(?!(?:container|application|appattempt|attempt|job|task|blk)_)";

    static final String NOT_RESULT =
        "(?!(?:-\\d{1,40}|\\d{1,5}(?:\\.\\d{1,20})?%?|\\d{17,40}|(?i:pass(?:ed)?|fail(?:ed|ure)?|ok|success(?:ful)?"
            + "|error|skipped|(?:en|dis)abled|denied|granted|allowed|required|optional|expired|missing|present"
            + "|(?:in)?valid|unknown|default|simple|kerberos|keytab|ccache|first|second|final))"
            + END
            + "|"
            + PATH
            + ")";

    /** Not an exception, a column's type, a path, another setting, or the start of a sentence. */
    static final String NOT_PROSE =
        "(?![\\w.$]{0,200}(?:Exception|Error)\\b|(?:java|org|com|io)\\.[a-z]{2,20}\\.|\\[Errno |"
            + PATH
            + "|[a-z]{2,40}=[^=\\s]|[|>][-+]?\\s|[-+%] "
            + "|(?i:an?|the|this|it|is|not?|cannot|could|can't|unable|failed|failure|error|invalid|incorrect|wrong"
            + "|bad|missing|empty|expired|expected|unexpected|unknown|required|must|should|please|check|sorry"
            + "|permission|access|connection|authentication|operation|request|timed|timeout|too|file|using"
            + "|ok|set|unset|provided|found|changed|updated|denied|(?:en|dis)abled"
            + "|str|string|text|(?:var)?char|varchar2|binary|bytes|optional|chararray)"
            + END
            + "|password [a-z]{2}|\\w{1,20} \\(nullable)";

    /** A word with digits in it. */
    static final String MIXED =
        NO_ID
            + "(?!(?i:sha|md|base|utf|aes|pbkdf|rsa)-?\\d)(?=[^\\s/=:(]{0,64}\\d)(?=[^\\s/=:(]{0,64}[A-Za-z]{2})"
            + "(?!\\d{1,9}[a-z]{1,7}\\b|\\d{4}-\\d\\d-|[\\w-]{1,64}(?:\\.(?:[a-z][a-z0-9]{1,20}|\\*)){1,9}(?![\\w!#@$%]))"
            + "\\w[^\\s=:(\"']{5,200}+(?![:(]|=\\w)";

    /** Letters and digits at random, unlike words, numbers and Hadoop's ids. */
    static final String RANDOM =
        NO_ID
            + "(?!"
            + PATH
            + "|[a-z]{2,40}=[^=\\s]|(?:java|org|com|io)\\.[a-z]{2,20}\\.|\\d{4}-\\d\\d-)"
            + "(?=[\\w+/.~=%-]{12})(?=[\\w+/.~=%-]{0,60}\\d)(?=[\\w+/.~=%-]{0,60}[A-Za-z])";

    static final String LONG_AND_RANDOM = RANDOM + "(?=[A-Za-z]{0,19}\\d)[A-Za-z0-9]{20}";
  }

  private final String kind;
  private final Pattern ending;

  @SuppressWarnings("ImmutableEnumChecker") // Stream.toList gives an immutable list.
  private final List<Pattern> values;

  SecretName(String kind, String ending, String... values) {
    this.kind = kind;
    this.ending = Pattern.compile(ending);
    this.values = Arrays.stream(values).map(Pattern::compile).toList();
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

  /** Quotes mark a value off from prose, which makes it one step more certain. */
  boolean believes(ValueStart value, Notation.Certainty certainty) {
    int step = Math.max(0, certainty.ordinal() - (value.isQuoted() ? 1 : 0));
    return !value.isPlaceholder() && value.startsWith(values.get(step));
  }

  String kind() {
    return kind;
  }
}
