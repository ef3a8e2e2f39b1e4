package io.logloom.cli.reading;

import io.logloom.cli.MasterOptions;
import io.logloom.cli.StandardOutput;
import io.logloom.client.JsonObject;
import io.logloom.client.Query;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom search}. */
@Command(name = "search", description = "Prints the events that match a query, newest first.")
public final class SearchCommand implements Callable<Integer> {
  private static final int DEFAULT_LIMIT = 100;

  @Mixin final MasterOptions master = new MasterOptions();
  @Mixin final ReadOptions read = new ReadOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "QUERY",
      description = "In Lucene's syntax, such as: IOException level:ERROR NOT host:node7")
  List<String> words = List.of();

  @Option(
      names = "--in",
      paramLabel = "TARGET",
      description = "Only in this namespace, application, program or YARN id.")
  @Nullable String target;

  @Option(names = "--count", description = "Prints only how many events match.")
  boolean count;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Stops after N events (" + DEFAULT_LIMIT + "); 0 is no limit.")
  @Nullable Integer limit;

  @Option(
      names = "--after",
      paramLabel = "ID",
      description = "Goes on after the event with this id.")
  @Nullable String after;

  @Override
  public Integer call() throws IOException {
    String text = String.join(" ", words);
    Query query = read.query().add("q", text).add("target", target).add("after", after);
    long found =
        count
            ? printCount(query)
            : read.print(
                master.client(),
                "/v3/search",
                query.add("limit", limit == null ? DEFAULT_LIMIT : limit));
    if (found == 0) {
      String example = text.matches("[\\p{L}\\p{N}_.-]+") ? text : "word";
      System.err.println(
          "logloom: nothing matches. Terms match whole words; '*"
              + example
              + "*' also looks inside them");
    } else if (!count && limit == null && found == DEFAULT_LIMIT) {
      System.err.println(
          "logloom: these are the newest " + DEFAULT_LIMIT + "; --limit 0 gives all");
    }
    return 0;
  }

  private long printCount(Query query) {
    JsonObject answer = master.client().get("/v3/search/count", query);
    answer.texts("notices").forEach(notice -> System.err.println("logloom: " + notice));
    new StandardOutput().println(answer.text("count"));
    return answer.number("count");
  }
}
