package io.logloom.core.decorate;

import com.google.re2j.Pattern;
import io.logloom.core.event.EventBatch;
import io.logloom.core.redact.Redactor;
import java.io.IOException;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Function;

/** A step, ready to run on any thread. */
interface Stage {
  /** Returns false to drop the event. */
  boolean apply(DraftEvent event);

  /** Sets at least those rows, from {@code first} on, that it would change. */
  default void select(EventBatch batch, int first, BitSet rows) {
    rows.set(first, batch.size());
  }

  static Stage of(Step step, Chain chain, Chain.Resources resources) throws IOException {
    return switch (step.action()) {
      case DROP, KEEP -> {
        Pattern pattern = Step.compile(step.what());
        Function<DraftEvent, String> text = textOf(step.settings());
        yield event ->
            pattern.matcher(text.apply(event)).find() == (step.action() == Step.Action.KEEP);
      }
      case ADD ->
          event -> {
            event.fields().putAll(step.settings());
            return true;
          };
      case REDACT -> new Redaction(new Redactor(step.finder()), resources.digests(chain.key()));
      case PLUGIN -> Plugin.load(step, resources.plugins(chain.jars()));
      case ALLOW -> throw new IllegalArgumentException("'allow' only narrows the last step");
    };
  }

  /** An unknown name is refused, since a typo would make 'keep' drop everything. */
  static Function<DraftEvent, String> textOf(Map<String, String> settings) {
    String field = settings.getOrDefault(Step.FIELD, "message");
    if (field.startsWith("fields.")) {
      String key = field.substring("fields.".length());
      return event -> event.fields().getOrDefault(key, "");
    }
    return switch (field) {
      case "message" -> DraftEvent::message;
      case "throwable" -> DraftEvent::throwable;
      case "logger" -> DraftEvent::logger;
      case "thread" -> DraftEvent::thread;
      case "level" -> event -> event.level().name();
      case "host" -> event -> event.origin().host();
      case "file" -> event -> event.origin().file();
      default ->
          throw new IllegalArgumentException(
              "'field' is message, throwable, logger, thread, level, host, file or fields.NAME; got '"
                  + field
                  + "'");
    };
  }
}
