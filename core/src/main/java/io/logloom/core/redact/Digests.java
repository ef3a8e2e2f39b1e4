package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes what stands in a secret's place. Equal values get equal digests for as long as the key
 * lasts.
 */
public final class Digests {
  /** Eighty bits: too many to collide, and as one word they can be searched for. */
  private static final int DIGEST_BYTES = 10;

  private static final BaseEncoding LETTERS = BaseEncoding.base32().lowerCase();

  private final HashFunction hmac;

  public Digests(byte[] key) {
    this.hmac = Hashing.hmacSha256(key);
  }

  public String of(String value) {
    return LETTERS.encode(hmac.hashString(value, UTF_8).asBytes(), 0, DIGEST_BYTES);
  }

  /** The digests that a value may have been given, whichever kind it was taken for. */
  public Set<String> ofAnyKind(String value) {
    return Stream.concat(
            Stream.of(value),
            Arrays.stream(PersonalData.values()).map(kind -> kind.canonical(value)))
        .filter(spelling -> !spelling.isEmpty())
        .map(this::of)
        .collect(toCollection(LinkedHashSet::new));
  }
}
