package io.logloom.core.decorate;

import io.logloom.core.redact.Digests;
import java.io.IOException;
import java.util.List;

/**
 * The steps and the key for the events that are received from a moment on.
 *
 * @param from in epoch milliseconds
 * @param jars the names of the plug-ins' jars
 */
public record Chain(long from, String key, List<Step> steps, List<String> jars) {
  /** Where a chain's key and plug-ins are kept. */
  public interface Resources {
    Digests digests(String key) throws IOException;

    ClassLoader plugins(List<String> jars) throws IOException;
  }
}
