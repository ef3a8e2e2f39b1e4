package io.logloom.core.redact;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import io.logloom.core.column.TextColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;

/**
 * Finds passwords, tokens and private keys: by the names that they are given, or by their shapes.
 */
public final class Credentials implements Finder {
  /** {@code hint} is in lower case, and the pattern's first group is the secret. */
  private record Shape(String kind, String hint, Pattern pattern) {
    Shape(String kind, String hint, String pattern) {
      this(kind, hint, Pattern.compile(pattern));
    }
  }

  private static final ImmutableList<Shape> SHAPES =
      ImmutableList.of(
          // What follows a host's colon is a port, and an at sign after that is part of something
          // else.
          new Shape(
              "password",
              "://",
              "://[^\\s/:@\"'\\[]{0,256}+:(?!\\d{1,5}[/,;?]|\\[redacted:|\\*{3})([^\\s\"'@]{1,256}+(?:@[^\\s\"'@/]{0,64}+(?=@))?)@"),
          new Shape("password", "://", "://[^\\s/:@\"'\\[]{0,256}+:([\\w.~%+=-]{257,}+)@"),
          new Shape("token", "://", "https?://([\\w-]{20,256}+)@"),
          new Shape("password", ":thin:", ":thin:\\w{1,128}+/(?!\\[redacted:)([^\\s@]{1,256}+)@"),
          new Shape("token", "logloom_", "(logloom_[0-9a-f]{16}_[0-9a-f]{64})"),
          new Shape("token", "sig", "(?i)[?&]sig(?:nature)?=([\\w%+/=~-]{16,}+)"),
          new Shape(
              "token",
              "bearer ",
              "(?i)\\bbearer (?=[\\w.~+/-]{20}|[\\w.~+/-]{0,20}\\d)([\\w.~+/-]{8,}+=*+)"),
          new Shape(
              "token",
              "eyj",
              "(?<![\\w-])(eyJ(?:hb|0e|ra|qa|4N|jd)[\\w-]{5,}+\\.[\\w-]{8,}+\\.[\\w-]*+)"),
          new Shape(
              "private-key",
              "-----begin ",
              "-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?!\\[redacted:)((?:[^-]++|-(?!----END))++)"));

  @Override
  public void find(String text, List<Finding> found) {
    String lowerCase = Ascii.toLowerCase(text);
    NamedValues.find(text, lowerCase, found);
    for (Shape shape : SHAPES) {
      if (lowerCase.contains(shape.hint())) {
        shape
            .pattern()
            .matcher(text)
            .results()
            .forEach(match -> found.add(new Finding(shape.kind(), match.start(1), match.end(1))));
      }
    }
  }

  @Override
  public void preselect(TextColumn texts, int from, int to, IntConsumer indexes) {
    Keywords.select(texts, from, to, indexes);
  }

  @Override
  public Optional<String> kindOfField(String name, String value) {
    return SecretName.of(name)
        .filter(
            secret -> NamedValues.isSecret(secret, value) && !SecretName.isNamesake(name, value))
        .map(SecretName::kind);
  }

  @Override
  public boolean mayNameSecret(String name) {
    return SecretName.of(name).isPresent();
  }
}
