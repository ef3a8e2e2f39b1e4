package io.logloom.fileinput.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.logloom.publish.PublisherSettings;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a container's launch script says, of which YARN puts a copy among the container's logs. */
record LaunchScript(StreamChoice choice, boolean isLoglooms) {
  static final String NAME = "launch_container.sh";
  static final LaunchScript NONE = new LaunchScript(StreamChoice.NONE, false);

  private static final int MAX_BYTES = 4 << 20;

  private static final Pattern VARIABLE =
      Pattern.compile("\nexport LOGLOOM_NAMESPACE=\"([^\"$`\\\\\n]++)\"\n");

  /**
   * Spark quotes a whole option, and a user may quote the value. A value that the shell would
   * expand does not match, since the script does not show what it became. Nor does one that is too
   * long for a name, which keeps the search linear.
   */
  private static final Pattern PROPERTY =
      Pattern.compile(
          "-Dlogloom\\.(namespace|application|program)="
              + "(?:(?:(?<='-Dlogloom\\.\\w{7,11}=)|'|\\\\\")([^'\"$`\\\\\\n]{1,255}+)(?:'|\\\\\")"
              + "|([^\\s'\"$`\\\\]{1,255}+)(?![^\\s'\"\\\\]))");

  /** A property wins over a variable, and of equal properties the last, as in a JVM. */
  static LaunchScript read(InputStream in) throws IOException {
    String text = new String(in.readNBytes(MAX_BYTES), UTF_8);
    Map<String, String> names = new HashMap<>();
    Matcher variable = VARIABLE.matcher(text);
    if (variable.find()) {
      names.put(PublisherSettings.NAMESPACE, variable.group(1));
    }
    for (Matcher property = PROPERTY.matcher(text); property.find(); ) {
      names.put(property.group(1), requireNonNullElse(property.group(2), property.group(3)));
    }
    return new LaunchScript(
        new StreamChoice(
            names.get(PublisherSettings.NAMESPACE),
            names.get(PublisherSettings.APPLICATION),
            names.get(PublisherSettings.PROGRAM)),
        text.contains("-Dlogloom.log.name="));
  }
}
