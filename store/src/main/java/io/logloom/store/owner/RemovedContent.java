package io.logloom.store.owner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.core.decorate.RemovalListener;
import io.logloom.core.event.EventBatch;
import io.logloom.core.ingest.UndecodableRecordException;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.core.redact.Redactor;
import io.logloom.store.manifest.Losses;
import io.logloom.store.vault.VaultWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The content of a partition's buffered records that was removed before storing. */
final class RemovedContent implements RemovalListener {
  private final List<VaultWriter.BadRecord> badRecords = new ArrayList<>();
  private final Map<String, Long> filtered = new TreeMap<>();
  private EventBatch originals = new EventBatch();
  private long badBytes;

  @Override
  public void original(EventBatch batch, int row) {
    originals.add(batch, row);
  }

  @Override
  public void dropped(String step) {
    filtered.merge(step, 1L, Long::sum);
  }

  void setAside(KafkaRecord record, UndecodableRecordException failure) {
    String value = UTF_8.decode(Base64.getEncoder().encode(record.value().duplicate())).toString();
    String reason = String.valueOf(failure.getMessage());
    badRecords.add(new VaultWriter.BadRecord(record.offset(), record.received(), reason, value));
    badBytes += value.length() + reason.length();
  }

  long bytes() {
    return badBytes + originals.usedBytes();
  }

  void writeTo(VaultWriter vault, String topicId) throws IOException {
    vault.write(originals, topicId, badRecords);
  }

  Losses losses(List<Losses.Gap> gaps) {
    String lastReason =
        badRecords.isEmpty()
            ? null
            : withoutQuotations(badRecords.get(badRecords.size() - 1).reason());
    return new Losses(0, badRecords.size(), lastReason, Map.copyOf(filtered), List.copyOf(gaps));
  }

  void clear() {
    badRecords.clear();
    filtered.clear();
    badBytes = 0;
    originals = new EventBatch();
  }

  /** A parser may quote the record, which nothing has redacted, and this is shown in status. */
  private static String withoutQuotations(String reason) {
    return Redactor.maskCredentials(reason.replaceAll("(?s)['\"].*['\"]", "'…'"));
  }
}
