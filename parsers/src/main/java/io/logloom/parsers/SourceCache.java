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
      Utf8 namespace,
      Utf8 application,
      Utf8 program,
      Utf8 run,
      Utf8 instance,
      Utf8 host,
      Utf8 container,
      Utf8 yarnApplication) {

    private Source source() {
      return otherwise
          .withStream(stream())
          .with(Attributes.RUN, run.toString())
          .with(Attributes.INSTANCE, instance.toString())
          .with(Attributes.HOST, host.toString())
          .with(Attributes.CONTAINER, container.toString())
          .with(Attributes.YARN_APPLICATION, yarnApplication.toString());
    }

    private StreamId stream() {
      StreamId given = otherwise.stream();
      return new StreamId(
          either(namespace, given.namespace()),
          either(application, either(program, given.application())),
          either(program, either(application, given.program())));
    }

    private static String either(Utf8 name, String otherwise) {
      return name.isEmpty() ? otherwise : name.toString();
    }

    /** The same names, outside the input. */
    private Named copy() {
      return new Named(
          otherwise,
          namespace.copy(),
          application.copy(),
          program.copy(),
          run.copy(),
          instance.copy(),
          host.copy(),
          container.copy(),
          yarnApplication.copy());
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
        known.put(named.copy(), source);
      }
    }
    return source;
  }
}
