package io.logloom.alerts.rules;

/** What is wrong at a line of the file, counted from 1; line 0 is the file as a whole. */
public record RuleError(int line, String message) {
  /** Aborts reading the current rule, profile or application. */
  static final class Found extends RuntimeException {
    final RuleError mistake;

    Found(int line, String message) {
      super(message);
      this.mistake = new RuleError(line, message);
    }
  }
}
