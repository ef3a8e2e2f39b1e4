package io.logloom.core.kafka;

/** A reader's position is no longer in Kafka's log, so reading continues at another position. */
public record Discontinuity(Cause cause, PartitionPosition from, PartitionPosition to) {
  /** What has happened to the log. */
  public enum Cause {
    /** Its oldest records are gone, and the reader had not come to them. */
    DELETED,
    /** It has lost its latest records, and others take their offsets. */
    TRUNCATED,
    /** None of it is left. */
    RECREATED
  }

  static Discontinuity toTopic(String topicId, PartitionPosition from) {
    return new Discontinuity(
        Cause.RECREATED, from, new PartitionPosition(topicId, 0, from.lastReceived(), null, 0));
  }

  /** What has happened, as the start of a sentence. */
  public String describe() {
    return switch (cause) {
      case DELETED -> "Kafka deleted offsets %d to %d".formatted(from.offset(), to.offset() - 1);
      case TRUNCATED ->
          "Kafka has lost the end of its log, from offset %d on".formatted(to.offset());
      case RECREATED -> "The topic was created anew, or Kafka has lost its whole log";
    };
  }
}
