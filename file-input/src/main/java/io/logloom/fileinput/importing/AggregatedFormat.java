package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.record.YarnId;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** Recognises YARN's two formats of aggregated logs, without loading Hadoop. */
final class AggregatedFormat {
  private static final byte[] TFILE = HexFormat.of().parseHex("d111d36891b5d7b639df414092bae150");

  private AggregatedFormat() {}

  static boolean isTFile(byte[] head) {
    return startsWith(head, TFILE);
  }

  /** An indexed file starts with a hash of its application's id, not with a magic number. */
  static boolean isIndexed(byte[] head, String path) {
    String application = YarnId.applicationIn(path);
    try {
      return !application.isEmpty()
          && startsWith(
              head, MessageDigest.getInstance("SHA-256").digest(application.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return Arrays.equals(head, 0, Math.min(head.length, magic.length), magic, 0, magic.length);
  }
}
