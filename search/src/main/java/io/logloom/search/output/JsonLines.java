package io.logloom.search.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import com.google.common.base.Strings;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.logloom.client.api.Hint;
import io.logloom.client.api.SearchApi.Position;
import io.logloom.core.Json;
import io.logloom.core.column.TextColumn;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.search.query.Condition;
import java.io.IOException;
import java.io.OutputStream;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes a read as JSON lines: an object for each event, with null for what it lacks, and {@code
 * {"notice":…}} for what the answer lacks. While idle it sends empty lines, so that either side
 * learns when the other has gone.
 */
public final class JsonLines implements EventWriter {
  private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator("");
  private static final SerializableString ID = new SerializedString("id");
  private static final SerializableString TIMESTAMP = new SerializedString("timestamp");
  private static final SerializableString LEVEL = new SerializedString("level");
  private static final SerializableString LOGGER = new SerializedString("logger");
  private static final SerializableString THREAD = new SerializedString("thread");
  private static final SerializableString MESSAGE = new SerializedString("message");
  private static final SerializableString THROWABLE = new SerializedString("throwable");
  private static final SerializableString RECEIVED = new SerializedString("received");
  private static final SerializableString FIELDS = new SerializedString("fields");
  private static final int MAX_CACHED_ORIGINS = 1_000;

  private final JsonGenerator json;
  private final IsoTimeWriter time = new IsoTimeWriter();
  private final IsoTimeWriter received = new IsoTimeWriter();
  private final IdentityHashMap<Origin, SerializableString> origins = new IdentityHashMap<>();
  private final KeepAlive keepAlive = new KeepAlive();
  private final @Nullable Condition highlighted;
  private long remaining;

  /**
   * Wants no more than {@code limit} events, or all of them if that is 0. Adds to each event where
   * in its message and throwable {@code highlighted} finds something.
   */
  public JsonLines(OutputStream out, long limit, @Nullable Condition highlighted)
      throws IOException {
    this.highlighted = highlighted;
    this.json = JSON.createGenerator(out);
    this.remaining = limit == 0 ? Long.MAX_VALUE : limit;
  }

  @Override
  public boolean event(EventBatch batch, int row) throws IOException {
    json.writeStartObject();
    write(ID, batch.eventId(row).toString());
    write(TIMESTAMP, time.of(batch.timeOf(row)));
    write(LEVEL, batch.levelOf(row).name());
    writeOptional(LOGGER, batch.names.texts(), batch.logger.get(row));
    writeOptional(THREAD, batch.names.texts(), batch.thread.get(row));
    json.writeFieldName(MESSAGE);
    writeText(batch.message, row);
    writeOptional(THROWABLE, batch.throwable, row);
    json.writeRaw(membersOf(batch.originOf(row)));
    write(RECEIVED, received.of(batch.received.get(row)));
    json.writeFieldName(FIELDS);
    json.writeStartObject();
    ShownFields.visit(batch, row, this::writeField);
    json.writeEndObject();
    if (highlighted != null) {
      json.writeObjectFieldStart("matches");
      writeMatches(MESSAGE, highlighted, Part.MESSAGE, batch.message.get(row));
      writeMatches(THROWABLE, highlighted, Part.THROWABLE, batch.throwable.get(row));
      json.writeEndObject();
    }
    endLine();
    return --remaining > 0;
  }

  @Override
  public void notice(String text) throws IOException {
    json.writeStartObject();
    json.writeStringField("notice", text);
    endLine();
  }

  @Override
  public void hint(Hint hint) throws IOException {
    json.writeStartObject();
    json.writeStringField("hint", hint.hint());
    json.writeStringField("query", hint.query());
    endLine();
  }

  /** Only for a follower that has asked for positions. */
  public void position(Position position) throws IOException {
    json.writeStartObject();
    json.writeStringField("position", position.position());
    json.writeStringField("target", position.target());
    endLine();
  }

  @Override
  public void idle() throws IOException {
    if (keepAlive.isDue()) {
      json.writeRaw('\n');
    }
    flush();
  }

  @Override
  public void flush() throws IOException {
    json.flush();
  }

  private void writeMatches(SerializableString name, Condition condition, Part part, String text)
      throws IOException {
    RangeSet<Integer> marks = TreeRangeSet.create();
    condition.mark(part, text, marks);
    json.writeFieldName(name);
    json.writeStartArray();
    for (Range<Integer> mark : marks.asRanges()) {
      json.writeArray(new int[] {mark.lowerEndpoint(), mark.upperEndpoint()}, 0, 2);
    }
    json.writeEndArray();
  }

  private void endLine() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  private void write(SerializableString name, String value) throws IOException {
    json.writeFieldName(name);
    json.writeString(value);
  }

  private void writeOptional(SerializableString name, TextColumn texts, int index)
      throws IOException {
    json.writeFieldName(name);
    if (texts.length(index) == 0) {
      json.writeNull();
    } else {
      writeText(texts, index);
    }
  }

  private void writeField(String key, byte[] utf8, int start, int length) throws IOException {
    json.writeFieldName(key);
    json.writeUTF8String(utf8, start, length);
  }

  private void writeText(TextColumn texts, int index) throws IOException {
    json.writeUTF8String(texts.array(), texts.start(index), texts.length(index));
  }

  /** Half of each line is the same for all events of a source, so it is encoded once. */
  private SerializableString membersOf(Origin origin) {
    if (origins.size() > MAX_CACHED_ORIGINS) {
      origins.clear();
    }
    return origins.computeIfAbsent(origin, JsonLines::encodeMembers);
  }

  private static SerializableString encodeMembers(Origin origin) {
    String object =
        Json.MAPPER
            .createObjectNode()
            .put("namespace", origin.stream().namespace())
            .put("application", origin.stream().application())
            .put("program", origin.stream().program())
            .put("run", Strings.emptyToNull(origin.run()))
            .put("instance", Strings.emptyToNull(origin.instance()))
            .put("host", Strings.emptyToNull(origin.host()))
            .put("container", Strings.emptyToNull(origin.container()))
            .put("yarn_application", Strings.emptyToNull(origin.yarnApplication()))
            .put("file", Strings.emptyToNull(origin.file()))
            .toString();
    return new SerializedString("," + object.substring(1, object.length() - 1));
  }
}
