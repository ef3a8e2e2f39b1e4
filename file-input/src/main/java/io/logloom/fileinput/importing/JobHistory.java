package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.fileinput.send.FileOutput;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .jhist} file: a line that says JSON or binary, a line with an Avro schema, and records.
 * It is read by its own schema, so any version of Hadoop may have written it.
 */
final class JobHistory {
  private static final int MAX_SCHEMA_BYTES = 1 << 20;

  private JobHistory() {}

  static void read(ImportInput input, InputStream content, FileOutput output) throws IOException {
    AvroLimits.set();
    JobEvents events = new JobEvents(input, output);
    try {
      boolean isJson = nextLine(content).endsWith("Json");
      Schema schema = new Schema.Parser().parse(nextLine(content));
      GenericDatumReader<GenericRecord> reader = new GenericDatumReader<>(schema);
      Decoder decoder =
          isJson
              ? DecoderFactory.get().jsonDecoder(schema, content)
              : DecoderFactory.get().binaryDecoder(content, null);
      for (GenericRecord record; (record = next(reader, decoder)) != null; ) {
        events.send(record.get("type").toString(), fieldsOf((GenericRecord) record.get("event")));
      }
    } catch (RuntimeException e) {
      throw ReaderFailures.of("a job's history", e);
    }
  }

  private static @Nullable GenericRecord next(
      GenericDatumReader<GenericRecord> reader, Decoder decoder) throws IOException {
    if (decoder instanceof BinaryDecoder binary) {
      return binary.isEnd() ? null : reader.read(null, decoder);
    }
    try {
      return reader.read(null, decoder);
    } catch (EOFException betweenRecords) {
      return null;
    }
  }

  private static Map<String, String> fieldsOf(GenericRecord event) {
    Map<String, String> fields = new LinkedHashMap<>();
    Map<String, String> counters = new LinkedHashMap<>();
    for (Schema.Field field : event.getSchema().getFields()) {
      Object value = event.get(field.pos());
      if (value instanceof GenericRecord record && record.hasField("groups")) {
        addCounters(field.name(), record, counters);
      } else if (value != null && !value.toString().matches("|\\[]|\\{}")) {
        fields.put(field.name(), value.toString());
      }
    }
    // Counters go last, so that they are dropped first if there are too many fields.
    fields.putAll(counters);
    return fields;
  }

  private static void addCounters(String name, GenericRecord counters, Map<String, String> fields) {
    String prefix = name.replaceFirst("^(counters|totalCounters)$", "counter");
    for (Object group : (List<?>) counters.get("groups")) {
      for (Object count : (List<?>) ((GenericRecord) group).get("counts")) {
        GenericRecord counter = (GenericRecord) count;
        fields.put(prefix + "." + counter.get("name"), counter.get("value").toString());
      }
    }
  }

  /**
   * The next line that is not blank, without a byte order mark. It reads no further, since binary
   * data may follow.
   */
  private static String nextLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int b; (b = in.read()) != '\n' || line.size() == 0; ) {
      if (b < 0) {
        throw new EOFException();
      } else if (line.size() == MAX_SCHEMA_BYTES) {
        throw new IOException("it is a job's history, but its schema is over 1 MiB");
      } else if ((b > ' ' && b < 0x80) || line.size() > 0) {
        line.write(b);
      }
    }
    return line.toString(UTF_8).strip();
  }
}
