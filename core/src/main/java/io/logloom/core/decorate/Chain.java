package io.logloom.core.decorate;

import io.logloom.core.redact.Digests;
import io.logloom.core.redact.Redactor;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * The steps and the digest key for the events that are received from a given time on.
 *
 * @param from in epoch milliseconds
 * @param jars the names of the plug-ins' jars
 */
public record Chain(long from, String key, List<Step> steps, List<String> jars) {
  /**
   * Masks text that is not an event but is shown beside these namespaces' events. It hides
   * credentials, and whatever any {@code redact} step hides in those namespaces.
   */
  public String mask(Set<String> namespaces, String text) {
    String masked = Redactor.maskCredentials(text);
    for (Step step : steps) {
      if (step.action() == Step.Action.REDACT
          && (step.in().isEmpty()
              || step.in().stream().anyMatch(scope -> namespaces.contains(scope.namespace())))) {
        masked = new Redactor(step.finder()).mask(masked);
      }
    }
    return masked;
  }

  /** Where a chain's key and plug-ins are kept. */
  public interface Resources {
    Digests digests(String key) throws IOException;

    ClassLoader plugins(List<String> jars) throws IOException;
  }
}
