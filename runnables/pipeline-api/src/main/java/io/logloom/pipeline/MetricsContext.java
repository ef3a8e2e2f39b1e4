package io.logloom.pipeline;

/**
 * A pipeline's own numbers, which status and {@code /metrics} show summed over the savers. They
 * start at 0 whenever the pipeline starts. Any thread may call these methods.
 */
public interface MetricsContext {
  /** Names beyond this many in one pipeline are ignored. */
  int MAX_NAMES = 100;

  void increment(String name, long amount);

  void gauge(String name, long value);
}
