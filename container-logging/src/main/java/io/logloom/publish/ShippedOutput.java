package io.logloom.publish;

import io.logloom.marker.Framework;
import java.nio.file.Path;
import java.util.Set;

/** Where a logging framework writes only events that an input ships. */
public final class ShippedOutput {
  final Framework framework;
  final Set<Path> files;
  final boolean console;

  /** Whether an event may be written before the input gets it, as when the input is an appender. */
  final boolean lags;

  public ShippedOutput(Framework framework, Set<Path> files, boolean console, boolean lags) {
    this.framework = framework;
    this.files = files;
    this.console = console;
    this.lags = lags;
  }
}
