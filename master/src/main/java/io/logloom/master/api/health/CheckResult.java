package io.logloom.master.api.health;

import org.jspecify.annotations.Nullable;

/** What a check has found that is no failure, and perhaps what could still be better. */
record CheckResult(String detail, @Nullable String advice) {
  CheckResult(String detail) {
    this(detail, null);
  }
}
