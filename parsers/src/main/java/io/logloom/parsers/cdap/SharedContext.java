package io.logloom.parsers.cdap;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/** What CDAP repeats in every event: the MDC, and Logback's context. Never modified. */
final class SharedContext {
  private static final String CONTEXT_NAME = "logback.context";
  private static final String CONTEXT_PROPERTY = "logback.property.";

  final CdapContext context;
  final Map<String, String> mdcFields = new LinkedHashMap<>();
  final Map<String, String> logbackFields = new LinkedHashMap<>();

  private final ByteBuffer mdc;
  private final ByteBuffer logback;

  SharedContext(ByteBuffer mdc, ByteBuffer logback) throws IOException {
    this.mdc = copyOf(mdc);
    this.logback = copyOf(logback);
    new AvroInput(mdc).readMap(mdcFields);
    AvroInput in = new AvroInput(logback);
    context = CdapContext.takeFrom(mdcFields, in.isPresent() ? readLogback(in) : "");
  }

  static void skipLogback(AvroInput in) throws IOException {
    if (in.isPresent()) {
      in.skipOptionalString();
      in.skipMap();
      in.readLong();
    }
  }

  boolean wasReadFrom(ByteBuffer otherMdc, ByteBuffer otherLogback) {
    return mdc.equals(otherMdc) && logback.equals(otherLogback);
  }

  /** Returns Logback's {@code HOSTNAME} property. */
  private String readLogback(AvroInput in) throws IOException {
    String name = in.readText();
    if (!name.isEmpty() && !name.equals("default")) {
      logbackFields.put(CONTEXT_NAME, name);
    }
    Map<String, String> properties = new LinkedHashMap<>();
    in.readMap(properties);
    String host = CdapContext.take(properties, "HOSTNAME", "");
    properties.forEach((key, value) -> logbackFields.put(CONTEXT_PROPERTY + key, value));
    logbackFields.put(CdapEvent.BIRTH_TIME, Long.toString(in.readLong()));
    return host;
  }

  private static ByteBuffer copyOf(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
  }
}
