package io.logloom.fileinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.parsers.layout.Log4jPattern;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * How to name and read files.
 *
 * @param zone for times that name none
 */
public record FileSettings(
    FileNames names, @Nullable Log4jPattern pattern, DefaultZone zone, Charset encoding) {

  /** Whether text can be cut into lines before it is decoded, which UTF-16 cannot. */
  public boolean keepsAscii() {
    String sample = "a~\r\n";
    return new String(sample.getBytes(UTF_8), encoding).equals(sample);
  }

  public FileSettings inUtf8() {
    return new FileSettings(names, pattern, zone, UTF_8);
  }
}
