package io.logloom.publish;

import io.logloom.record.Source;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One publisher's inputs. It keeps their levels and their marker files up to date. */
final class InputRegistry {
  private final List<Input> inputs = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final @Nullable ShippedMarkerWriter markers;
  private final @Nullable LiveLevels levels;
  private final RecurringFailure failure;

  InputRegistry(PublisherSettings settings, Supplier<Source> source, Consumer<String> report) {
    failure = new RecurringFailure(report);
    markers =
        SourceDetector.hasHadoopLogDirectory()
            ? new ShippedMarkerWriter(source.get().id(), Clock.systemUTC(), report)
            : null;
    levels =
        settings.masters().isEmpty()
            ? null
            : new LiveLevels(settings, source, this::setLevels, report);
  }

  synchronized void add(Input input) {
    inputs.add(input);
    if (threads.isEmpty()) {
      if (markers != null) {
        repeat("logloom-markers", ShippedMarkerWriter.PERIOD, this::renewMarkers);
      }
      if (levels != null) {
        repeat("logloom-levels", LiveLevels.PERIOD, levels);
      }
    }
  }

  void remove(Input input) {
    inputs.remove(input);
    input.setLevels(Collections.emptyMap());
  }

  void renewMarkers() {
    ShippedMarkerWriter current = markers;
    if (current != null) {
      attempt(() -> current.renew(inputs));
    }
  }

  synchronized void close() {
    threads.forEach(Thread::interrupt);
  }

  private void setLevels(Map<String, String> byLogger) {
    inputs.forEach(input -> attempt(() -> input.setLevels(byLogger)));
  }

  private void repeat(String name, Duration period, Runnable work) {
    threads.add(PublisherThreads.repeat(name, period, () -> attempt(work)));
  }

  /** A framework may be of an unknown version, or in the middle of a reconfiguration. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError e) {
      failure.begin("cannot look after log levels and files: " + e);
    }
  }
}
