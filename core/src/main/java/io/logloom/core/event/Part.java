package io.logloom.core.event;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import java.util.EnumSet;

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
  FIELDS,

  /** No part of an event, but of its file's index. Only a scan of that file has it. */
  TEMPLATE;

  public static final ImmutableSet<Part> ALL = Sets.immutableEnumSet(EnumSet.range(TIME, FIELDS));

  /** What an {@link EventId} is made of. */
  public static final ImmutableSet<Part> ID = ImmutableSet.of(TIME, ORIGIN, NUMBER);
}
