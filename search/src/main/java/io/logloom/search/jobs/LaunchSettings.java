package io.logloom.search.jobs;

import io.logloom.parsers.LaunchScript;
import io.logloom.record.YarnId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds the variables, files and command in a container's launch script to a run's settings. */
record LaunchSettings(String scope, RunSettings settings) implements LaunchScript.Listener {
  private static final Pattern VERSION = Pattern.compile("-\\d[^/]{0,100}(?=\\.\\w++$)");

  /** An option of the JVM: its name, and its value. */
  private static final Pattern JVM_OPTION =
      Pattern.compile(
          "-D([^=]++)=?(.*)|(-XX:[+-]?[^=]++)=?(.*)|(-X(?:m[xsn]|ss))(.*)|(-[^=]++)=?(.*)");

  @Override
  public void variable(String name, String value) {
    settings.add(scope, name, value);
  }

  @Override
  public void link(String name, String target) {
    // Without its version, so that an upgraded library is one change.
    String file = "file " + VERSION.matcher(name).replaceFirst("");
    settings.add(scope, file, target.substring(target.lastIndexOf('/') + 1));
  }

  @Override
  public void command(List<String> words) {
    String role =
        YarnId.find(YarnId.Kind.TASK_ATTEMPT, String.join(" ", words))
            .map(attempt -> attempt.toString().contains("_m_") ? "map" : "reduce")
            .orElse(scope);
    optionsOf(words).forEach((name, value) -> settings.add(role, name, value));
  }

  private static Map<String, String> optionsOf(List<String> words) {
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
