package io.logloom.benchmarks.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Timing;
import io.logloom.core.Json;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;

/** Timed requests to a sandbox's master, from the request to the answer's last byte. */
record Requests(String url, ProcessHandle master, String user) {
  Requests(RunningSandbox sandbox) {
    this(sandbox, "benchmark");
  }

  Requests(RunningSandbox sandbox, String user) {
    this(sandbox.url(), sandbox.command().process(), user);
  }

  /** The answer has this many lines, none of them a notice. */
  ResultTable.Trial lines(String path, long expected) {
    return timed(
        () ->
            assertThat(get(path).lines().filter(line -> !line.isEmpty()).toList())
                .as(path)
                .hasSize((int) expected)
                .noneMatch(line -> line.startsWith("{\"notice\"")));
  }

  /** The answer is an object with this number as a member. */
  ResultTable.Trial number(String path, String member, long expected) {
    return timed(
        () ->
            assertThat(Json.MAPPER.readTree(get(path)).path(member).asLong())
                .as(path)
                .isEqualTo(expected));
  }

  /** A long answer, in which a character comes at least so many times for each event. */
  ResultTable.Trial download(String path, char mark, int marksAnEvent, long events) {
    return () ->
        List.of(
            Measurement.rate(
                events,
                Timing.cpu(
                    List.of(master),
                    () -> {
                      long found = 0;
                      byte[] buffer = new byte[1 << 16];
                      try (InputStream answer = open(path)) {
                        for (int read; (read = answer.read(buffer)) >= 0; ) {
                          for (int i = 0; i < read; i++) {
                            found += buffer[i] == mark ? 1 : 0;
                          }
                        }
                      }
                      assertThat(found).as(path).isGreaterThanOrEqualTo(marksAnEvent * events);
                    })));
  }

  String get(String path) throws IOException {
    try (InputStream answer = open(path)) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }

  String post(String path) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(url + path).toURL().openConnection();
    connection.setRequestMethod("POST");
    try (InputStream answer = connection.getInputStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    }
  }

  static ResultTable.Trial timed(Timing.Work work) {
    return () -> List.of(time(Timing.wall(work)));
  }

  static Measurement time(Duration time) {
    return Measurement.millis("time", time);
  }

  /** A search of everything that the benchmark has stored. */
  static String search(String route, String query) {
    return "/v3/search"
        + route
        + "?target=benchmark&since=all&q="
        + URLEncoder.encode(query, UTF_8);
  }

  private InputStream open(String path) throws IOException {
    URLConnection connection = URI.create(url + path).toURL().openConnection();
    connection.setRequestProperty("Logloom-User", user);
    return connection.getInputStream();
  }
}
