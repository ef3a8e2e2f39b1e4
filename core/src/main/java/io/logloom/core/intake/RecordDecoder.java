package io.logloom.core.intake;

import static io.logloom.core.intake.OtlpInput.DELIMITED;
import static io.logloom.core.intake.OtlpInput.FIXED64;
import static io.logloom.core.intake.OtlpInput.VARINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.JournalRecord;
import io.logloom.parsers.Levels;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Appends the events of one partition's OTLP records to batches, with no object for an event. */
final class RecordDecoder {
  private static final int RESOURCE_LOGS = 1 << 3 | DELIMITED;
  private static final int RESOURCE = 1 << 3 | DELIMITED;
  private static final int SCOPE_LOGS = 2 << 3 | DELIMITED;
  private static final int SCOPE = 1 << 3 | DELIMITED;
  private static final int SCOPE_NAME = 1 << 3 | DELIMITED;
  private static final int LOG_RECORD = 2 << 3 | DELIMITED;
  private static final int TIME = 1 << 3 | FIXED64;
  private static final int SEVERITY = 2 << 3 | VARINT;
  private static final int SEVERITY_TEXT = 3 << 3 | DELIMITED;
  private static final int BODY = 5 << 3 | DELIMITED;
  private static final int ATTRIBUTE = 6 << 3 | DELIMITED;
  private static final int TRACE_ID = 9 << 3 | DELIMITED;
  private static final int SPAN_ID = 10 << 3 | DELIMITED;
  private static final int OBSERVED_TIME = 11 << 3 | FIXED64;

  private static final byte[] THREAD = Attributes.THREAD.getBytes(UTF_8);
  private static final byte[] THROWABLE = Attributes.THROWABLE.getBytes(UTF_8);
  private static final byte[] NUMBER = Attributes.NUMBER.getBytes(UTF_8);

  /**
   * An event without a source is numbered by its offset, followed by this many bits for its place.
   */
  private static final int EVENT_BITS = 20;

  /** Also keeps a record under 2^EVENT_BITS events, since each takes 52 bytes or more. */
  private static final int MAX_DECODED_BYTES = 48 << 20;

  private static final int RESOURCE_CACHE_BYTES = 256 << 10;
  private static final long NO_NUMBER = -1;

  /** Consecutive rows of one source that numbers its events. */
  record NumberedRows(Resource resource, int from, int to) {}

  private final List<ForeignFormat> foreignFormats = List.of(new CdapRecords(), new JsonRecords());
  private final long unnamedSource;
  private final Predicate<Origin> wanted;

  /** Numbers the resources that have been met, by their bytes. */
  private final TextDictionary encodedResources = new TextDictionary();

  private final Map<Integer, Resource> resources = new HashMap<>();

  /**
   * By key id, where in the batch that key may last have been added. Checked before it is trusted.
   */
  private final IntColumn latestField = new IntColumn();

  private final Text key = new Text();
  private final Text value = new Text();
  private final Text body = new Text();
  private final Text throwable = new Text();

  RecordDecoder(long unnamedSource, Predicate<Origin> wanted) {
    this.unnamedSource = unnamedSource;
    this.wanted = wanted;
  }

  /** Appends all the record's wanted events, or none. */
  List<NumberedRows> decode(JournalRecord record, EventBatch batch)
      throws UndecodableRecordException {
    Pass pass = new Pass(record, batch);
    ForeignFormat foreign = foreignFormatOf(record.value());
    try {
      return pass.readRequest(
          foreign == null ? record.value() : ByteBuffer.wrap(foreign.toOtlp(record)));
    } catch (IOException | IllegalArgumentException e) {
      batch.truncate(pass.firstRow);
      String expected = foreign == null ? "OTLP logs" : foreign.name();
      throw new UndecodableRecordException(
          "Not " + expected + " that can be stored. " + e.getMessage(), e);
    } finally {
      // A record may lie in the buffer of a whole fetch, which a quiet partition must not hold on
      // to.
      key.clear();
      value.clear();
      body.clear();
      throwable.clear();
    }
  }

  private @Nullable ForeignFormat foreignFormatOf(ByteBuffer value) {
    if (value.hasRemaining() && value.get(value.position()) != RESOURCE_LOGS) {
      for (ForeignFormat format : foreignFormats) {
        if (format.recognises(value)) {
          return format;
        }
      }
    }
    return null;
  }

  private Resource resourceOf(ByteBuffer resourceLogs) throws IOException {
    // Protocol buffers allow the resource to follow its events.
    OtlpInput input = new OtlpInput(resourceLogs);
    ByteBuffer bytes = input.skipTo(RESOURCE) ? input.readDelimited() : ByteBuffer.allocate(0);
    if (encodedResources.texts().textBytes() > RESOURCE_CACHE_BYTES) {
      encodedResources.clear();
      resources.clear();
    }
    int id = encodedResources.idOf(bytes.array(), bytes.position(), bytes.remaining());
    Resource resource = resources.get(id);
    if (resource == null) {
      resource = Resource.parse(new OtlpInput(bytes), unnamedSource);
      resources.put(id, resource);
    }
    return resource;
  }

  /** The decoding of one record. */
  private final class Pass {
    private final JournalRecord record;
    private final EventBatch batch;
    private final int firstRow;
    private final long maxUsedBytes;
    private long nextNumber;

    /** Unwanted events count too, or an event's number would depend on who reads it. */
    private int passedOver;

    Pass(JournalRecord record, EventBatch batch) {
      this.record = record;
      this.batch = batch;
      this.firstRow = batch.size();
      this.maxUsedBytes = batch.usedBytes() + MAX_DECODED_BYTES;
    }

