package io.logloom.parsers;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the script that YARN starts a container with, and copies to the container's logs. */
public final class LaunchScript {
  public static final String NAME = "launch_container.sh";

  private static final String COMMAND = "exec /bin/bash -c ";
  private static final Pattern VARIABLE =
      Pattern.compile("export (\\w++)=(?:\\$\\{\\1:-\"(.*)\"}|\"?(.*?)\"?)");
  private static final Pattern LINK = Pattern.compile("ln -sf (?:-- )?\"([^\"]*+)\" \"([^\"]*+)\"");
  private static final Pattern REDIRECTION = Pattern.compile(" [12]> ?\\S++");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|[^\\s'])++");

  /**
   * Spark quotes a whole option, and a user may quote the value. A value that the shell would
   * expand does not match, since the script does not show what it became. Nor does one that is too
   * long for a name, which keeps the search linear.
   */
  private static final Pattern NAMING_PROPERTY =
      Pattern.compile(
          "-Dlogloom\\.(namespace|application|program)="
              + "(?:(?:(?<='-Dlogloom\\.\\w{7,11}=)|'|\\\\\")([^'\"$`\\\\\\n]{1,255}+)(?:'|\\\\\")"
              + "|([^\\s'\"$`\\\\]{1,255}+)(?![^\\s'\"\\\\]))");

  private static final Pattern LITERAL = Pattern.compile("[^\"$`\\\\]++");

  /** Receives what a line does. */
  public interface Listener {
    void variable(String name, String value);

    /** One of the job's files is linked into the working directory. */
    default void link(String name, String target) {}

    /** The container's command, without its redirections. */
    default void command(List<String> words) {}
  }

  private LaunchScript() {}

  /** Each line stands for itself, so they can come in any order. */
  public static void read(String line, Listener listener) {
    Matcher variable = VARIABLE.matcher(line);
    Matcher link = LINK.matcher(line);
    if (variable.matches()) {
      listener.variable(variable.group(1), variable.group(variable.group(2) != null ? 2 : 3));
    } else if (link.matches()) {
      listener.link(link.group(2), link.group(1));
    } else if (line.startsWith(COMMAND)) {
      String command = line.substring(COMMAND.length()).strip().replaceAll("^\"|\"$", "");
      listener.command(
          WORD.matcher(REDIRECTION.matcher(command).replaceAll(""))
              .results()
              .map(word -> word.group().replace("'", ""))
              .toList());
    }
  }

  /**
   * The {@code namespace}, {@code application} and {@code program} that a script gives its stream.
   * As in a JVM, a property wins over the variable, and of equal properties the last. A property
   * counts anywhere, since variables and nested commands pass options on.
   */
  public static Map<String, String> namesIn(String script) {
    Map<String, String> names = new HashMap<>();
    Listener variable =
        (name, value) -> {
          if (LITERAL.matcher(value).matches()) {
            names.put("namespace", value);
          }
        };
    script
        .lines()
        .filter(line -> line.startsWith("export LOGLOOM_NAMESPACE="))
        .forEach(line -> read(line, variable));
    for (Matcher property = NAMING_PROPERTY.matcher(script); property.find(); ) {
      names.put(property.group(1), requireNonNullElse(property.group(2), property.group(3)));
    }
    return names;
  }
}
