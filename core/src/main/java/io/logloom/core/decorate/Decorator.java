package io.logloom.core.decorate;

/**
 * A plug-in step. It needs a public constructor that takes its settings, as a {@code Map<String,
 * String>}. Many threads call it, and each event may come more than once, so its result must depend
 * on nothing but the event and the settings.
 */
public interface Decorator {
  /** Changes the event as it likes, and returns false to drop it. */
  boolean decorate(DraftEvent event);
}
