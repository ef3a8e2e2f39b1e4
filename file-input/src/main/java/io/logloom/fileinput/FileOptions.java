package io.logloom.fileinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.LogloomException;
import io.logloom.parsers.layout.Log4jPattern;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to name and read files; mix them into a command. */
public final class FileOptions {
  @Option(names = "--namespace", paramLabel = "N", description = "The default is 'default'.")
  @Nullable String namespace;

  @Option(names = "--app", paramLabel = "A", description = "The default comes from the path.")
  @Nullable String application;

  @Option(names = "--program", paramLabel = "P", description = "The default comes from the path.")
  @Nullable String program;

  @Option(
      names = "--pattern",
      paramLabel = "PATTERN",
      description = "A Log4j layout, for lines that are not recognised without one.")
  @Nullable String pattern;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "For times that name none, as in UTC or Asia/Tokyo. The default is local.")
  @Nullable String timezone;

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "The default is UTF-8.")
  @Nullable String encoding;

  /** The options that were given, by their names without dashes. */
  public Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    given.computeIfAbsent("namespace", name -> namespace);
    given.computeIfAbsent("app", name -> application);
    given.computeIfAbsent("program", name -> program);
    given.computeIfAbsent("pattern", name -> pattern);
    given.computeIfAbsent("timezone", name -> timezone);
    given.computeIfAbsent("encoding", name -> encoding);
    return given;
  }

  /** What options like those of {@link #given} mean. Refuses a bad one as bad input. */
  public static FileSettings settings(Map<String, String> options, @Nullable String host) {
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
}
