package io.logloom.fileinput.registry;

import io.logloom.client.MasterClient;
import io.logloom.client.api.FilesApi.Comparison;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the master knows of the files that have been sent. */
public interface FileRegistry {
  /**
   * The entry for one file.
   *
   * @param nameId the key that it is found by; see {@code SourceIds.byName}
   * @param partition where the source's events go, also after partitions have been added
   * @param open see {@code UnterminatedEvents.toPairs}
   * @param file null in entries from 0.1.0
   */
  record Entry(
      StreamId stream,
      long nameId,
      long source,
      int partition,
      List<Long> open,
      @Nullable SentFile file) {

    public Entry on(int otherPartition) {
      return new Entry(stream, nameId, source, otherPartition, open, file);
    }

    /** The entry after more of the file has been sent. */
    public Entry with(List<Long> openNow, SentFile now) {
      return new Entry(
          stream, nameId, source, partition, openNow, file == null ? now : file.followedBy(now));
    }
  }

  /**
   * The entries for one name id.
   *
   * @param seen the event numbers that Kafka has received for the source with that id; null if the
   *     master cannot tell, or was not asked
   */
  record Lookup(List<Entry> entries, @Nullable NumberSet seen) {
    public static final Lookup NONE = new Lookup(List.of(), null);
  }

  /**
   * Looks up a name id.
   *
   * @param partition the partition of the source with that id, used if it has no entry
   * @param maxAge how old the seen numbers may be; null if they are not needed
   */
  Lookup find(StreamId stream, long nameId, int partition, @Nullable Duration maxAge);

  /** Uploads records, each after its 4-byte length. Empty if the master is down. */
  Optional<Comparison> compare(Source source, MasterClient.Upload records);

  /** Adds or updates an entry. It may be buffered until {@link #flush}. */
  void register(Entry entry);

  /** Returns once others can find the registered entries. */
  void flush();
}
