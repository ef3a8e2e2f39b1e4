package io.logloom.core.ingest;

import static io.logloom.core.ingest.OtlpInput.DELIMITED;
import static io.logloom.core.ingest.OtlpInput.FIXED64;
import static io.logloom.core.ingest.OtlpInput.VARINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.logloom.core.column.IntColumn;
import io.logloom.core.column.TextDictionary;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.kafka.KafkaRecord;
import io.logloom.parsers.LevelNames;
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
  private static final int LOG_RECORD = 2 << 3 | DELIMITED;
  private static final int TIME = 1 << 3 | FIXED64;
  private static final int SEVERITY = 2 << 3 | VARINT;
  private static final int SEVERITY_TEXT = 3 << 3 | DELIMITED;
  private static final int BODY = 5 << 3 | DELIMITED;
  private static final int ATTRIBUTE = 6 << 3 | DELIMITED;
  private static final int DROPPED_ATTRIBUTES = 7 << 3 | VARINT;
  private static final int FLAGS = 8 << 3 | OtlpInput.FIXED32;
  private static final int TRACE_ID = 9 << 3 | DELIMITED;
  private static final int SPAN_ID = 10 << 3 | DELIMITED;
  private static final int OBSERVED_TIME = 11 << 3 | FIXED64;
  private static final int EVENT_NAME = 12 << 3 | DELIMITED;

  private static final byte[] THREAD = Attributes.THREAD.getBytes(UTF_8);
  private static final byte[] THROWABLE = Attributes.THROWABLE.getBytes(UTF_8);
  private static final byte[] NUMBER = Attributes.NUMBER.getBytes(UTF_8);
  private static final byte[] NUMBERS = Attributes.NUMBERS.getBytes(UTF_8);

  /**
   * An event without a source is numbered by its offset, followed by this many bits for its place.
   */
  private static final int EVENT_BITS = 20;

  /** Also keeps a record under 2^EVENT_BITS events, since each takes 52 bytes or more. */
  private static final int MAX_DECODED_BYTES = 48 << 20;

  private static final int RESOURCE_CACHE_BYTES = 256 << 10;
  private static final long NO_NUMBER = -1;

  /**
   * Consecutive rows of one source that numbers its events.
   *
   * @param usedUp for the rows that use up more numbers than their own, how many in all
   */
  record NumberedRows(Resource resource, int from, int to, Map<Integer, Long> usedUp) {}

  private final List<ForeignFormat> foreignFormats = List.of(new CdapRecords(), new JsonRecords());
  private final long unnamedSource;
  private final Predicate<Origin> wanted;
  private final @Nullable Rejections rejections;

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
  private final Text eventName = new Text();
  private final ScopeReader scope = new ScopeReader();

  /** With {@code rejections}, it takes what it can of a record whose encoding is sound. */
  RecordDecoder(long unnamedSource, Predicate<Origin> wanted, @Nullable Rejections rejections) {
    this.rejections = rejections;
    this.unnamedSource = unnamedSource;
    this.wanted = wanted;
  }

  /** Appends all the record's wanted events, or none. */
  List<NumberedRows> decode(KafkaRecord record, EventBatch batch)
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
      // A record may lie in the buffer of a whole fetch, which a quiet partition must not retain.
      key.clear();
      value.clear();
      body.clear();
      throwable.clear();
      eventName.clear();
      scope.clear();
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
      resource = Resource.parse(new OtlpInput(bytes), unnamedSource, rejections != null);
      resources.put(id, resource);
    }
    return resource;
  }

  /** The decoding of one record. */
  private final class Pass {
    private final KafkaRecord record;
    private final EventBatch batch;
    private final int firstRow;
    private final long maxUsedBytes;
    private final Map<Integer, Long> usedUp = new HashMap<>();
    private long nextNumber;

    /** Unwanted events count too, or an event's number would depend on who reads it. */
    private int passedOver;

    Pass(KafkaRecord record, EventBatch batch) {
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
        int from = batch.size();
        int rejectedBefore = rejected();
        try {
          Resource resource = resourceOf(resourceLogs);
          if (wanted.test(resource.origin())) {
            readResourceLogs(new OtlpInput(resourceLogs), resource);
            if (resource.numbered()) {
              numbered.add(new NumberedRows(resource, from, batch.size(), usedUp));
            }
          } else {
            passedOver += countEvents(new OtlpInput(resourceLogs));
          }
        } catch (IllegalArgumentException e) {
          reject(from, countEvents(new OtlpInput(resourceLogs)) - (rejected() - rejectedBefore), e);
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
        int outer = input.enter();
        scope.read(input);
        int logger = scope.name.isEmpty() ? TextDictionary.NONE : scope.name.idIn(batch.names);
        while (input.skipTo(LOG_RECORD)) {
          if (rejections == null || resource.numbered()) {
            // After a bad event of a numbered source, the next one's number is in doubt.
            readEvent(input, resource);
          } else {
            readOrReject(input, resource);
          }
          while (batch.logger.size() < batch.size()) {
            batch.logger.add(logger);
            batch.origin.add(origin);
          }
        }
        input.leave(outer);
      }
    }

    private void readOrReject(OtlpInput input, Resource resource) throws IOException {
      int row = batch.size();
      try {
        readEvent(input.fork(), resource);
      } catch (IllegalArgumentException e) {
        reject(row, 1, e);
      }
      input.readDelimited();
    }

    private int rejected() {
      return rejections == null ? 0 : rejections.events();
    }

    private void reject(int fromRow, int events, IllegalArgumentException reason) {
      if (rejections == null) {
        throw reason;
      }
      batch.truncate(fromRow);
      usedUp.keySet().removeIf(row -> row >= fromRow);
      rejections.add(events, reason);
    }

    private static int countEvents(OtlpInput resourceLogs) throws IOException {
      int events = 0;
      while (resourceLogs.skipTo(SCOPE_LOGS)) {
        for (OtlpInput logs = new OtlpInput(resourceLogs.readDelimited());
            logs.skipTo(LOG_RECORD);
            events++) {
          logs.readDelimited();
        }
      }
      return events;
    }

    private void readEvent(OtlpInput input, Resource resource) throws IOException {
      long nanos = 0;
      long observedNanos = 0;
      int severity = 0;
      String severityText = "";
      int thread = TextDictionary.NONE;
      body.clear();
      throwable.clear();
      eventName.clear();
      int outer = input.enter();
      for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
        switch (tag) {
          case TIME -> nanos = input.readFixed64();
          case OBSERVED_TIME -> observedNanos = input.readFixed64();
          case SEVERITY -> severity = input.readInt();
          case SEVERITY_TEXT -> {
            input.readString(value);
            severityText = value.toString();
          }
          case BODY -> input.readValue(body);
          case EVENT_NAME -> input.readString(eventName);
          case DROPPED_ATTRIBUTES ->
              input.readCount("otel.dropped_attributes_count", this::addField);
          case FLAGS -> addFlags((byte) input.readFixed32());
          case TRACE_ID -> addIdField("trace_id", input.readBytes());
          case SPAN_ID -> addIdField("span_id", input.readBytes());
          case ATTRIBUTE -> {
            input.readAttribute(key, value);
            if (key.is(THREAD)) {
              thread = value.idIn(batch.names);
            } else if (key.is(THROWABLE)) {
              throwable.set(value);
            } else {
              readOtherAttribute(resource);
            }
          }
          default -> input.skip(tag);
        }
      }
      input.leave(outer);

      Level level = takeLevel(severity, severityText);
      if (!eventName.isEmpty()) {
        addField("event.name", eventName.toString());
      }
      if (!scope.fields.isEmpty()) {
        scope.fields.forEach(this::addField);
      }
      if (!resource.fields().isEmpty()) {
        resource.fields().forEach(this::addField);
      }
      nanos = nanos != 0 ? nanos : observedNanos;
      if (nanos == 0) {
        addField(Attributes.CLAIMED_TIME, "0");
      }
      batch.number.add(takeNumber(resource));
      batch.time.add(nanos != 0 ? Math.floorDiv(nanos, 1_000_000) : record.received());
      batch.received.add(record.received());
      batch.level.add(level.ordinal());
      batch.thread.add(thread);
      (body.isEmpty() ? eventName : body).addTo(batch.message);
      throwable.addTo(batch.throwable);
      batch.fieldEnd.add(batch.fieldKey.size());
      if (batch.usedBytes() > maxUsedBytes) {
        throw new IOException("It decodes to more than " + MAX_DECODED_BYTES + " bytes");
      }
    }

    private void readOtherAttribute(Resource resource) {
      if (key.is(NUMBER)) {
        nextNumber = Resource.integer(Attributes.NUMBER, value.toString());
      } else if (key.is(NUMBERS) && resource.numbered()) {
        usedUp.put(batch.size(), Resource.integer(Attributes.NUMBERS, value.toString()));
      } else {
        addField();
      }
    }

    /** A text that says something other than the level becomes a field. */
    private Level takeLevel(int severity, String text) {
      Level named = text.isEmpty() ? null : LevelNames.named(text);
      Level level = severity == 0 && named != null ? named : Level.ofSeverity(severity);
      if (named != level && !text.isEmpty()) {
        addField("severity_text", text);
      }
      return level;
    }

    private void addFlags(byte traceFlags) {
      if (traceFlags != 0) {
        addField("trace_flags", HexFormat.of().toHexDigits(traceFlags));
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
