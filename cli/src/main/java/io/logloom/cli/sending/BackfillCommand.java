package io.logloom.cli.sending;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.Backfill;
import io.logloom.time.Deadline;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "backfill",
    description = "Harvests the aggregated logs of older jobs, and waits until they are read.")
public final class BackfillCommand extends MasterCommand implements Callable<Integer> {
  private static final String PATH = "/v3/backfill";
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration REPORT_INTERVAL = Duration.ofSeconds(10);

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Only jobs that ended after this: an age such as 3d, or an ISO time. The default is all"
              + " that have not expired.")
  @Nullable String since;

  @Option(names = "--user", paramLabel = "USER", description = "Only this user's jobs.")
  @Nullable String user;

  @Option(names = "--no-wait", description = "Returns once the request is stored.")
  boolean noWait;

  @Override
  public Integer call() throws InterruptedException {
    MasterClient client = master.client();
    Backfill own =
        client.post(PATH, new Query().add("since", since).add("user", user), Backfill.class);
    System.err.println("The backfill has begun, and goes on without this command.");
    if (noWait) {
      return 0;
    }
    Backfill latest = own;
    Deadline report = Deadline.after(REPORT_INTERVAL);
    while (!latest.state().equals("DONE")) {
      Thread.sleep(POLL.toMillis());
      latest = client.get(PATH, new Query(), Backfill.class);
      if (!latest.requested().equals(own.requested())) {
        throw LogloomException.failed(
            "Another backfill has begun. This one's jobs are still read; see 'logloom status'");
      }
      if (report.hasPassed() && latest.awaited() > 0) {
        System.err.printf(
            "%d of %d jobs are still to be read.%n", latest.awaited(), latest.found());
        report = Deadline.after(REPORT_INTERVAL);
      }
    }
    System.err.printf(
        "Backfilled %d of %d jobs.%n", latest.found() - latest.failed(), latest.found());
    latest.notices().forEach(Notices::missing);
    return 0;
  }
}
