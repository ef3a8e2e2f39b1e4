package io.logloom.benchmarks.appender;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * From a logging call until a reader of the master's follow route has the event, in a sandbox that
 * saves the events meanwhile.
 */
public final class FollowSuite implements Suite {
  private static final int PER_SECOND = 50_000;

  /** Longer than the three seconds after which a follower looks at the topic again. */
  private static final int SECONDS = 4;

  private static final String ROUTE = "/v3/logs?target=default/follow&follow=true&tail=0";

  private static final Pattern TIMESTAMP = Pattern.compile("\"timestamp\":\"([^\"]+)");

  @Override
  public void run(SuiteContext context) throws Exception {
    int events = PER_SECOND * SECONDS;
    Path corpus = LoggingJvm.share(context.corpus().first(events), context.newDirectory("corpus"));
    try (RunningSandbox sandbox = RunningSandbox.start(context.newDirectory("sandbox"));
        LoggingJvm jvm =
            new LoggingJvm(
                context,
                MeasuredAppender.LOGBACK,
                corpus,
                Map.of("logloom.url", sandbox.url(), "logloom.application", "follow"));
        BufferedReader follower =
            new BufferedReader(
                new InputStreamReader(
                    URI.create(sandbox.url() + ROUTE).toURL().openStream(), UTF_8))) {
      assertThat(follower.readLine()).as("the first heartbeat").isEmpty();
      jvm.prepare(new Workload(Optional.empty(), events, events, 1, PER_SECOND));
      // Else the corpus is copied at each young collection, and the follower pauses meanwhile.
      System.gc();
      context
          .list("From a logging call to a following reader")
          .row(
              "%,d events a second".formatted(PER_SECOND),
              () -> {
                FutureTask<long[]> reading = new FutureTask<>(() -> delays(follower, events));
                new Thread(reading, "follower").start();
                Duration cpu =
                    Timing.cpu(
                        sandbox.processes(),
                        () -> {
                          jvm.log();
                          reading.get();
                        });
                long[] millis = reading.get();
                Arrays.sort(millis);
                return List.of(
                    Measurement.cost("median, ms", millis[events / 2]),
                    Measurement.cost("p99, ms", millis[events / 100 * 99]),
                    Measurement.cost("longest, ms", millis[events - 1]),
                    Measurement.cost(
                        "the sandbox's CPU, % of a core", cpu.toMillis() / 10.0 / SECONDS));
              })
          .print();
    }
  }

  private static long[] delays(BufferedReader follower, int events) throws IOException {
    Instant deadline = Instant.now().plus(Product.PATIENCE);
    long[] millis = new long[events];
    String timestamp = "";
    long logged = 0;
    for (int read = 0; read < events; ) {
      String line = follower.readLine();
      if (line.isEmpty()) {
        assertThat(Instant.now()).as("the time after %d events", read).isBefore(deadline);
      } else {
        // Not parsed as JSON: the reader shares the machine with what it measures.
        Matcher found = TIMESTAMP.matcher(line);
        assertThat(found.find()).as("an event: %s", line).isTrue();
        if (!found.group(1).equals(timestamp)) {
          timestamp = found.group(1);
          logged = Instant.parse(timestamp).toEpochMilli();
        }
        millis[read++] = System.currentTimeMillis() - logged;
      }
    }
    return millis;
  }
}
