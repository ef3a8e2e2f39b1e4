package io.logloom.runnables.collector.http;

import io.logloom.core.ingest.Rejections;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.parsers.RecordBatcher;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.runnables.collector.kafka.CollectorQuota;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The records that one request is being turned into. */
final class RequestRecords {
  static final int MAX_EVENTS = 200_000;
  static final int MAX_BYTES = 48 << 20;

  private final List<RecordBatcher.Finished> finished = new ArrayList<>();
  private final RecordBatcher<Source> records = new RecordBatcher<>(source -> source, this::add);
  private final Rejections rejections = new Rejections();
  private int events;
  private int bytes;
  private int dropped;

  /** The encoder for one more event. */
  RecordEncoder next(Source source) {
    if (++events > MAX_EVENTS) {
      throw tooLarge("has more than " + MAX_EVENTS + " events");
    }
    return records.of(source);
  }

  /** Finishes the records so far if one more source would be too many. */
  void makeRoom() {
    if (records.isCrowded()) {
      records.flush();
    }
  }

  Rejections rejections() {
    return rejections;
  }

  /** Adds a record that is complete already. */
  void add(RecordBatcher.Finished record) {
    finished.add(record);
    bytes += record.bytes().length;
    if (bytes > MAX_BYTES) {
      throw tooLarge("makes more than " + MAX_BYTES + " bytes of events");
    }
  }

  /** How many events have been begun. */
  int events() {
    return events;
  }

  List<RecordBatcher.Finished> finish() {
    records.flush();
    return finished;
  }

  /** The records that are left of the finished ones. */
  List<RecordBatcher.Finished> admittedBy(CollectorQuota quota, int partition) {
    List<RecordBatcher.Finished> admitted = new ArrayList<>();
    for (RecordBatcher.Finished record : finished) {
      dropped += quota.admit(record, partition, admitted::add);
    }
    return admitted;
  }

  /** How many events were over a quota. */
  int dropped() {
    return dropped;
  }

  /** The stream of the finished records, if they have only one. */
  Optional<StreamId> onlyStream() {
    List<StreamId> streams =
        finished.stream().map(RecordBatcher.Finished::stream).distinct().toList();
    return streams.size() == 1 ? Optional.of(streams.get(0)) : Optional.empty();
  }

  int bytes() {
    return bytes;
  }

  private static ApiException tooLarge(String what) {
    return new ApiException(ErrorCode.TOO_LARGE, "The request " + what + "; send it in parts");
  }
}
