package io.logloom.core.redact;

/** Patterns for the start of a value, by which a {@link SecretName} tells secrets from words. */
final class ValuePatterns {
  static final String ANY = "";
  static final String NEVER = "(?!)";

  /** The end of a word. */
  private static final String END = "(?![^\\s,;:&\"')\\]}<.(]|[.,;:&]\\w)";

  private static final String PATH =
      "(?:~|\\.{1,2}|[a-z0-9]{2,10}:/{0,2}[\\w.:@-]{0,100})?/[a-z.][a-z0-9._-]{0,40}/";

  /** At least six characters, and not a list or an object. */
  static final String NOT_SHORT = "(?![\\[{(])[^\\s,;&\"']{6}";

  /** Not one of Hadoop's ids. */
  private static final String NO_ID =
      "(?!(?:container|application|appattempt|attempt|job|task|blk)_)";

  /** Not a number, a status word or a path. */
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

  private ValuePatterns() {}
}
