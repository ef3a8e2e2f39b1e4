package io.logloom.cli.reading;

import static java.util.stream.Collectors.joining;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.LogloomClient;
import io.logloom.client.Query;
import io.logloom.client.ReadRequest;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.QueryExplanation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    preprocessor = SearchCommand.DashedWords.class,
    description = "Prints the events that match a query, newest first, or sums them up.")
public final class SearchCommand extends MasterCommand implements Callable<Integer> {
  @Mixin final ReadOptions read = new ReadOptions();

  @Parameters(
      arity = "0..*",
      paramLabel = "QUERY",
      description = "In Lucene's syntax, such as: IOException level:ERROR NOT host:node7")
  List<String> words = List.of();

  @Option(
      names = "--in",
      paramLabel = "TARGET",
      description = "Only in this namespace, application, program or YARN id.")
  @Nullable String target;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stops after N events (100; 0 is no limit), values or patterns.")
  @Nullable Integer limit;

  @Option(
      names = "--after",
      paramLabel = "ID",
      description = "Goes on after the event with this id.")
  @Nullable String after;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description =
          "Gives what it has after this long (60, or none with --limit 0); 0 is no limit.")
  @Nullable Integer timeout;

  @Option(
      names = "--baseline",
      paramLabel = "LENGTH",
      description = "How long before --since a pattern must be absent to be new (1d).")
  @Nullable String baseline;

  @ArgGroup Mode mode = new Mode();

  /** What to print in place of the plain list. */
  static final class Mode {
    @Option(names = "--count", description = "Prints how many events match.")
    boolean count;

    @Option(names = "--histogram", description = "Prints counts over time.")
    boolean histogram;

    @Option(
        names = "--top",
        paramLabel = "FIELD",
        split = ",",
        description = "Prints the commonest values of these fields.")
    List<String> top = new ArrayList<>();

    @Option(names = "--patterns", description = "Groups the messages into patterns.")
    boolean patterns;

    @Option(names = "--new", description = "Prints the patterns that are new since --since.")
    boolean onlyNew;

    @Option(
        names = {"-C", "--context"},
        paramLabel = "N",
        description = "Prints N events of the same source around each hit.")
    @Nullable Integer context;

    @Option(
        names = {"-f", "--follow"},
        description = "Prints matching events as they arrive.")
    boolean follow;
  }

  /** Keeps {@code -host:a} and {@code -Xmx4g}, which no option can be, from being taken for one. */
  static final class DashedWords implements IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> args, CommandSpec command, ArgSpec unused, Map<String, Object> info) {
      args.replaceAll(arg -> arg.matches("-(\\w[\\w.]+[:=<> ]|[X(\"]).*") ? " " + arg : arg);
      return false;
    }
  }

  @Override
  public Integer call() throws IOException {
    String text = words.stream().map(String::stripLeading).collect(joining(" "));
    ReadRequest request =
        read.request()
            .matching(text)
            .in(target)
            .after(after)
            .timeoutSeconds(timeout)
            .limit(limit)
            .withHints();
    if (!print(master.logloom(), request)) {
      Query query = new Query().add(ReadParameter.QUERY, text);
      QueryExplanation explanation =
          master.client().get("/v3/search/explain", query, QueryExplanation.class);
      Notices.note("nothing matches: " + explanation.reading());
      if (explanation.suggestion() != null) {
        Notices.note("'" + explanation.suggestion() + "' also looks inside words");
      }
    }
    return 0;
  }

  /** Returns whether any event matches. */
  private boolean print(LogloomClient client, ReadRequest request) throws IOException {
    Query query = request.toQuery();
    if (mode.count) {
      return new AggregatePrinter(client, read.format).count(query) > 0;
    } else if (mode.histogram) {
      return new AggregatePrinter(client, read.format).histogram(query) > 0;
    } else if (!mode.top.isEmpty()) {
      query.addAll(ReadParameter.FIELD, mode.top);
      return new AggregatePrinter(client, read.format).top(query) > 0;
    } else if (mode.patterns || mode.onlyNew) {
      query.add(ReadParameter.NEW, mode.onlyNew).add(ReadParameter.BASELINE, baseline);
      return new AggregatePrinter(client, read.format).patterns(query) > 0;
    } else if (mode.context != null) {
      return new ContextPrinter(client, read.format, mode.context).print(request) > 0;
    }
    return mode.follow
        ? read.print(client.search(request.follow(true)))
        : read.print(client.master(), "/v3/search", request);
  }
}
