package io.logloom.marker;

import java.nio.file.Path;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Where a logging framework writes only events that an input ships. */
public final class ShippedOutput {
  public final Set<Path> files;

  /** The framework, if all its console output is shipped. */
  final @Nullable Framework console;

  /** Whether an event may be written before the input gets it, as when the input is an appender. */
  final boolean lags;

  /** How many lines the events that have been published so far can have in one file. */
  final LongSupplier lines;

  public ShippedOutput(
      Set<Path> files, @Nullable Framework console, boolean lags, LongSupplier lines) {
    this.files = files;
    this.console = console;
    this.lags = lags;
    this.lines = lines;
  }
}
