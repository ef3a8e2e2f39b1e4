package io.logloom.parsers.cdap;

import io.logloom.parsers.Utf8;
import io.logloom.publish.Event;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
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

  private final long epochMillis;
  private final Level level;
  private final Utf8 thread;
  private final Utf8 message;
  private final Utf8 logger;
  private final String trace;
  private final Utf8 template;
  private final SharedContext sharedContext;
  private final List<CdapStackFrame> callers = new ArrayList<>();

  CdapEvent(AvroInput in, CdapReader reader) throws IOException {
    epochMillis = in.readLong();
    level = levelOf(in.readLong());
    ByteBuffer mdc = in.bytesOf(in::skipMap);
    in.isPresent(); // The marker, a record without content.
    thread = in.readUtf8();
    template = in.readUtf8();
    // Skip the arguments: the message has them, and alone a secret could escape redaction.
    in.readList(in::skipOptionalString);
    message = in.isPresent() ? in.readPresentUtf8() : template;
    logger = in.readUtf8();
    sharedContext = reader.sharedContext(mdc, in.bytesOf(() -> SharedContext.skipLogback(in)));
    trace = CdapThrowable.read(in);
    in.readBoolean(); // Whether there are callers, which the list says too.
    in.readList(
        () -> {
          if (in.isPresent()) {
            callers.add(CdapStackFrame.read(in));
          }
        });
  }

  public CdapContext context() {
    return sharedContext.context;
  }

  @Override
  public Level level() {
    return level;
  }

  @Override
  public void encode(RecordEncoder encoder, long number) {
    encoder.begin(
        number,
        TimeUnit.MILLISECONDS.toNanos(epochMillis),
        level,
        logger.bytes(),
        logger.offset(),
        logger.length());
    encoder.message(message.bytes(), message.offset(), message.length());
    encoder.thread(thread.bytes(), thread.offset(), thread.length());
    if (!trace.isEmpty()) {
      encoder.throwable(trace);
    }
    if (!callers.isEmpty()) {
      CdapStackFrame caller = callers.get(0);
      encoder.field(Attributes.CALLER_CLASS, caller.className());
      encoder.field(Attributes.CALLER_METHOD, caller.method());
      encoder.field(CALLER_FILE, caller.file());
      encoder.field(Attributes.CALLER_LINE, Long.toString(caller.line()));
    }
    sharedContext.mdcFields.forEach(encoder::field);
    if (!template.isEmpty() && !template.equals(message)) {
      encoder.field(TEMPLATE, template.bytes(), template.offset(), template.length());
    }
    sharedContext.logbackFields.forEach(encoder::field);
    if (callers.size() > 1) {
      StringBuilder stack = new StringBuilder(100 * callers.size());
      callers.subList(1, callers.size()).forEach(frame -> frame.printTo(stack).append('\n'));
      encoder.field(CALLER_STACK, stack.substring(0, stack.length() - 1));
    }
    encoder.end();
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
