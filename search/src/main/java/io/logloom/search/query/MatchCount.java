package io.logloom.search.query;

/** How many of some events satisfy a condition. {@code SOME} is also the answer when in doubt. */
public enum MatchCount {
  NONE,
  SOME,
  ALL;

  public static MatchCount of(boolean perhapsAny, boolean surelyAll) {
    if (!perhapsAny) {
      return NONE;
    }
    return surelyAll ? ALL : SOME;
  }

  /** Of values from {@code min} to {@code max}, those from {@code first} to {@code last}. */
  public static MatchCount ofSpan(long min, long max, long first, long last) {
    return of(first <= max && min <= last, first <= min && max <= last);
  }

  MatchCount opposite() {
    return of(this != ALL, this == NONE);
  }
}
