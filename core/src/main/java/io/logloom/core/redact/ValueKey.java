package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.util.Arrays;
import java.util.List;

/**
 * The key from which one value's digests in all namespaces are made. It cannot be derived from a
 * digest, so only an auditor can get one. It reveals nothing about other values.
 */
public final class ValueKey {
  /** The field name for a key in a query. */
  public static final String FIELD = "logloom.digest";

  /** Eighty bits make collisions unlikely, and a digest is still one searchable word. */
  private static final int DIGEST_BYTES = 10;

  /** The first ten are the digest of version 1, which readers may have seen. The rest is secret. */
  private static final int BYTES = 25;

  static final String PATTERN = "[a-z2-7]{40}";

  private static final BaseEncoding LETTERS = BaseEncoding.base32().lowerCase();

  private final byte[] bytes;

  ValueKey(byte[] hash) {
    this.bytes = Arrays.copyOf(hash, BYTES);
  }

  /** Reads one term of a {@link #query}. */
  public static ValueKey parse(String text) {
    if (!text.matches(PATTERN)) {
      throw new IllegalArgumentException(
          FIELD
              + " takes what 'logloom vault digest' prints. To find a digest that you see in an event, search for it as a word");
    }
    return new ValueKey(LETTERS.decode(text));
  }

  /** A query for the events that have a digest of any of the keys. */
  public static String query(List<ValueKey> keys) {
    return keys.stream()
        .map(key -> LETTERS.encode(key.bytes))
        .collect(joining(" OR ", FIELD + ":(", ")"));
  }

  public String digestIn(String namespace) {
    byte[] hash = Hashing.hmacSha256(bytes).hashString(namespace, UTF_8).asBytes();
    return LETTERS.encode(hash, 0, DIGEST_BYTES);
  }

  /** The digest of version 1, which was the same in every namespace. */
  public String sharedDigest() {
    return LETTERS.encode(bytes, 0, DIGEST_BYTES);
  }
}
