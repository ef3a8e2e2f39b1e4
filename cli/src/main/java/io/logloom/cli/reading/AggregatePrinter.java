package io.logloom.cli.reading;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomClient;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.client.print.EventFormat;
import io.logloom.client.print.Terminal;
import java.util.List;
import java.util.function.Function;

/** Prints what a search's events add up to. A number that it returns is how many there were. */
final class AggregatePrinter {
  private static final int BUCKETS = 20;
  private static final int BAR_WIDTH = 40;

  private final LogloomClient client;
  private final EventFormat format;
  private final StandardOutput out = new StandardOutput();

  AggregatePrinter(LogloomClient client, EventFormat format) {
    if (format == EventFormat.CSV) {
      throw new LogloomException(
          LogloomException.BAD_INPUT, "CSV is for lists of events; use --format json");
    }
    this.client = client;
    this.format = format;
  }

  long count(Query query) {
    long count = get("count", query).number("count");
    out.println(Long.toString(count));
    return count;
  }

  long histogram(Query query) {
    return print(
        get("histogram", query.add("buckets", BUCKETS)),
        answer -> {
          List<JsonObject> buckets = answer.objects("buckets");
          long most = buckets.stream().mapToLong(bucket -> bucket.number("count")).max().orElse(1);
          Table table = new Table("FROM", "EVENTS", "WARN", "ERROR", "");
          for (JsonObject bucket : buckets) {
            table.add(
                bucket.text("time"),
                bucket.text("count"),
                Long.toString(atLevel(bucket, "WARN")),
                Long.toString(atLevel(bucket, "ERROR") + atLevel(bucket, "FATAL")),
                "#".repeat((int) Math.ceil((double) BAR_WIDTH * bucket.number("count") / most)));
          }
          return table;
        });
  }

  long top(Query query) {
    JsonObject top = get("top", query);
    for (JsonObject field : top.objects("fields")) {
      if (Boolean.parseBoolean(field.text("approximate"))) {
        Notices.missing(
            field.text("name") + " has too many or too long values; its counts may be too low");
      }
    }
    return print(
        top,
        answer -> {
          Table table = new Table("FIELD", "EVENTS", "SHARE", "ERRORS", "VALUE");
          for (JsonObject field : answer.objects("fields")) {
            if (field.number("events") == 0) {
              Notices.note("no matching event has a field " + field.text("name"));
            }
            for (JsonObject value : field.objects("values")) {
              String share =
                  "%.0f%%".formatted(100.0 * value.number("count") / answer.number("total"));
              table.add(
                  field.text("name"),
                  value.text("count"),
                  share,
                  value.text("errors"),
                  oneLine(value.text("value")));
            }
          }
          return table;
        });
  }

  long patterns(Query query) {
    return print(
        get("patterns", query),
        answer -> {
          Table table = new Table("EVENTS", "LEVEL", "FIRST", "", "PATTERN");
          for (JsonObject pattern : answer.objects("patterns")) {
            String isNew = Boolean.parseBoolean(pattern.text("new")) ? "new" : "";
            table.add(
                pattern.text("count"),
                pattern.text("level"),
                pattern.text("first"),
                isNew,
                oneLine(pattern.text("pattern")));
          }
          return table;
        });
  }

  void leaks(Query query) {
    JsonObject answer = get("leaks", query);
    Table table = new Table("EVENTS", "KIND", "STREAM", "LOGGER", "LAST", "EXAMPLE");
    for (JsonObject leak : answer.objects("leaks")) {
      table.add(
          leak.text("events"),
          oneLine(leak.text("kind")),
          leak.text("stream"),
          oneLine(leak.text("logger")),
          leak.text("last"),
          leak.text("example"));
    }
    out.println(format == EventFormat.JSON ? answer.toString() : table.toString());
  }

  private JsonObject get(String summary, Query query) {
    JsonObject answer = client.master().get("/v3/search/" + summary, query);
    Notices.print(answer);
    return answer;
  }

  private long print(JsonObject answer, Function<JsonObject, Table> layout) {
    if (format == EventFormat.JSON) {
      out.println(answer.toString());
    } else if (answer.number("total") > 0) {
      out.println(layout.apply(answer).toString());
    }
    return answer.number("total");
  }

  private static long atLevel(JsonObject bucket, String level) {
    return bucket
        .object("levels")
        .flatMap(levels -> levels.optionalText(level))
        .map(Long::parseLong)
        .orElse(0L);
  }

  static String oneLine(String text) {
    return Terminal.printable(text).replace("\n", "\\n");
  }
}
