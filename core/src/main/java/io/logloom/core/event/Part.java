package io.logloom.core.event;

import com.google.common.collect.ImmutableSet;

/**
 * The columns of an {@link EventBatch} that are read together. A search reads only what it needs.
 */
public enum Part {
  TIME,
  RECEIVED,
  NUMBER,
  ORIGIN,
  LEVEL,
  LOGGER,
  THREAD,
  MESSAGE,
  THROWABLE,
  FIELDS;

  public static final ImmutableSet<Part> ALL = ImmutableSet.copyOf(values());

  /** What an {@link EventId} is made of. */
  public static final ImmutableSet<Part> ID = ImmutableSet.of(TIME, ORIGIN, NUMBER);
}
