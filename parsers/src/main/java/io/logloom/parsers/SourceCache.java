package io.logloom.parsers;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Caches the sources that events name, since making a source costs as much as an event. */
final class SourceCache {
  private static final int MAX_KEPT_LENGTH = 1024;
  static final int STREAM_NAMES = 3;
  private static final List<String> CONTEXT =
      List.of(
          Attributes.RUN,
          Attributes.INSTANCE,
          Attributes.HOST,
          Attributes.CONTAINER,
          Attributes.YARN_APPLICATION);

  private final Map<Key, Source> known = new HashMap<>();

  /**
   * @param names the namespace, application, program, run, instance, host, container and YARN
   *     application. An empty name is taken from {@code otherwise}
   */
  Source of(Source otherwise, Utf8[] names) {
    Source source = known.get(new Key(otherwise, names));
    return source != null ? source : add(otherwise, names);
  }

  private Source add(Source otherwise, Utf8[] names) {
    Source source =
        otherwise.withStream(streamOf(otherwise.stream(), names[0], names[1], names[2]));
    for (int i = 0; i < CONTEXT.size(); i++) {
      source = source.with(CONTEXT.get(i), names[STREAM_NAMES + i].toString());
    }
    if (known.size() >= RecordBatcher.MAX_SOURCES) {
      known.clear();
    }
    boolean small = true;
    for (String name : source.context().values()) {
      small &= name.length() <= MAX_KEPT_LENGTH;
    }
    if (small) {
      Utf8[] copies = new Utf8[names.length];
      Arrays.setAll(copies, i -> names[i].copy());
      known.put(new Key(otherwise, copies), source);
    }
    return source;
  }

  private static StreamId streamOf(StreamId given, Utf8 namespace, Utf8 application, Utf8 program) {
    return new StreamId(
        either(namespace, given.namespace()),
        either(application, either(program, given.application())),
        either(program, either(application, given.program())));
  }

  private static String either(Utf8 name, String otherwise) {
    return name.isEmpty() ? otherwise : name.toString();
  }

  /** Not a record, whose generated methods are slow until they are fully compiled. */
  private static final class Key {
    private final Source otherwise;
    private final Utf8[] names;

    Key(Source otherwise, Utf8[] names) {
      this.otherwise = otherwise;
      this.names = names;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Key that) || !Objects.equals(otherwise, that.otherwise)) {
        return false;
      }
      for (int i = 0; i < names.length; i++) {
        if (!names[i].equals(that.names[i])) {
          return false;
        }
      }
      return true;
    }

    @Override
    public int hashCode() {
      int hash = otherwise.hashCode();
      for (Utf8 name : names) {
        hash = 31 * hash + (name.isEmpty() ? 0 : name.hashCode());
      }
      return hash;
    }
  }
}
