package io.logloom.parsers.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.text.Header;
import java.util.Arrays;
import java.util.List;

/** Makes fields of the tab-separated {@code name=value} pairs in Hadoop's audit messages. */
final class AuditFields {
  private static final List<byte[]> FIRST_NAMES =
      List.of("allowed=".getBytes(UTF_8), "USER=".getBytes(UTF_8));

  private AuditFields() {}

  static void read(byte[] line, int to, Header header) {
    int from = header.messageFrom;
    if (from < to && (line[from] == 'a' || line[from] == 'U') && isAudit(line, from, to)) {
      for (String pair : new String(line, from, to - from, UTF_8).split("\t", -1)) {
        int equals = pair.indexOf('=');
        if (equals > 0) {
          header.fields.add(pair.substring(0, equals));
          header.fields.add(pair.substring(equals + 1));
        }
      }
    }
  }

  private static boolean isAudit(byte[] line, int from, int to) {
    for (byte[] name : FIRST_NAMES) {
      if (Arrays.equals(line, from, Math.min(to, from + name.length), name, 0, name.length)) {
        return true;
      }
    }
    return false;
  }
}
