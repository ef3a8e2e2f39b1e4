package io.logloom.parsers;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.util.HashMap;
import java.util.Map;

/** Caches the sources that events name, since making a source costs as much as an event. */
final class SourceCache {
  private static final int MAX_KEPT_LENGTH = 1024;

  /** The names in an event. An empty name is taken from {@code otherwise}. */
  record Named(
      Source otherwise,
      String namespace,
      String application,
      String program,
      String run,
      String instance,
      String host,
      String container,
      String yarnApplication) {

    private Source source() {
      return otherwise
          .withStream(stream())
          .with(Attributes.RUN, run)
          .with(Attributes.INSTANCE, instance)
          .with(Attributes.HOST, host)
          .with(Attributes.CONTAINER, container)
          .with(Attributes.YARN_APPLICATION, yarnApplication);
    }

    private StreamId stream() {
      StreamId given = otherwise.stream();
      return new StreamId(
          either(namespace, given.namespace()),
          either(application, either(program, given.application())),
          either(program, either(application, given.program())));
    }

    private static String either(String name, String otherwise) {
      return name.isEmpty() ? otherwise : name;
    }
  }

  private final Map<Named, Source> known = new HashMap<>();

  Source of(Named named) {
    Source source = known.get(named);
    if (source == null) {
      source = named.source();
      if (known.size() >= RecordBatcher.MAX_SOURCES) {
        known.clear();
      }
      if (source.context().values().stream().allMatch(name -> name.length() <= MAX_KEPT_LENGTH)) {
        known.put(named, source);
      }
    }
    return source;
  }
}
