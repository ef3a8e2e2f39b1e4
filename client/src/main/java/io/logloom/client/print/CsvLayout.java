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
      appendCell(members.apply(column));
      row.append(',');
    }
    appendCell(fields.isEmpty() ? null : asJson(fields));
    return row.append("\r\n").toString();
  }

  /** Always quoted, since some spreadsheets also split at semicolons. */
  private void appendCell(@Nullable String text) {
    if (text != null && !text.isEmpty()) {
      // Most cells begin with a letter or a digit, and need no matcher.
      boolean isFormula =
          !Character.isLetterOrDigit(text.charAt(0)) && FORMULA.matcher(text).lookingAt();
      row.append(isFormula ? "\"'" : "\"")
          .append(Terminal.printable(text).replace("\"", "\"\""))
          .append('"');
    }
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
