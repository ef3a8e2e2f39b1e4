package io.logloom.store.vault;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Retention;
import io.logloom.store.layout.Layout;
import io.logloom.store.parquet.EventFile;
import io.logloom.store.parquet.EventFileWriter;
import io.logloom.store.parquet.FileLocation;
import io.logloom.store.parquet.Footer;
import io.logloom.store.storage.UnreadableFileException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes, merges and expires one partition's files in the vault. For one thread. */
public final class VaultWriter {
  /** This many files that have been merged equally often are merged again. */
  private static final int MERGED_TOGETHER = 16;

  private static final long MAX_MERGED_BYTES = 4 << 20;
  private static final int ROW_GROUP_BYTES = 4 << 20;
  private static final Duration CHECK_INTERVAL = Duration.ofHours(1);
  private static final Pattern EVENTS = Pattern.compile("(\\d{1,2})-[0-9a-f]{16}\\.events");
  private static final Pattern OURS =
      Pattern.compile("(\\d{1,2}-)?[0-9a-f]{16}\\.(events|rejected)(\\..*\\.staged)?");

  /** A record that could not be decoded, with its bytes in Base64. */
  public record BadRecord(long offset, long received, String reason, String value) {}

  private record Rejected(String topicId, List<BadRecord> records) {}

  private interface Contents {
    void writeTo(EventFileWriter file) throws IOException;
  }

  private final Vault vault;
  private final String partition;
  private final Set<String> unmergeable = new HashSet<>();
  private int writtenSinceCheck;
  private long checkedAt;
  private List<Retention.Deletion> purged = List.of();

  public VaultWriter(Vault vault, int partition) {
    this.vault = vault;
    this.partition = Integer.toString(partition);
  }

  /** Returns once all is durable. The originals were received on one day. */
  public void write(EventBatch originals, String topicId, List<BadRecord> badRecords)
      throws IOException {
    if (vault.days() > 0 && originals.size() > 0) {
      writeEvents(directoryOf(originals.received.get(0)), 0, file -> file.write(originals));
      writtenSinceCheck++;
    }
    if (vault.days() > 0 && !badRecords.isEmpty()) {
      vault.write(
          directoryOf(badRecords.get(badRecords.size() - 1).received())
              + "/"
              + Vault.newId()
              + ".rejected",
          new Rejected(topicId, badRecords));
    }
  }

  /** Does one step of expiring, purging or merging; false if none was due. */
  public boolean maintain(Retention ofLogs, long now) throws IOException {
    if (writtenSinceCheck < MERGED_TOGETHER
        && now - checkedAt < CHECK_INTERVAL.toMillis()
        && purged.equals(ofLogs.deletions())) {
      return false;
    }
    Retention retention = vault.retention(ofLogs);
    List<Vault.DayFile> files =
        vault.filesOf(partition).stream()
            .filter(file -> OURS.matcher(file.entry().name()).matches())
            .toList();
    if (expire(files, Layout.day(retention.earliestCutoff(now))) || merge(files, retention)) {
      return true;
    }
    if (!purged.equals(retention.deletions())) {
      purge(files, retention);
      return true;
    }
    writtenSinceCheck = 0;
    checkedAt = now;
    return false;
  }

  private boolean expire(List<Vault.DayFile> files, String firstDay) throws IOException {
    List<Vault.DayFile> expired =
        files.stream().filter(file -> file.day().compareTo(firstDay) < 0).toList();
    delete(expired);
    return !expired.isEmpty();
  }

  /** A file that cannot be read is thrown once the others have been purged. */
  private void purge(List<Vault.DayFile> files, Retention retention) throws IOException {
    UnreadableFileException passedOver = null;
    for (Vault.DayFile file : files) {
      try {
        if (mergesOf(file) >= 0
            && Footer.read(vault.locate(file)).streams().stream()
                .anyMatch(part -> part.firstReceived() < retention.deletedBefore(part.stream()))) {
          rewrite(List.of(file), mergesOf(file), retention);
        }
      } catch (UnreadableFileException e) {
        passedOver = e;
      }
    }
    if (passedOver != null) {
      throw passedOver;
    }
    purged = retention.deletions();
  }

  private boolean merge(List<Vault.DayFile> files, Retention retention) throws IOException {
    Optional<List<Vault.DayFile>> alike =
        files.stream()
            .filter(file -> mergesOf(file) >= 0 && file.entry().size() < MAX_MERGED_BYTES)
            .filter(file -> !unmergeable.contains(file.path()))
            .collect(groupingBy(file -> file.day() + "/" + mergesOf(file)))
            .values()
            .stream()
            .filter(group -> group.size() >= MERGED_TOGETHER)
            .findAny();
    if (alike.isPresent()) {
      rewrite(alike.get().subList(0, MERGED_TOGETHER), mergesOf(alike.get().get(0)) + 1, retention);
    }
    return alike.isPresent();
  }

  private void rewrite(List<Vault.DayFile> inputs, int merges, Retention retention)
      throws IOException {
    writeEvents(
        inputs.get(0).directory(),
        merges,
        out -> {
          for (Vault.DayFile input : inputs) {
            try {
              copy(vault.locate(input), retention, out);
            } catch (UnreadableFileException e) {
              unmergeable.add(input.path());
              throw e;
            }
          }
        });
    delete(inputs);
  }

  private static void copy(FileLocation from, Retention retention, EventFileWriter out)
      throws IOException {
    EventFile file = new EventFile(from, Footer.read(from));
    for (int group = 0; group < file.footer().groups().size(); group++) {
      EventBatch rows = file.readRows(group);
      long[] cutoffs =
          rows.origins().stream()
              .mapToLong(origin -> retention.deletedBefore(origin.stream()))
              .toArray();
      for (int row = 0; row < rows.size(); row++) {
        if (rows.received.get(row) >= cutoffs[rows.origin.get(row)]) {
          out.add(rows, row);
        }
      }
    }
  }

  private void writeEvents(String directory, int merges, Contents contents) throws IOException {
    String path = directory + "/" + merges + "-" + Vault.newId() + Vault.EVENTS;
    String staged = Vault.stagingPath(path);
    try (EventFileWriter file = new EventFileWriter(vault.storage(), staged, ROW_GROUP_BYTES)) {
      contents.writeTo(file);
      file.finish();
    } catch (IOException e) {
      vault.storage().delete(staged);
      throw e;
    }
    vault.storage().move(staged, path);
  }

  private void delete(List<Vault.DayFile> files) throws IOException {
    for (Vault.DayFile file : files) {
      vault.storage().delete(file.path());
    }
    for (String directory : files.stream().map(Vault.DayFile::directory).collect(toSet())) {
      vault.storage().delete(directory);
    }
  }

  private String directoryOf(long received) {
    return Vault.ORIGINALS + "/" + partition + "/" + Layout.day(received);
  }

  /** -1 for what is not a whole event file. */
  private static int mergesOf(Vault.DayFile file) {
    Matcher name = EVENTS.matcher(file.entry().name());
    return name.matches() ? Integer.parseInt(name.group(1)) : -1;
  }
}
