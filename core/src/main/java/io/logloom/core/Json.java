package io.logloom.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.logloom.record.StreamId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;

/** JSON as Logloom stores and serves it: compact, with a stream id written as a string. */
public final class Json {

  public static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new SimpleModule().addSerializer(StreamId.class, ToStringSerializer.instance))
          .addMixIn(StreamId.class, StreamFromName.class)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  private Json() {}

  /** A record as a stored document, which names the version of its format. */
  public static byte[] writeVersioned(Object document) throws IOException {
    int version = versionOf(document.getClass());
    // Going through a tree would take several times as long, and lists of files are large.
    byte[] object = MAPPER.writeValueAsBytes(document);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(("{\"version\":" + version + (object[1] == '}' ? "" : ",")).getBytes(UTF_8));
    out.write(object, 1, object.length - 1);
    return out.toByteArray();
  }

  /** Reads what {@link #writeVersioned} wrote, refusing a format newer than the type's. */
  public static <T> T readVersioned(byte[] bytes, Class<T> type) throws IOException {
    int version = versionOf(type);
    int found = MAPPER.reader().at("/version").readTree(bytes).asInt();
    if (found < 1) {
      throw new IOException("Not a Logloom document: it has no format version");
    }
    if (found > version) {
      throw new IOException(
          "Written in format %d by a newer Logloom; this one reads up to %d. Upgrade it."
              .formatted(found, version));
    }
    return MAPPER.readValue(bytes, type);
  }

  private static int versionOf(Class<?> type) {
    FormatVersion version = type.getAnnotation(FormatVersion.class);
    return version == null ? 1 : version.value();
  }

  /** Keeps Jackson's annotations out of the jar that runs in other people's programs. */
  abstract static class StreamFromName {
    @JsonCreator
    static StreamId parse(String name) {
      return StreamId.parse(name);
    }
  }
}
