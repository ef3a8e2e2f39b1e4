package io.logloom.cli.store;

import static io.logloom.cli.common.StandardOutput.println;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.cli.common.Table;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.StoreApi.StreamUsage;
import io.logloom.client.api.StoreApi.Usage;
import io.logloom.client.api.StoreApi.UsageShare;
import io.logloom.client.api.StoreApi.UsageShares;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "usage",
    description = "Shows what each stream has stored, or who has logged it, the largest first.")
public final class UsageCommand extends MasterCommand implements Runnable {
  enum By {
    USER,
    JOB,
    LOGGER
  }

  /** What only counts together with {@code --by}. */
  static final class Ranking {
    @Option(
        names = "--by",
        required = true,
        paramLabel = "user|job|logger",
        description = "Adds up the events' text by these, in place of the streams' files.")
    By by = By.USER;

    @Option(
        names = "--since",
        paramLabel = "TIME",
        description = "An age such as 1d, 02:30 or an ISO time. The default is all.")
    @Nullable String since;

    @Option(
        names = "--limit",
        paramLabel = "N",
        description = "Lists this many. The default is 50.")
    @Nullable Integer limit;
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "SCOPE",
      description = "namespace[/application[/program]]. With --by, also a job.")
  @Nullable String scope;

  @ArgGroup(exclusive = false)
  @Nullable Ranking ranking;

  @Mixin final FormatOption format = new FormatOption();

  @Override
  public void run() {
    if (ranking == null) {
      printStreams();
    } else {
      printShares(ranking);
    }
  }

  private void printShares(Ranking asked) {
    JsonObject answer =
        master
            .client()
            .get(
                "/v3/usage/" + asked.by.name().toLowerCase(Locale.ROOT),
                new Query()
                    .add(ReadParameter.TARGET, scope)
                    .add(ReadParameter.SINCE, asked.since)
                    .add(ReadParameter.LIMIT, asked.limit));

    Notices.print(answer);
    UsageShares usage = answer.as(UsageShares.class);
    if (format.isJson()) {
      answer.objects("shares").forEach(share -> println(share.toString()));
    } else {
      tableOf(usage, asked.by).print();
    }
    if (usage.more() > 0) {
      Notices.note(Quantities.count(usage.more()) + " more are not listed; raise --limit");
    }
  }

  private static Table tableOf(UsageShares usage, By by) {
    Table table =
        by == By.JOB
            ? new Table("JOB", "EVENTS", "ERRORS", "TEXT", "USER", "NAME")
            : new Table(by.name(), "EVENTS", "ERRORS", "TEXT");
    for (UsageShare share : usage.shares()) {
      String name =
          switch (by) {
            case USER -> share.user();
            case JOB -> share.job();
            case LOGGER -> share.logger();
          };
      List<@Nullable String> row =
          cells("".equals(name) ? "(none)" : name, share.events(), share.errors(), share.bytes());
      if (by == By.JOB) {
        Collections.addAll(row, share.user(), share.name());
      }
      table.add(row.toArray());
    }
    table.add(cells("total", usage.total(), usage.totalErrors(), usage.totalBytes()).toArray());
    return table;
  }

  private static List<@Nullable String> cells(
      @Nullable String name, long events, long errors, long bytes) {
    return new ArrayList<>(
        Arrays.asList(
            name, Quantities.count(events), Quantities.count(errors), Quantities.size(bytes)));
  }

  private void printStreams() {
    JsonObject usage = master.client().get("/v3/usage", new Query().add("scope", scope));

    Notices.print(usage);
    if (format.isJson()) {
      usage.objects("streams").forEach(stream -> println(stream.toString()));
      return;
    }
    List<StreamUsage> streams = usage.as(Usage.class).streams();
    Table table = new Table("STREAM", "EVENTS", "SIZE", "FIRST RECEIVED", "KEPT (DAYS)");
    for (StreamUsage stream : streams) {
      table.add(
          stream.stream(),
          Quantities.count(stream.events()),
          Quantities.size(stream.bytes()),
          stream.firstReceived(),
          stream.days());
    }
    table.add(
        "total",
        Quantities.count(streams.stream().mapToLong(StreamUsage::events).sum()),
        Quantities.size(streams.stream().mapToLong(StreamUsage::bytes).sum()));
    table.print();
  }
}
