package io.logloom.client.print;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.logloom.client.print.PrintableEvent.Member;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Events as RFC 4180 rows. Their own fields share the last column, as a JSON object. */
final class CsvLayout implements EventLayout {
  private static final Member[] COLUMNS = Member.values();

  /** What a spreadsheet would take for a formula. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[=+\\-@＝＋－＠]");

  private final StringBuilder row = new StringBuilder();

  /** Each column's last text, and what it became. Most cells repeat the one above them. */
  private final String[] texts = new String[COLUMNS.length];

  private final String[] escaped = new String[COLUMNS.length];

  @Override
  public String heading() {
    row.setLength(0);
    for (Member column : COLUMNS) {
      row.append(column.label()).append(',');
    }
    return row.append("fields\r\n").toString();
  }

  @Override
  public String line(PrintableEvent event) {
    return row(event::get, event.fields());
  }

  @Override
  public String notice(String text) {
    return row(Map.of(Member.LEVEL, "NOTICE", Member.MESSAGE, text)::get, Map.of());
  }

  private String row(Function<Member, @Nullable String> members, Map<String, String> fields) {
    row.setLength(0);
    for (Member column : COLUMNS) {
      String text = members.apply(column);
      if (text != null && !text.isEmpty()) {
        int at = column.ordinal();
        if (!text.equals(texts[at])) {
          texts[at] = text;
          escaped[at] = escape(text);
        }
        appendCell(escaped[at]);
      }
      row.append(',');
    }
    if (!fields.isEmpty()) {
      appendCell(escape(asJson(fields)));
    }
    return row.append("\r\n").toString();
  }

  /** Always quoted, since some spreadsheets also split at semicolons. */
  private void appendCell(String content) {
    row.append('"').append(content).append('"');
  }

  private static String escape(String text) {
    String shown = Terminal.printable(text);
    // This search takes many characters at a time, and that of replace does not.
    String quoted = shown.indexOf('"') < 0 ? shown : shown.replace("\"", "\"\"");
    // Most cells begin with a letter or a digit, and need no matcher.
    boolean isFormula =
        !Character.isLetterOrDigit(text.charAt(0)) && FORMULA.matcher(text).lookingAt();
    return isFormula ? "'" + quoted : quoted;
  }

  private static String asJson(Map<String, String> fields) {
    StringBuilder json = new StringBuilder();
    for (Map.Entry<String, String> field : fields.entrySet()) {
      json.append(json.isEmpty() ? "{\"" : "\",\"");
      JsonStringEncoder.getInstance().quoteAsString(field.getKey(), json);
      json.append("\":\"");
      JsonStringEncoder.getInstance().quoteAsString(field.getValue(), json);
    }
    return json.append("\"}").toString();
  }
}