    List<NumberedRows> readRequest(ByteBuffer otlp) throws IOException {
      List<NumberedRows> numbered = new ArrayList<>(1);
      OtlpInput request = new OtlpInput(otlp);
      boolean empty = true;
      while (request.skipTo(RESOURCE_LOGS)) {
        empty = false;
        ByteBuffer resourceLogs = request.readDelimited();
        Resource resource = resourceOf(resourceLogs);
        if (wanted.test(resource.origin())) {
          int from = batch.size();
          readResourceLogs(new OtlpInput(resourceLogs), resource);
          if (resource.numbered()) {
            numbered.add(new NumberedRows(resource, from, batch.size()));
          }
        } else {
          passedOver += countEvents(new OtlpInput(resourceLogs));
        }
      }
      if (empty && otlp.hasRemaining()) {
        throw new InvalidProtocolBufferException("It has no resource_logs");
      }
      return numbered;
    }

    private void readResourceLogs(OtlpInput input, Resource resource) throws IOException {
      int origin = batch.idOf(resource.origin());
      nextNumber = NO_NUMBER;
      while (input.skipTo(SCOPE_LOGS)) {
        int logger = TextDictionary.NONE;
        int outer = input.enter();
        for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
          switch (tag) {
            case SCOPE -> logger = readScopeName(input);
            case LOG_RECORD -> readEvent(input, resource);
            default -> input.skip(tag);
          }
        }
        input.leave(outer);
        while (batch.logger.size() < batch.size()) {
          batch.logger.add(logger);
          batch.origin.add(origin);
        }
      }
    }

    private static int countEvents(OtlpInput resourceLogs) throws IOException {
      int events = 0;
      while (resourceLogs.skipTo(SCOPE_LOGS)) {
        for (OtlpInput scope = new OtlpInput(resourceLogs.readDelimited());
            scope.skipTo(LOG_RECORD);
            events++) {
          scope.readDelimited();
        }
      }
      return events;
    }

    private int readScopeName(OtlpInput input) throws IOException {
      value.clear();
      int outer = input.enter();
      while (input.skipTo(SCOPE_NAME)) {
        input.readString(value);
      }
      input.leave(outer);
      return value.idIn(batch.names);
    }

    private void readEvent(OtlpInput input, Resource resource) throws IOException {
      long nanos = 0;
      long observedNanos = 0;
      int severity = 0;
      Level named = null;
      int thread = TextDictionary.NONE;
      body.clear();
      throwable.clear();
      int outer = input.enter();
      for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
        switch (tag) {
          case TIME -> nanos = input.readFixed64();
          case OBSERVED_TIME -> observedNanos = input.readFixed64();
          case SEVERITY -> severity = input.readInt();
          case SEVERITY_TEXT -> {
            input.readString(value);
            named = severity == 0 ? Levels.named(value.toString()) : null;
          }
          case BODY -> input.readValue(body);
          case TRACE_ID -> addIdField("trace_id", input.readBytes());
          case SPAN_ID -> addIdField("span_id", input.readBytes());
          case ATTRIBUTE -> {
            input.readAttribute(key, value);
            if (key.is(THREAD)) {
              thread = value.idIn(batch.names);
            } else if (key.is(THROWABLE)) {
              throwable.set(value);
            } else if (key.is(NUMBER)) {
              nextNumber = Long.parseLong(value.toString());
            } else {
              addField();
            }
          }
          default -> input.skip(tag);
        }
      }
      input.leave(outer);

      if (!resource.fields().isEmpty()) {
        resource.fields().forEach(this::addField);
      }
      nanos = nanos != 0 ? nanos : observedNanos;
      batch.number.add(takeNumber(resource));
      batch.time.add(nanos != 0 ? Math.floorDiv(nanos, 1_000_000) : record.received());
      batch.received.add(record.received());
      batch.level.add(
          (severity == 0 && named != null ? named : Level.ofSeverity(severity)).ordinal());
      batch.thread.add(thread);
      body.addTo(batch.message);
      throwable.addTo(batch.throwable);
      batch.fieldEnd.add(batch.fieldKey.size());
      if (batch.usedBytes() > maxUsedBytes) {
        throw new IllegalArgumentException(
            "It decodes to more than " + MAX_DECODED_BYTES + " bytes");
      }
    }

    private long takeNumber(Resource resource) {
      if (!resource.numbered()) {
        return (record.offset() << EVENT_BITS) + passedOver + batch.size() - firstRow;
      }
      if (nextNumber < 0 || nextNumber == Long.MAX_VALUE) {
        throw new IllegalArgumentException(
            "It names a source, but has no valid " + Attributes.NUMBER);
      }
      return nextNumber++;
    }

    private void addIdField(String name, byte[] id) {
      if (id.length > 0) {
        addField(name, HexFormat.of().formatHex(id));
      }
    }

    private void addField(String name, String text) {
      key.set(name);
      value.set(text);
      addField();
    }

    /** The first of equal keys wins, because SQL engines refuse a map that repeats one. */
    private void addField() {
      int id = key.idIn(batch.names);
      while (latestField.size() <= id) {
        latestField.add(0);
      }
      int latest = latestField.get(id);
      int next = batch.fieldKey.size();
      if (latest >= batch.fieldEnd.startOf(batch.size())
          && latest < next
          && batch.fieldKey.get(latest) == id) {
        return;
      }
      latestField.set(id, next);
      batch.fieldKey.add(id);
      value.addTo(batch.fieldValue);
    }
  }
}
