package io.logloom.master.api.health;

import org.jspecify.annotations.Nullable;

/** What a check that passed has found, with advice where something could be better. */
record CheckResult(String detail, @Nullable String advice) {
  CheckResult(String detail) {
    this(detail, null);
  }
}
