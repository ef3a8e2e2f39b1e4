package io.logloom.core.decorate;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.Map;

/** The step that calls someone else's code. */
record Plugin(Decorator decorator) implements Stage {
  static Plugin load(Step step, ClassLoader jars) throws IOException {
    try {
      return new Plugin(
          Class.forName(step.what(), true, jars)
              .asSubclass(Decorator.class)
              .getConstructor(Map.class)
              .newInstance(step.settings()));
    } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
      throw new IOException(
          "Cannot load the plug-in %s (%s). It must be in a jar of log.decorator.lib.dir, implement %s, and have a public constructor that takes a Map"
              .formatted(step.what(), Throwables.getRootCause(e), Decorator.class.getName()),
          e);
    }
  }

  /** A plug-in may be meant to hide something, so its failure leaves the event to the vault. */
  @Override
  public boolean apply(DraftEvent event) {
    try {
      boolean kept = decorator.decorate(event);
      event
          .fields()
          .entrySet()
          .removeIf(field -> field.getKey() == null || field.getValue() == null);
      return kept;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      event.setMessage(
          "[withheld, because %s failed with %s]"
              .formatted(decorator.getClass().getName(), e.getClass().getName()));
      event.setThrowable("");
      event.fields().clear();
      event.redacted.add("withheld");
      return true;
    }
  }
}
