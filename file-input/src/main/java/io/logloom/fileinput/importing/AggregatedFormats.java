package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;

/** Recognises YARN's aggregated logs by their first bytes, without loading Hadoop's classes. */
final class AggregatedFormats {
  static final int SIGNATURE_BYTES = 32;

  private static final byte[] TFILE = HexFormat.of().parseHex("d111d36891b5d7b639df414092bae150");

  private AggregatedFormats() {}

  static boolean isTFile(byte[] head) {
    return startsWith(head, TFILE);
  }

  /** An IFile has its job's signature in place of a magic number. */
  static boolean isIndexed(byte[] head, String job) {
    return !job.isEmpty() && startsWith(head, signatureOf(job));
  }

  static byte[] signatureOf(String job) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(job.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  private static boolean startsWith(byte[] head, byte[] magic) {
    return Arrays.equals(head, 0, Math.min(head.length, magic.length), magic, 0, magic.length);
  }
}
