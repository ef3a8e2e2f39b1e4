package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the kinds of personal data that have a recognisable format. */
public enum PersonalData implements SecretFinder {
  /** With an issuer's prefix and length and a valid check digit, and not part of a longer id. */
  CARD(
      "(?<![\\w.]|[\\w]-)(?:[2-6]\\d{12,18}|[2-6]\\d{3}([ -])\\d{4}\\1\\d{4}\\1\\d{4}|3\\d{3}([ -])\\d{6}\\2\\d{4,5})(?!\\w|[.-]\\d)") {
    @Override
    boolean confirms(String match) {
      String digits = canonical(match);
      return ISSUED.matcher(digits).matches() && hasCheckDigit(digits);
    }
  },

  /** With dashes or spaces, or after "ssn". Nine bare digits are too often something else. */
  SSN(
      "(?<![\\w.-])(?!000|666|9)\\d{3}([ -])(?!00)\\d{2}\\1(?!0000)\\d{4}(?!\\w|[.-]\\d)|(?<=(?i:ssn)[\"']?[ =:#]{1,3}[\"']?)\\d{9}(?!\\w)"),

  /** Not a Kerberos service, a URL's user, or an object's {@code Class@hash}. */
  EMAIL(
      "(?<![\\w.%+/\\x80-\\xff-])[\\w.%+\\x80-\\xff-]{1,128}+@(?:[A-Za-z0-9\\x80-\\xff-]{1,63}+\\.){1,10}[A-Za-z]{2,24}+(?![\\w-])") {
    @Override
    public String canonical(String value) {
      return Ascii.toLowerCase(value);
    }

    @Override
    boolean mayBeIn(String text) {
      return text.indexOf('@') >= 0;
    }
  };

  private static final Pattern ISSUED =
      Pattern.compile(
          "4(?:\\d{12}|\\d{15}|\\d{18})|(?:5[1-5]|2[2-7]|35)\\d{14}|3[47]\\d{13}|3[0689]\\d{12}|(?:60|62|64|65)\\d{14,17}");

  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final int FEWEST_DIGITS = 9;

  private final Pattern format;

  PersonalData(String format) {
    this.format = Pattern.compile(format);
  }

  public String kind() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void find(String text, List<Finding> found) {
    if (mayBeIn(text)) {
      format
          .matcher(text)
          .results()
          .filter(match -> confirms(match.group()))
          .forEach(match -> found.add(new Finding(kind(), match.start(), match.end())));
    }
  }

  @Override
  public String canonical(String value) {
    return DIGITS.retainFrom(value);
  }

  @Override
  public boolean mayNameSecret(String name) {
    return this == SSN && Ascii.toLowerCase(name).endsWith("ssn");
  }

  @Override
  public Optional<String> kindOfField(String name, String value) {
    return Optional.of(kind()).filter(kind -> mayNameSecret(name) && value.matches("\\d{9}"));
  }

  boolean mayBeIn(String text) {
    return DIGITS.countIn(text) >= FEWEST_DIGITS;
  }

  boolean confirms(String match) {
    return true;
  }

  private static boolean hasCheckDigit(String digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int value = (digits.charAt(digits.length() - 1 - i) - '0') * (1 + i % 2);
      sum += value / 10 + value % 10;
    }
    return sum % 10 == 0;
  }
}
