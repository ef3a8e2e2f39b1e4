package io.logloom.fileinput.registry;

import io.logloom.client.MasterClient;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the master knows of the files that have been sent. */
public interface FileRegistry {
  /**
   * The note on one file.
   *
   * @param nameId what it is found by: the {@code SourceIds#byName id by name}
   * @param partition where the source's events go, also after partitions have been added
   * @param open see {@code UnterminatedEvents#toPairs}
   * @param file null in the notes of 0.1.0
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

    /** The same file, as it is now. */
    public Entry with(List<Long> openNow, SentFile now) {
      return new Entry(
          stream, nameId, source, partition, openNow, file == null ? now : file.followedBy(now));
    }
  }

  /**
   * A log's notes.
   *
   * @param seen the numbers that Kafka has had of the source with the log's id; null if the master
   *     cannot tell, or was not asked
   */
  record Lookup(List<Entry> entries, @Nullable NumberSet seen) {
    public static final Lookup NONE = new Lookup(List.of(), null);
  }

  /**
   * How some events compare with the stored ones of the same source and numbers.
   *
   * @param found how many are stored
   * @param isComplete whether all stored events could be read
   * @param differing the numbers of those with another text, up to 1,000
   */
  record Comparison(long found, boolean isComplete, List<Long> differing) {}

  /**
   * Looks up a log.
   *
   * @param partition that of the source with the log's id, unless it has a note
   * @param maxAge how long ago the seen numbers may have been true; null asks for none
   */
  Lookup find(StreamId stream, long nameId, int partition, @Nullable Duration maxAge);

  /** Takes records, each after its length in four bytes. Nothing if the master is away. */
  Optional<Comparison> compare(Source source, MasterClient.Upload records);

  /** Adds to what is known, perhaps a little later. */
  void register(Entry entry);

  /** Returns once others can find what has been noted. */
  void flush();
}
