package io.logloom.client.print;

import io.logloom.client.print.PrintableEvent.Member;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event as text: {@code time LEVEL program#instance@host [thread] logger: message {fields}}. */
final class TextLayout implements EventLayout {
  /** It is on every line of an import, and tells a reader nothing. */
  private static final String IMPORTED = "logloom.imported";

  private static final int LEVEL_WIDTH = 5;

  private final StringBuilder line = new StringBuilder();
  private final boolean namesOrigin;

  TextLayout(boolean namesOrigin) {
    this.namesOrigin = namesOrigin;
  }

  @Override
  public String line(PrintableEvent event) {
    line.setLength(0);
    String level = Objects.toString(event.get(Member.LEVEL), "");
    line.append(event.get(Member.TIMESTAMP))
        .append(' ')
        .append(level)
        .append(" ".repeat(Math.max(0, LEVEL_WIDTH - level.length())));
    if (namesOrigin) {
      append(" ", event.get(Member.PROGRAM), "");
      append("#", instanceOf(event), "");
      append("@", event.get(Member.HOST), "");
    }
    append(" [", event.get(Member.THREAD), "]");
    append(" ", event.get(Member.LOGGER), "");
    line.append(':');
    append(" ", event.get(Member.MESSAGE), "");
    appendFields(event.fields());
    append("\n", event.get(Member.THROWABLE), "");
    return Terminal.printable(line.append('\n').toString());
  }

  @Override
  public String notice(String text) {
    return Terminal.printable("logloom: " + text + "\n");
  }

  private static @Nullable String instanceOf(PrintableEvent event) {
    String instance = event.get(Member.INSTANCE);
    String container = event.get(Member.CONTAINER);
    // Of a container's id, only the last number tells it from the others of its run.
    return instance != null || container == null
        ? instance
        : container.substring(container.lastIndexOf('_') + 1);
  }

  private void appendFields(Map<String, String> fields) {
    boolean isFirst = true;
    for (Map.Entry<String, String> field : fields.entrySet()) {
      if (!field.getKey().equals(IMPORTED)) {
        line.append(isFirst ? " {" : ", ");
        line.append(field.getKey()).append('=').append(field.getValue());
        isFirst = false;
      }
    }
    line.append(isFirst ? "" : "}");
  }

  private void append(String before, @Nullable String value, String after) {
    if (value != null) {
      line.append(before).append(value).append(after);
    }
  }
}
