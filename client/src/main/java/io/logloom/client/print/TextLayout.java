package io.logloom.client.print;

import java.util.Map;

/** An event as text: {@code time LEVEL program#instance@host [thread] logger: message {fields}}. */
final class TextLayout implements EventLayout {
  /** It is on every line of an import, and tells a reader nothing. */
  private static final String IMPORTED = "logloom.imported";

  private static final int LEVEL_WIDTH = 5;

  private final StringBuilder line = new StringBuilder();

  @Override
  public String of(FlatEvent event) {
    Map<String, String> members = event.members();
    line.setLength(0);
    String level = members.getOrDefault("level", "");
    line.append(members.get("timestamp"))
        .append(' ')
        .append(level)
        .append(" ".repeat(Math.max(0, LEVEL_WIDTH - level.length())));
    append(members, " ", "program", "");
    String container = members.get("container");
    if (container != null) {
      // Of a container's id, only the last number tells it from the others of its run.
      members.putIfAbsent("instance", container.substring(container.lastIndexOf('_') + 1));
    }
    append(members, "#", "instance", "");
    append(members, "@", "host", "");
    append(members, " [", "thread", "]");
    append(members, " ", "logger", "");
    line.append(':');
    append(members, " ", "message", "");
    String before = " {";
    event.fields().remove(IMPORTED);
    for (Map.Entry<String, String> field : event.fields().entrySet()) {
      line.append(before).append(field.getKey()).append('=').append(field.getValue());
      before = ", ";
    }
    line.append(event.fields().isEmpty() ? "" : "}");
    append(members, "\n", "throwable", "");
    return Terminal.printable(line.append('\n').toString());
  }

  @Override
  public String ofNotice(String text) {
    return Terminal.printable("logloom: " + text + "\n");
  }

  private void append(Map<String, String> members, String before, String member, String after) {
    String value = members.get(member);
    if (value != null) {
      line.append(before).append(value).append(after);
    }
  }
}
