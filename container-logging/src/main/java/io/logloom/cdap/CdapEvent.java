package io.logloom.cdap;

import io.logloom.publish.Event;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One {@code io.cdap.cdap.logging.serialize.LoggingEvent}, read from Avro's binary encoding. */
public final class CdapEvent implements Event {
  /** The field for the message before its arguments were filled in. */
  public static final String TEMPLATE = "message.template";

  /** The field for the source file of the code that logged. */
  public static final String CALLER_FILE = "code.filepath";

  /** The field for the frames below the one that logged, a line each. */
  public static final String CALLER_STACK = "code.stacktrace";

  /** The field for when the program's Logback started, in epoch milliseconds. */
  public static final String BIRTH_TIME = "logback.birth";

  private static final String CONTEXT_NAME = "logback.context";
  private static final String CONTEXT_PROPERTY = "logback.property.";

  private final long epochMillis;
  private final Level level;
  private final String thread;
  private final String message;
  private final String logger;
  private final String trace;
  private final CdapContext context;
  private final List<Frame> callers = new ArrayList<>();
  private final Map<String, String> fields = new LinkedHashMap<>();

  /**
   * Reads the event at the buffer's position, and moves past it. The buffer must have an array.
   *
   * @throws IOException if the bytes are no such event, or break a limit
   */
  public static CdapEvent read(ByteBuffer avro) throws IOException {
    return new CdapEvent(new AvroInput(avro));
  }

  private CdapEvent(AvroInput in) throws IOException {
    epochMillis = in.readLong();
    level = levelOf(in.readLong());
    in.readMap(fields);
    in.isPresent(); // The marker, a record without content.
    thread = in.readText();
    String template = in.readText();
    // The arguments stand in the message. On their own, a secret would lose the words that mark it.
    in.readList(in::skipOptionalString);
    String formatted = in.readOptionalString();
    message = formatted == null ? template : formatted;
    if (!template.isEmpty() && !template.equals(message)) {
      fields.put(TEMPLATE, template);
    }
    logger = in.readText();
    context = new CdapContext(fields, in.isPresent() ? readLoggerContext(in, fields) : "");
    trace = Thrown.read(in);
    in.readBoolean(); // Whether there are callers, which the list says too.
    in.readList(
        () -> {
          if (in.isPresent()) {
            callers.add(new Frame(in));
          }
        });
  }

  public CdapContext context() {
    return context;
  }

  @Override
  public Level level() {
    return level;
  }

  @Override
  public void encode(RecordEncoder encoder, long number) {
    encoder.begin(number, TimeUnit.MILLISECONDS.toNanos(epochMillis), level, logger);
    encoder.message(message).thread(thread);
    if (!trace.isEmpty()) {
      encoder.throwable(trace);
    }
    if (!callers.isEmpty()) {
      Frame caller = callers.get(0);
      encoder.field(Attributes.CALLER_CLASS, caller.className);
      encoder.field(Attributes.CALLER_METHOD, caller.method);
      encoder.field(CALLER_FILE, caller.file);
      encoder.field(Attributes.CALLER_LINE, Long.toString(caller.line));
    }
    fields.forEach(encoder::field);
    if (callers.size() > 1) {
      StringBuilder stack = new StringBuilder(100 * callers.size());
      callers.subList(1, callers.size()).forEach(frame -> frame.printTo(stack).append('\n'));
      encoder.field(CALLER_STACK, stack.substring(0, stack.length() - 1));
    }
    encoder.end();
  }

  /** Adds what Logback says of itself to the fields, and returns the host that it knows. */
  private static String readLoggerContext(AvroInput in, Map<String, String> fields)
      throws IOException {
    String name = in.readText();
    if (!name.isEmpty() && !name.equals("default")) {
      fields.put(CONTEXT_NAME, name);
    }
    Map<String, String> properties = new LinkedHashMap<>();
    in.readMap(properties);
    String host = CdapContext.take(properties, "HOSTNAME", "");
    properties.forEach((key, value) -> fields.put(CONTEXT_PROPERTY + key, value));
    fields.put(BIRTH_TIME, Long.toString(in.readLong()));
    return host;
  }

  private static Level levelOf(long logback) {
    if (logback >= 40_000) {
      return Level.ERROR;
    } else if (logback >= 30_000) {
      return Level.WARN;
    } else if (logback >= 20_000) {
      return Level.INFO;
    }
    return logback >= 10_000 ? Level.DEBUG : Level.TRACE;
  }
}
