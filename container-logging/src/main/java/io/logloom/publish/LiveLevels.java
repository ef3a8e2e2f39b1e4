package io.logloom.publish;

import io.logloom.record.Attributes;
import io.logloom.record.Source;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Asks the master for the levels that are set for this JVM. For one thread. */
final class LiveLevels implements Runnable {
  static final Duration PERIOD = Duration.ofSeconds(5);

  /** Without a master nobody can reset a level, so overrides are dropped after this time. */
  private static final Duration OVERRIDES_KEPT = Duration.ofMinutes(1);

  private final PublisherSettings settings;
  private final Supplier<Source> source;
  private final Consumer<Map<String, String>> apply;
  private final RecurringFailure outage;
  private Map<String, String> levels = Collections.emptyMap();

  /** {@code apply} gets all levels at every poll, since the program may have been reconfigured. */
  LiveLevels(
      PublisherSettings settings,
      Supplier<Source> source,
      Consumer<Map<String, String>> apply,
      Consumer<String> report) {
    this.settings = settings;
    this.source = source;
    this.apply = apply;
    this.outage = new RecurringFailure(report);
  }

  @Override
  public void run() {
    try {
      Source own = source.get();
      levels = new MasterRequests(settings).getAsWriter(own.stream(), question(own));
      outage.end("following log levels again");
    } catch (IOException e) {
      if (e instanceof Transport.DeniedException
          && settings.usesCollectors()
          && settings.masters().stream().anyMatch(SenderToken::isPrivate)) {
        levels = Collections.emptyMap(); // The sender gets the same refusal, and reports it.
      } else {
        outage.begin("log levels cannot be changed for now: " + e.getMessage());
      }
      if (outage.hasLasted(OVERRIDES_KEPT)) {
        levels = Collections.emptyMap();
      }
    }
    apply.accept(levels);
  }

  private static String question(Source source) throws IOException {
    String application = source.context().get(Attributes.YARN_APPLICATION);
    return "/v3/levels/current?quota=true&stream="
        + URLEncoder.encode(source.stream().toString(), "UTF-8")
        + (application == null ? "" : "&application=" + application);
  }
}
