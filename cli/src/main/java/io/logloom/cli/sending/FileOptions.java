package io.logloom.cli.sending;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for naming and parsing files, which {@code import} and {@code agent} share. */
final class FileOptions {
  @Option(
      names = "--namespace",
      paramLabel = "N",
      description = "The default is a job's own, and otherwise 'default'.")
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
  Map<String, String> given() {
    Map<String, String> given = new LinkedHashMap<>();
    given.computeIfAbsent("namespace", name -> namespace);
    given.computeIfAbsent("app", name -> application);
    given.computeIfAbsent("program", name -> program);
    given.computeIfAbsent("pattern", name -> pattern);
    given.computeIfAbsent("timezone", name -> timezone);
    given.computeIfAbsent("encoding", name -> encoding);
    return given;
  }
}
