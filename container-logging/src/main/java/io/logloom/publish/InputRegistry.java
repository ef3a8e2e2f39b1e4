package io.logloom.publish;

import io.logloom.record.Source;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One publisher's inputs. It keeps their levels up to date. */
final class InputRegistry {
  private final List<Input> inputs = new CopyOnWriteArrayList<>();
  private final @Nullable LiveLevels levels;
  private final RecurringFailure failure;
  private @Nullable Thread thread;

  InputRegistry(
      PublisherSettings settings,
      Supplier<Source> source,
      UnaryOperator<Map<String, String>> takeQuota,
      Consumer<String> report) {
    failure = new RecurringFailure(report);
    levels =
        settings.masters().isEmpty()
            ? null
            : new LiveLevels(settings, source, all -> setLevels(takeQuota.apply(all)), report);
  }

  synchronized void add(Input input) {
    inputs.add(input);
    Runnable poll = levels;
    if (thread == null && poll != null) {
      thread = PublisherThreads.repeat("logloom-levels", LiveLevels.PERIOD, () -> attempt(poll));
    }
  }

  void remove(Input input) {
    inputs.remove(input);
    input.setLevels(Collections.emptyMap());
  }

  synchronized void close() {
    if (thread != null) {
      thread.interrupt();
    }
  }

  private void setLevels(Map<String, String> byLogger) {
    inputs.forEach(input -> attempt(() -> input.setLevels(byLogger)));
  }

  /** A framework may be of an unknown version, or in the middle of a reconfiguration. */
  private void attempt(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException | LinkageError e) {
      failure.begin("cannot look after log levels: " + e);
    }
  }
}
