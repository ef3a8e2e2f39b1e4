package io.logloom.record;

import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One writer on one stream, from its start to its end: a JVM, or a file on a host. Immutable. */
public final class Source {
  private final @Nullable Long id;
  private final StreamId stream;
  private final SortedMap<String, String> context;

  /** Cached, since a source may be hashed for each event. */
  private int hash;

  /** A source with no context yet. Events with equal ids and numbers are the same event. */
  public Source(long id, StreamId stream) {
    this(id, stream, new TreeMap<>());
  }

  private Source(@Nullable Long id, StreamId stream, SortedMap<String, String> context) {
    this.id = id;
    this.stream = stream;
    this.context = context;
  }

  /**
   * A source without an id. Its events are identified by their place in Kafka, so their numbers are
   * ignored, and a resend is not recognised.
   */
  public static Source anonymous(StreamId stream) {
    return new Source(null, stream, new TreeMap<>());
  }

  /**
   * This source with one more resource attribute, such as {@link Attributes#HOST}. A null or empty
   * value stands for "not known" and adds nothing.
   */
  public Source with(String attribute, @Nullable String value) {
    if (value == null || value.isEmpty()) {
      return this;
    }
    SortedMap<String, String> wider = new TreeMap<>(context);
    wider.put(attribute, value);
    return new Source(id, stream, wider);
  }

  public Source withId(long otherId) {
    return new Source(otherId, stream, context);
  }

  public Source withStream(StreamId other) {
    return new Source(id, other, context);
  }

  public boolean hasId() {
    return id != null;
  }

  public long id() {
    return Objects.requireNonNull(id, "An anonymous source has no id");
  }

  public StreamId stream() {
    return stream;
  }

  /** The resource attributes other than the id and the stream, ordered by name. */
  public Map<String, String> context() {
    return Collections.unmodifiableMap(context);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Source)) {
      return false;
    }
    Source that = (Source) other;
    return Objects.equals(id, that.id)
        && stream.equals(that.stream)
        && context.equals(that.context);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Objects.hash(id, stream, context);
    }
    return hash;
  }
}
