package io.logloom.runnables.collector.http;

import io.logloom.http.Request;
import io.logloom.parsers.JsonEvent;
import io.logloom.parsers.JsonEventReader;
import io.logloom.record.Attributes;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Reads JSON lines. The query gives the stream, host and so on of objects that lack them. */
final class JsonLinesHandler {
  private static final String UNNAMED = "unknown_service";
  private static final Map<String, String> CONTEXT =
      Map.of(
          "run", Attributes.RUN,
          "instance", Attributes.INSTANCE,
          "host", Attributes.HOST,
          "container", Attributes.CONTAINER,
          "yarn_application", Attributes.YARN_APPLICATION);
  private static final int MAX_CONTEXT_LENGTH = 255;

  private JsonLinesHandler() {}

  static void read(Request request, byte[] body, RequestRecords out) {
    Optional<String> application = request.optional("application");
    Optional<String> program = request.optional("program");
    StreamId stream =
        new StreamId(
            request.optional("namespace").orElse(StreamId.DEFAULT_NAMESPACE),
            application.or(() -> program).orElse(UNNAMED),
            program.or(() -> application).orElse(UNNAMED));
    Optional<Long> id = request.optional("source", JsonLinesHandler::signedOrUnsigned);
    long first = id.isPresent() ? request.required("number", JsonLinesHandler::firstNumber) : 0;
    Source given =
        withContext(
            request, id.map(its -> new Source(its, stream)).orElse(Source.anonymous(stream)));
    long nowNanos = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis());
    new JsonEventReader(ZoneOffset.UTC)
        .all(
            body,
            0,
            body.length,
            event -> {
              // A source has one stream, so what the objects say about theirs stays a field.
              Source source =
                  given.hasId()
                      ? event.takeContext(given)
                      : sourceOf(event, given, application.isPresent());
              long number = first + out.events();
              write(event, number, nowNanos, out.next(source));
            });
  }

  private static void write(JsonEvent event, long number, long nowNanos, RecordEncoder encoder) {
    String dropped = event.get(Attributes.DROPPED);
    if (dropped != null && dropped.matches("\\d{1,15}")) {
      // As an ordinary field it would be renamed, and savers would not count the sender's loss.
      event.remove(Attributes.DROPPED);
      event
          .begin(encoder, number, nowNanos)
          .field(Attributes.DROPPED, Long.parseLong(dropped))
          .end();
    } else {
      event.begin(encoder, number, nowNanos).end();
    }
  }

  private static long signedOrUnsigned(String number) {
    return number.startsWith("-") ? Long.parseLong(number) : Long.parseUnsignedLong(number);
  }

  private static Source withContext(Request request, Source bare) {
    Source source = bare;
    for (Map.Entry<String, String> part : CONTEXT.entrySet()) {
      source =
          source.with(
              part.getValue(), request.optional(part.getKey(), JsonLinesHandler::name).orElse(""));
    }
    return source;
  }

  /** An object that names only its program is of the query's application, if that names one. */
  private static Source sourceOf(JsonEvent event, Source otherwise, boolean hasApplication) {
    if (hasApplication && !event.has("application") && event.has("program")) {
      event.put("application", otherwise.stream().application());
    }
    return event.takeSource(otherwise);
  }

  private static String name(String text) {
    if (text.length() > MAX_CONTEXT_LENGTH) {
      throw new IllegalArgumentException("it has more than " + MAX_CONTEXT_LENGTH + " characters");
    }
    return text;
  }

  private static long firstNumber(String text) {
    if (!text.matches("\\d{1,18}")) {
      throw new IllegalArgumentException("it must be a whole number from 0, of at most 18 digits");
    }
    return Long.parseLong(text);
  }
}
