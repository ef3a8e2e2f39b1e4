package io.logloom.alerts.rules;

/** What is wrong at a line of the file, counted from 1; line 0 is the file as a whole. */
public record RuleError(int line, String message) {
  /** Gives up on the part of the file that is being read. */
  static final class Found extends RuntimeException {
    final RuleError mistake;

    Found(int line, String message) {
      super(message);
      this.mistake = new RuleError(line, message);
    }
  }
}
