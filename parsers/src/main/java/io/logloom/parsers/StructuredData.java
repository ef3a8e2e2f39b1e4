package io.logloom.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.RecordEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** RFC 5424's {@code [id name="value"]} elements, as fields called {@code id.name}. */
final class StructuredData {
  private static final int MAX_NAME_BYTES = 64;
  private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\\\]])");

  private final StringCache names;
  private final byte[] key = new byte[2 * MAX_NAME_BYTES + 1];
  private final Map<String, String> fields = new LinkedHashMap<>();

  StructuredData(StringCache names) {
    this.names = names;
  }

  void clear() {
    if (!fields.isEmpty()) {
      fields.clear();
    }
  }

  /** Reads the elements at {@code from}. Returns their end, or {@code from} if there are none. */
  int read(byte[] line, int from, int to) {
    int at = from;
    while (at >= 0 && at < to && line[at] == '[') {
      at = readElement(line, at + 1, to);
    }
    if (at < 0 || (at < to && line[at] != ' ')) {
      clear();
      return from;
    }
    return at;
  }

  void addTo(RecordEncoder encoder) {
    if (!fields.isEmpty()) {
      fields.forEach(encoder::field);
    }
  }

  private int readElement(byte[] line, int from, int to) {
    int at = nameEnd(line, from, to);
    String id = names.of(line, from, at);
    System.arraycopy(line, from, key, 0, at - from);
    key[at - from] = '.';
    int prefix = at - from + 1;
    // The grammar allows "[main]", but in practice that is the start of the message.
    if (at == from || at == to || (line[at] == ']' && id.indexOf('@') < 0)) {
      return -1;
    }
    if (line[at] == ']') {
      fields.put(id, "");
    }
    for (int count = 0; at >= 0 && at < to && line[at] == ' '; count++) {
      at = count < JsonEvent.MAX_FIELDS ? readParameter(prefix, line, at + 1, to) : -1;
    }
    boolean closed = at >= 0 && at < to && line[at] == ']';
    return closed && fields.size() <= JsonEvent.MAX_FIELDS ? at + 1 : -1;
  }

  private int readParameter(int prefix, byte[] line, int from, int to) {
    int equals = nameEnd(line, from, to);
    if (equals == from || equals + 1 >= to || line[equals] != '=' || line[equals + 1] != '"') {
      return -1;
    }
    int start = equals + 2;
    int quote = start;
    while (quote < to && line[quote] != '"') {
      quote += line[quote] == '\\' ? 2 : 1;
    }
    if (quote >= to) {
      return -1;
    }
    String value = new String(line, start, quote - start, UTF_8);
    System.arraycopy(line, from, key, prefix, equals - from);
    fields.merge(
        names.of(key, 0, prefix + equals - from),
        value.indexOf('\\') < 0 ? value : ESCAPE.matcher(value).replaceAll("$1"),
        (earlier, later) -> earlier + "," + later);
    return quote + 1;
  }

  private static int nameEnd(byte[] line, int from, int to) {
    int at = from;
    int limit = Math.min(to, from + MAX_NAME_BYTES);
    while (at < limit && line[at] > ' ' && line[at] != '=' && line[at] != ']' && line[at] != '"') {
      at++;
    }
    return at;
  }
}
