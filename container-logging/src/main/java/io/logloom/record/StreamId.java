package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** {@code namespace/application/program}: the unit of sealed files. */
public final class StreamId implements Comparable<StreamId>, Serializable {
  private static final long serialVersionUID = 1;

  public static final String DEFAULT_NAMESPACE = "default";

  /** No user's name begins with it, so it marks a second namespace for each. */
  public static final String SPARE_PREFIX = "@";

  /** A namespace names a directory, and must fit HDFS's 255 bytes when every byte is escaped. */
  public static final int MAX_NAMESPACE_BYTES = 80;

  public static final int MAX_NAME_BYTES = 255;

  private final String namespace;
  private final String application;
  private final String program;

  /** Throws {@link IllegalArgumentException} for a name that a stream cannot have. */
  public StreamId(String namespace, String application, String program) {
    this.namespace = checked("namespace", namespace, MAX_NAMESPACE_BYTES);
    this.application = checked("application", application, MAX_NAME_BYTES);
    this.program = checked("program", program, MAX_NAME_BYTES);
  }

  /** The stream of one of Hadoop's daemons or Logloom's own services. */
  public static StreamId systemService(String name) {
    return new StreamId("system", "services", name);
  }

  /** Whether the namespace is everybody's or Logloom's, and so never that of a user of its name. */
  public static boolean isShared(String namespace) {
    return namespace.equals("system") || namespace.equals(DEFAULT_NAMESPACE);
  }

  /** The inverse of {@link #toString}. */
  public static StreamId parse(String text) {
    String[] names = text.split("/", -1);
    if (names.length != 3) {
      throw new IllegalArgumentException(
          "A stream is namespace/application/program, got '" + text + "'");
    }
    return new StreamId(names[0], names[1], names[2]);
  }

  /** The name with {@code _} for each character that it may not have, and cut to its limit. */
  public static String fitted(String name, int maxBytes) {
    StringBuilder allowed = new StringBuilder();
    name.chars().limit(maxBytes).forEach(c -> allowed.append(isForbidden(c) ? '_' : (char) c));
    CharBuffer rest = CharBuffer.wrap(allowed);
    // The encoder stops before the first character that does not fit.
    UTF_8.newEncoder().encode(rest, ByteBuffer.allocate(maxBytes), true);
    return allowed.substring(0, rest.position());
  }

  private static boolean isForbidden(int c) {
    return c == '/' || Character.isISOControl(c);
  }

  private static String checked(String kind, String name, int maxBytes) {
    if (name.isEmpty()
        || name.getBytes(UTF_8).length > maxBytes
        || name.chars().anyMatch(StreamId::isForbidden)) {
      throw new IllegalArgumentException(
          String.format(
              "The %s name must have 1 to %d bytes and no '/' or control character, got '%.300s'",
              kind, maxBytes, name));
    }
    return name;
  }

  public String namespace() {
    return namespace;
  }

  public String application() {
    return application;
  }

  public String program() {
    return program;
  }

  @Override
  public int compareTo(StreamId other) {
    int order = namespace.compareTo(other.namespace);
    if (order == 0) {
      order = application.compareTo(other.application);
    }
    return order != 0 ? order : program.compareTo(other.program);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StreamId && compareTo((StreamId) other) == 0;
  }

  @Override
  public int hashCode() {
    return (namespace.hashCode() * 31 + application.hashCode()) * 31 + program.hashCode();
  }

  @Override
  public String toString() {
    return namespace + "/" + application + "/" + program;
  }
}
