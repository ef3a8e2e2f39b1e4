package io.logloom.alerts.rules;

import io.logloom.client.api.AlertsApi.RuleError;

/** Gives up on the part of the file that is being read. */
final class RuleException extends RuntimeException {
  final RuleError error;

  RuleException(int line, String message) {
    super(message);
    this.error = new RuleError(line, message);
  }
}
