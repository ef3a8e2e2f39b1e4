package io.logloom.benchmarks.victoria;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.core.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies of a corpus, one after the other, as the events of many jobs. A long number differs from
 * copy to copy, so an id stays as rare as it is in the corpus.
 *
 * @param end the time of the last event, in epoch milliseconds
 */
record ShortJobs(Corpus corpus, int copies, long end) {
  static final int JOBS = 2_000;
  static final String NAMESPACE = "benchmark";

  private static final int EVENTS_A_REQUEST = 2_000;
  private static final int LONG_NUMBER = 5;
  private static final Pattern BLOCK = Pattern.compile("blk_\\d{15,}");

  long events() {
    return (long) copies * corpus.size();
  }

  int requests() {
    return (int) ((events() + EVENTS_A_REQUEST - 1) / EVENTS_A_REQUEST);
  }

  static String application(long job) {
    return "job-" + job;
  }

  /** JSON lines, which both servers take. */
  byte[] request(int number) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    long first = (long) number * EVENTS_A_REQUEST;
    try (JsonGenerator json = Json.MAPPER.createGenerator(body)) {
      json.setPrettyPrinter(new MinimalPrettyPrinter("\n"));
      for (long event = first; event < Math.min(first + EVENTS_A_REQUEST, events()); event++) {
        write(event, json);
      }
    }
    return body.toByteArray();
  }

  /** The first block id that is logged after this share of the events. */
  String blockAfter(double share) {
    for (long event = (long) (share * events()); ; event++) {
      Matcher block = BLOCK.matcher(messageOf(event));
      if (block.find()) {
        return block.group();
      }
    }
  }

  private void write(long event, JsonGenerator json) throws IOException {
    CorpusEvent line = lineOf(event);
    long last = lineOf(corpus.size() - 1).millis();
    long laterCopies = copies - 1 - event / corpus.size();
    long age = last - line.millis() + laterCopies * (last - lineOf(0).millis() + 1);
    long job = event * JOBS / events();
    json.writeStartObject();
    json.writeStringField("timestamp", Instant.ofEpochMilli(end - age).toString());
    json.writeStringField("level", line.level().name());
    json.writeStringField("application", application(job));
    json.writeStringField("program", "main");
    json.writeStringField("run", "application_1798675200000_" + (10_000 + job));
    json.writeStringField("host", line.host());
    json.writeStringField("thread", line.thread());
    json.writeStringField("logger", line.logger());
    json.writeStringField("message", messageOf(event));
    json.writeEndObject();
  }

  private CorpusEvent lineOf(long event) {
    return corpus.lines().get((int) (event % corpus.size()));
  }

  /** Adds the copy's number to the last two digits of each long number. */
  private String messageOf(long event) {
    char[] text = lineOf(event).message().toCharArray();
    int digits = 0;
    for (int at = 0; at <= text.length; at++) {
      if (at < text.length && text[at] >= '0' && text[at] <= '9') {
        digits++;
        continue;
      }
      if (digits >= LONG_NUMBER) {
        long last = (text[at - 2] - '0') * 10L + text[at - 1] - '0' + event / corpus.size();
        text[at - 2] = (char) ('0' + last / 10 % 10);
        text[at - 1] = (char) ('0' + last % 10);
      }
      digits = 0;
    }
    return new String(text);
  }
}
