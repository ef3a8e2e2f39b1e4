package io.logloom.runnables.collector.http;

import io.logloom.core.ingest.Rejections;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.parsers.RecordBatcher;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import java.util.ArrayList;
import java.util.List;

/** The records that one request is being turned into. */
final class RequestRecords {
  static final int MAX_EVENTS = 200_000;
  static final int MAX_BYTES = 48 << 20;

  private final List<RecordBatcher.Finished> finished = new ArrayList<>();
  private final RecordBatcher<Source> records = new RecordBatcher<>(source -> source, this::add);
  private final Rejections rejections = new Rejections();
  private int events;
  private int bytes;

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

  int bytes() {
    return bytes;
  }

  private static ApiException tooLarge(String what) {
    return new ApiException(ErrorCode.TOO_LARGE, "The request " + what + "; send it in parts");
  }
}
