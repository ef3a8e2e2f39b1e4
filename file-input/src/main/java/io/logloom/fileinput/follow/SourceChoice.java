package io.logloom.fileinput.follow;

import io.logloom.fileinput.job.PlacedFile;
import io.logloom.fileinput.registry.FileRegistry;
import io.logloom.publish.Transport;
import io.logloom.record.StreamId;
import java.security.SecureRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A generation's source, which is decided at its first event.
 *
 * @param nameId the key of the registry entry
 * @param id the source id; until that is decided, the random seed for a new one
 * @param partition {@link Transport#NO_PARTITION} until the source is decided
 * @param placed null unless it goes to a job's stream. That is decided before the id is
 */
record SourceChoice(long nameId, long id, int partition, @Nullable PlacedFile placed) {
  /** The {@code nameId} of a generation that 0.1.0 began. Its source id is its name id. */
  static final long BY_NAME = 0;

  private static final SecureRandom RANDOM = new SecureRandom();

  static SourceChoice undecided() {
    return new SourceChoice(-1, RANDOM.nextLong(), Transport.NO_PARTITION, null);
  }

  SourceChoice placedAs(PlacedFile file) {
    return new SourceChoice(nameId, id, file.partition(), file);
  }

  boolean isNameId() {
    return id == nameId;
  }

  FileRegistry.Entry entryOf(StreamId stream) {
    return new FileRegistry.Entry(stream, nameId, id, partition, List.of(), null);
  }

  boolean isDecided() {
    return partition != Transport.NO_PARTITION;
  }

  boolean isByName() {
    return nameId == BY_NAME;
  }
}
