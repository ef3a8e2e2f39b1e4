package io.logloom.search.scan;

import static java.util.stream.Collectors.toSet;

import io.logloom.record.StreamId;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.StreamSummary;
import io.logloom.store.storage.Storage;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/**
 * Some streams of one event file: all that a {@link FileScanner} needs to know of it, in this
 * process or in another.
 *
 * @param places as in {@link FileLocation}
 */
public record FileSplit(String path, List<String> places, long size, Set<StreamId> streams)
    implements Serializable {
  public static FileSplit of(FileLocation file, List<StreamSummary> summaries) {
    return new FileSplit(
        file.path(),
        file.places(),
        file.size(),
        summaries.stream().map(StreamSummary::stream).collect(toSet()));
  }

  FileLocation in(Storage storage) {
    return new FileLocation(storage, path, places, size);
  }
}
