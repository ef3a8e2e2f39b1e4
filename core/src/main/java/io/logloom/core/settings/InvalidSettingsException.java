package io.logloom.core.settings;

import java.util.List;

/** Every mistake in the configuration, one a line. */
public final class InvalidSettingsException extends RuntimeException {
  public InvalidSettingsException(List<String> mistakes) {
    super("The configuration is not valid:\n  " + String.join("\n  ", mistakes));
  }
}
