package io.logloom.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes the digests that replace secrets. Equal values in one namespace get equal digests for as
 * long as the key lasts.
 */
public final class Digests {
  private final HashFunction hmac;

  public Digests(byte[] key) {
    this.hmac = Hashing.hmacSha256(key);
  }

  public String of(String namespace, String value) {
    return keyOf(value).digestIn(namespace);
  }

  /** The keys of a value as it is, and of its canonical form for each kind of personal data. */
  public List<ValueKey> keysOf(String value) {
    return Stream.concat(
            Stream.of(value),
            Arrays.stream(PersonalData.values())
                .filter(kind -> kind.mayBeIn(value))
                .map(kind -> kind.canonical(value)))
        .distinct()
        .map(this::keyOf)
        .toList();
  }

  private ValueKey keyOf(String value) {
    return new ValueKey(hmac.hashString(value, UTF_8).asBytes());
  }
}
