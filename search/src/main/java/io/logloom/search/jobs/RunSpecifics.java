package io.logloom.search.jobs;

import com.google.common.base.CharMatcher;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Masks what differs in every run of a job, in its name or in a setting: ids, dates and times. */
public final class RunSpecifics {
  private static final String MASK = "<*>";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12]\\d|3[01])";
  private static final String TIME =
      "\\d\\d(?:[-:._]?\\d\\d){0,2}(?:[.,]\\d{1,9})?(?:Z|\\+\\d\\d:?\\d\\d)?";

  private static final Pattern SPECIFIC =
      Pattern.compile(
          String.join(
              "|",
              "\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
              // The numbers of YARN's ids, and of Oozie's.
              "(?<!\\d)(?:e\\d++_)?\\d{12,13}_\\d++(?:_[mr]?\\d*+){0,3}",
              "(?<!\\d)\\d{7}-\\d{15}",
              // Epoch times, and random numbers.
              "(?<!\\d)(?:\\d{14,}+|1[2-9]\\d{8}(?:\\d{3})?)(?!\\d)",
              "(?<!\\d)20\\d\\d[-/_.]?"
                  + MONTH
                  + "[-/_.]?"
                  + DAY
                  + "(?:[-T_ /]?"
                  + TIME
                  + ")?(?!\\d)",
              "(?<!\\d)\\d\\d[-/.]\\d\\d[-/.]20\\d\\d(?!\\d)",
              "(?<!\\d)20\\d\\d[-/_]" + MONTH + "(?!\\d)",
              "(?<![\\d:])\\d\\d:\\d\\d(?::\\d\\d)?(?![\\d:])",
              "(?<=\\b(?:year|month|day|hour)=)\\d++",
              "(?<!\\p{Alnum})(?=\\p{XDigit}{0,40}\\d)\\p{XDigit}{16,}+"));

  /** The letters that nothing in {@link #SPECIFIC} matches. */
  private static final CharMatcher NEVER_MASKED =
      CharMatcher.inRange('g', 'z')
          .or(CharMatcher.inRange('G', 'Z'))
          .and(CharMatcher.noneOf("mrTZ"))
          .precomputed();

  private RunSpecifics() {}

  /** Accepts the names of the same job's runs. Most others it refuses without the slow masking. */
  public static Predicate<String> sameJobAs(String name) {
    String letters = NEVER_MASKED.retainFrom(name);
    String masked = masked(name);
    return other -> NEVER_MASKED.retainFrom(other).equals(letters) && masked(other).equals(masked);
  }

  /** Equal for the texts of two runs that differ in nothing else. */
  static String masked(String text) {
    return SPECIFIC.matcher(text).replaceAll(MASK);
  }
}
