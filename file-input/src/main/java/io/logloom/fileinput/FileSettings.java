package io.logloom.fileinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.LogloomException;
import io.logloom.parsers.layout.Log4jPattern;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to name and read files.
 *
 * @param zone for times that name none
 */
public record FileSettings(
    FileNames names, @Nullable Log4jPattern pattern, DefaultZone zone, Charset encoding) {

  /**
   * Parses the options namespace, app, program, pattern, timezone and encoding. Throws {@link
   * LogloomException} for a bad value.
   */
  public static FileSettings parse(Map<String, String> options, @Nullable String host) {
    String pattern = options.get("pattern");
    try {
      return new FileSettings(
          new FileNames(options.get("namespace"), options.get("app"), options.get("program"), host),
          pattern == null ? null : Log4jPattern.parse(pattern),
          zone(options.get("timezone")),
          charset(options.get("encoding")));
    } catch (IllegalArgumentException e) {
      throw new LogloomException(LogloomException.BAD_INPUT, String.valueOf(e.getMessage()), e);
    }
  }

  private static DefaultZone zone(@Nullable String name) {
    try {
      return new DefaultZone(name == null ? null : ZoneId.of(name));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "--timezone must be like UTC, Asia/Tokyo or +09:00, got '" + name + "'", e);
    }
  }

  private static Charset charset(@Nullable String name) {
    try {
      return name == null ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--encoding must be like UTF-8, ISO-8859-1 or GBK, got '" + name + "'", e);
    }
  }

  /** Whether lines can be split before decoding. That is not so for UTF-16. */
  public boolean keepsAscii() {
    String sample = "a~\r\n";
    return new String(sample.getBytes(UTF_8), encoding).equals(sample);
  }

  public FileSettings inUtf8() {
    return new FileSettings(names, pattern, zone, UTF_8);
  }
}
