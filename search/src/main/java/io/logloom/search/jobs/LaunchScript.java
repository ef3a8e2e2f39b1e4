package io.logloom.search.jobs;

import com.google.common.base.CharMatcher;
import io.logloom.record.YarnId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a container's variables, files and command from the lines of its launch script. */
final class LaunchScript {
  static final String NAME = "launch_container.sh";

  private static final String COMMAND = "exec /bin/bash -c ";
  private static final Pattern VARIABLE =
      Pattern.compile("export (\\w++)=(?:\\$\\{\\1:-\"(.*)\"}|\"?(.*?)\"?)");
  private static final Pattern LINK = Pattern.compile("ln -sf (?:-- )?\"([^\"]*+)\" \"([^\"]*+)\"");
  private static final Pattern VERSION = Pattern.compile("-\\d[^/]{0,100}(?=\\.\\w++$)");
  private static final Pattern REDIRECTION = Pattern.compile(" [12]> ?\\S++");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*+'|[^\\s'])++");

  /** An option of the JVM: its name, and its value. */
  private static final Pattern JVM_OPTION =
      Pattern.compile(
          "-D([^=]++)=?(.*)|(-XX:[+-]?[^=]++)=?(.*)|(-X(?:m[xsn]|ss))(.*)|(-[^=]++)=?(.*)");

  private LaunchScript() {}

  /** Each line stands for itself, so they can come in any order. */
  static void read(String line, boolean isOfMaster, RunSettings settings) {
    String scope = isOfMaster ? "am" : "containers";
    Matcher variable = VARIABLE.matcher(line);
    Matcher link = LINK.matcher(line);
    if (variable.matches()) {
      settings.add(scope, variable.group(1), variable.group(variable.group(2) != null ? 2 : 3));
    } else if (link.matches()) {
      // Without its version, so that an upgraded library is one change.
      String name = "file " + VERSION.matcher(link.group(2)).replaceFirst("");
      settings.add(scope, name, link.group(1).substring(link.group(1).lastIndexOf('/') + 1));
    } else if (line.startsWith(COMMAND)) {
      String command = CharMatcher.anyOf("\" ").trimFrom(line.substring(COMMAND.length()));
      String role =
          YarnId.find(YarnId.Kind.TASK_ATTEMPT, command)
              .map(attempt -> attempt.toString().contains("_m_") ? "map" : "reduce")
              .orElse(scope);
      optionsOf(command).forEach((name, value) -> settings.add(role, name, value));
    }
  }

  private static Map<String, String> optionsOf(String command) {
    List<String> words =
        WORD.matcher(REDIRECTION.matcher(command).replaceAll(""))
            .results()
            .map(word -> word.group().replace("'", ""))
            .toList();
    Map<String, String> options = new LinkedHashMap<>();
    List<String> rest = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      Matcher option = JVM_OPTION.matcher(word);
      if (word.matches("--[\\w-]++") && i + 1 < words.size()) {
        options.merge(word, words.get(++i), (first, next) -> first + " " + next);
      } else if (word.startsWith("--") && word.contains("=")) {
        String[] parts = word.split("=", 2);
        options.merge(parts[0], parts[1], (first, next) -> first + " " + next);
      } else if (option.matches()) {
        int name = 1;
        while (option.group(name) == null) {
          name += 2;
        }
        // The last of a JVM's repeated options counts.
        options.put(option.group(name), option.group(name + 1));
      } else if (word.endsWith(".YarnChild")) {
        // The master's address and the task's ids follow.
        break;
      } else {
        rest.add(word);
      }
    }
    options.put("command", String.join(" ", rest));
    return options;
  }
}
