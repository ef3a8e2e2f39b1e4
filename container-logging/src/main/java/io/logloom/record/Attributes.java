package io.logloom.record;

/**
 * The OTLP attributes that mean something to Logloom. Any other becomes one of an event's fields.
 */
public final class Attributes {
  /** The value of {@link #VERSION} that this release writes, and the highest that it reads. */
  public static final int CURRENT_VERSION = 1;

  // On the resource, which is the same in every record of a source.
  public static final String VERSION = "logloom.version";
  public static final String SOURCE = "logloom.source";
  public static final String NAMESPACE = "service.namespace";
  public static final String APPLICATION = "logloom.application";
  public static final String PROGRAM = "service.name";
  public static final String RUN = "logloom.run";
  public static final String INSTANCE = "service.instance.id";
  public static final String HOST = "host.name";
  public static final String CONTAINER = "container.id";
  public static final String YARN_APPLICATION = "logloom.yarn.application";
  public static final String FILE = "log.file.name";

  /** Marks old events, which raise no alerts. */
  public static final String IMPORTED = "logloom.imported";

  /** Only in a report of a quota's drops: the numbers of the dropped events. */
  public static final String DROPPED_NUMBERS = "logloom.dropped.numbers";

  // On a log record.
  /** The event's number in its source. Where absent, one more than the previous event's. */
  public static final String NUMBER = "logloom.number";

  /** How many numbers the event uses up: its own, and those just before. Where absent, one. */
  public static final String NUMBERS = "logloom.numbers";

  public static final String THREAD = "thread.name";
  public static final String THROWABLE = "exception.stacktrace";

  // Ordinary fields, which say where in its code a program logged.
  public static final String CALLER_CLASS = "code.namespace";
  public static final String CALLER_METHOD = "code.function";
  public static final String CALLER_LINE = "code.lineno";

  /** On the event that reports a loss: how many events the publisher had to drop. */
  public static final String DROPPED = "logloom.dropped";

  /** On such an event: how many of those were over their namespace's daily quota. */
  public static final String QUOTA_DROPPED = "logloom.quota.dropped";

  /** On an event that was cut down to the size limit: how many bytes it had. */
  public static final String ORIGINAL_BYTES = "logloom.original.bytes";

  /** On an event whose own time could not be used: that time, as it was given. */
  public static final String CLAIMED_TIME = "logloom.claimed.time";

  private Attributes() {}
}
