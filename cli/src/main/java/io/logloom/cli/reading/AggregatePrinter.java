package io.logloom.cli.reading;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomClient;
import io.logloom.client.Query;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.Bucket;
import io.logloom.client.api.SearchApi.Buckets;
import io.logloom.client.api.SearchApi.EventCount;
import io.logloom.client.api.SearchApi.FieldValues;
import io.logloom.client.api.SearchApi.Leak;
import io.logloom.client.api.SearchApi.LeakList;
import io.logloom.client.api.SearchApi.MessagePattern;
import io.logloom.client.api.SearchApi.PatternList;
import io.logloom.client.api.SearchApi.TopFields;
import io.logloom.client.api.SearchApi.TopValue;
import io.logloom.client.print.EventFormat;
import java.util.Map;

/** Prints the aggregates of a search, such as counts. Its methods return the number of events. */
final class AggregatePrinter {
  private static final int BUCKETS = 20;
  private static final int BAR_WIDTH = 40;

  private final LogloomClient client;
  private final EventFormat format;

  AggregatePrinter(LogloomClient client, EventFormat format) {
    if (format == EventFormat.CSV) {
      throw badInput("CSV is for lists of events; use --format json");
    }
    this.client = client;
    this.format = format;
  }

  long count(Query query) {
    long count = get("count", query).as(EventCount.class).count();
    println(Long.toString(count));
    return count;
  }

  long histogram(Query query) {
    JsonObject answer = get("histogram", query.add(ReadParameter.BUCKETS, BUCKETS));
    Buckets histogram = answer.as(Buckets.class);
    long most = histogram.buckets().stream().mapToLong(Bucket::count).max().orElse(1);
    Table table = new Table("FROM", "EVENTS", "WARN", "ERROR", "");
    for (Bucket bucket : histogram.buckets()) {
      Map<String, Long> levels = bucket.levels();
      table.add(
          bucket.time(),
          bucket.count(),
          levels.getOrDefault("WARN", 0L),
          levels.getOrDefault("ERROR", 0L) + levels.getOrDefault("FATAL", 0L),
          "#".repeat((int) Math.ceil((double) BAR_WIDTH * bucket.count() / most)));
    }
    return print(answer, histogram.total(), table);
  }

  long top(Query query) {
    JsonObject answer = get("top", query);
    TopFields top = answer.as(TopFields.class);
    for (FieldValues field : top.fields()) {
      if (field.approximate()) {
        Notices.missing(
            field.name() + " has too many or too long values; its counts may be too low");
      }
    }
    Table table = new Table("FIELD", "EVENTS", "SHARE", "ERRORS", "VALUE");
    for (FieldValues field : top.fields()) {
      if (field.events() == 0 && top.total() > 0 && format == EventFormat.TEXT) {
        Notices.note("no matching event has a field " + field.name());
      }
      for (TopValue value : field.values()) {
        String share = "%.0f%%".formatted(100.0 * value.count() / top.total());
        table.add(field.name(), value.count(), share, value.errors(), value.value());
      }
    }
    return print(answer, top.total(), table);
  }

  long patterns(Query query) {
    JsonObject answer = get("patterns", query);
    PatternList list = answer.as(PatternList.class);
    Table table = new Table("EVENTS", "LEVEL", "FIRST", "", "PATTERN");
    for (MessagePattern pattern : list.patterns()) {
      String isNew = pattern.isNew() ? "new" : "";
      table.add(pattern.count(), pattern.level(), pattern.first(), isNew, pattern.pattern());
    }
    return print(answer, list.total(), table);
  }

  void leaks(Query query) {
    JsonObject answer = get("leaks", query);
    Table table = new Table("EVENTS", "KIND", "STREAM", "LOGGER", "LAST", "EXAMPLE");
    for (Leak leak : answer.as(LeakList.class).leaks()) {
      table.add(
          leak.events(), leak.kind(), leak.stream(), leak.logger(), leak.last(), leak.example());
    }
    println(format == EventFormat.JSON ? answer.toString() : table.toString());
  }

  private JsonObject get(String summary, Query query) {
    JsonObject answer = client.master().get("/v3/search/" + summary, query);
    Notices.print(answer);
    return answer;
  }

  private long print(JsonObject answer, long total, Table table) {
    if (format == EventFormat.JSON) {
      println(answer.toString());
    } else if (total > 0) {
      table.print();
    }
    return total;
  }
}
