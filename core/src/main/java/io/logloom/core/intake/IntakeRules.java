package io.logloom.core.intake;

import io.logloom.core.decorate.Decoration;
import io.logloom.core.event.Retention;

/** What decides how records become events, and admins can change at any time. */
public record IntakeRules(Retention retention, Decoration decoration) {
  /** Keeps every event as it came: for counting records, never for showing or storing them. */
  public static final IntakeRules NONE =
      new IntakeRules(Retention.ofDays(Retention.MAX_DAYS), Decoration.NONE);
}
