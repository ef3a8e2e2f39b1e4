package io.logloom.benchmarks.reading;

import static io.logloom.benchmarks.reading.Requests.search;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusEvent;
import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.InputShape;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.Suite;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.benchmarks.Timing;
import io.logloom.core.Json;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Level;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches, counts and downloads of sealed events over HTTP, beside ripgrep and DuckDB. */
public final class SearchSuite implements Suite {
  private static final Pattern ID = Pattern.compile("blk_-?(\\d{15,})");
  private static final int IDS = 15;
  private static final int WARM_UP_REQUESTS = 1_000;
  private static final int SHAPED_EVENTS = 300_000;

  @Override
  public void run(SuiteContext context) throws Exception {
    Path directory = context.newDirectory("sandbox");
    List<Path> logs = context.corpus().writeLogs(context.newDirectory("logs"));
    try (RunningSandbox sandbox = RunningSandbox.start(directory);
        Kafka kafka = Kafka.of(sandbox);
        DuckDb duckDb = new DuckDb(directory.resolve("logs"))) {
      CorpusPublisher load =
          new CorpusPublisher(kafka, context.corpus(), CorpusPublisher.EVENTS_A_RECORD);
      int stored = 0;
      for (int copies : context.large() ? List.of(1, 10) : List.of(1)) {
        load.publish(copies - stored);
        stored = copies;
        sandbox.logloom().succeed("flush");
        Stored all = new Stored(context, new Requests(sandbox), copies);
        all.rareWords(logs);
        all.scans(duckDb);
        all.screens();
        if (copies == 1) {
          all.downloads();
        }
      }
      if (context.large()) {
        shapes(context, sandbox, kafka);
      }
    }
  }

  private static void shapes(SuiteContext context, RunningSandbox sandbox, Kafka kafka)
      throws Exception {
    Corpus some = context.corpus().first(SHAPED_EVENTS);
    Requests requests = new Requests(sandbox);
    ResultTable table =
        context.list("Searches of %,d events of each shape".formatted(some.size())).times(3);
    for (InputShape shape :
        List.of(InputShape.STACK_TRACES, InputShape.MANY_FIELDS, InputShape.NON_LATIN)) {
      Corpus shaped = some.as(shape);
      new CorpusPublisher(kafka, shaped.of(shape.name()), CorpusPublisher.EVENTS_A_RECORD)
          .publish(1);
      List<CorpusEvent> hits =
          IntStream.range(0, some.size())
              .filter(i -> some.lines().get(i).message().endsWith(Corpus.RARE_WORD))
              .mapToObj(shaped.lines()::get)
              .toList();
      String message = hits.get(0).message();
      String word = message.substring(message.lastIndexOf(' ') + 1);
      String within = "program:" + shape.name() + " ";
      table.row(shape + ": a rare word", requests.lines(search("", within + word), hits.size()));

      table.row(
          shape + ": a substring",
          requests.number(search("/count", within + "*" + word + "*"), "count", hits.size()));
    }
    sandbox.logloom().succeed("flush");
    table.print();
  }

  /** The measurements of a store that has the corpus so many times. */
  private record Stored(SuiteContext context, Requests requests, int copies) {
    void rareWords(List<Path> logs) throws Exception {
      List<Path> files = Collections.nCopies(copies, logs).stream().flatMap(List::stream).toList();
      List<String> ids =
          IntStream.range(0, IDS)
              .mapToObj(
                  i ->
                      context.corpus().lines().stream()
                          .skip((long) i * context.corpus().size() / IDS)
                          .map(line -> ID.matcher(line.message()))
                          .filter(Matcher::find)
                          .findFirst()
                          .orElseThrow()
                          .group(1))
              .toList();
      rare("One of " + IDS + " block ids", ids, files);
      rare("A word that is in one event of 200,000", List.of(Corpus.RARE_WORD), files);
    }

    private void rare(String title, List<String> words, List<Path> files) throws Exception {
      Map<String, Long> hits =
          Maps.toMap(words, word -> count(line -> line.message().contains(word)));
      Iterator<String> ours = Iterators.cycle(words);
      Iterator<String> theirs = Iterators.cycle(words);
      ResultTable.Trial logloom =
          () -> {
            String word = ours.next();
            return requests.lines(search("", word) + "&limit=0", hits.get(word)).run();
          };
      // A server that has been up for a while has compiled its code.
      for (int i = 0; i < WARM_UP_REQUESTS / copies / copies; i++) {
        logloom.run();
      }
      ResultTable table = context.compare(titled(title)).times(5).row("Logloom", logloom);
      if (Timing.isInstalled("rg")) {
        table.row(
            "ripgrep",
            () -> {
              String word = theirs.next();
              Timing.Finished rg =
                  Timing.command(
                      Product.packaged(),
                      Stream.concat(
                              Stream.of("rg", "--no-config", "--mmap", "-F", word), files.stream())
                          .toArray());
              assertThat(rg.out().lines().count()).isEqualTo(hits.get(word));
              return List.of(Requests.time(rg.wall()));
            });
      } else {
        table.skip("ripgrep", "rg is not installed");
      }
      table.print();
    }

    void scans(DuckDb duckDb) throws Exception {
      String word = Corpus.RARE_WORD;
      Pattern failure = Pattern.compile("(?i)fail(ed|ure)");
      long rare = count(line -> line.message().contains(word));
      long failures = count(line -> failure.matcher(line.message()).find());
      long errors = count(line -> line.level() == Level.ERROR);
      versus(
          "Counting `message:*" + word + "*`",
          1,
          requests.number(search("/count", "message:*" + word + "*"), "count", rare),
          duckDb.sum("select count(*) from logs where contains(message, '" + word + "')", rare));
      versus(
          "Counting `message:/fail(ed\\|ure)/`",
          1,
          requests.number(search("/count", "message:/fail(ed|ure)/"), "count", failures),
          duckDb.sum(
              "select count(*) from logs where regexp_matches(message, '" + failure + "')",
              failures));
      versus(
          "Counting `level:ERROR`",
          5,
          requests.number(search("/count", "level:ERROR"), "count", errors),
          duckDb.sum("select count(*) from logs where level = 'ERROR'", errors));
      long interval =
          Json.MAPPER.readTree(requests.get(search("/histogram", ""))).path("interval").asLong();
      versus(
          "Counts by level and time",
          5,
          requests.number(search("/histogram", ""), "total", events()),
          duckDb.sum(
              "select count(*), level, epoch_ms(timestamp) // "
                  + interval
                  + " from logs group by 2, 3",
              events()));
    }

    void screens() throws Exception {
      String metric =
          "/v3/metrics/query?metric=system.app.log.info&tag=namespace:benchmark&aggregate=true";
      long infos = count(line -> line.level() == Level.INFO);
      context
          .list(titled("Other requests"))
          .times(copies == 1 ? 3 : 1)
          .row("The newest 100 events", requests.lines(search("", ""), 100))
          .row(
              "Counting `*" + Corpus.RARE_WORD + "*` in every kind of text",
              requests.number(
                  search("/count", "*" + Corpus.RARE_WORD + "*"),
                  "count",
                  count(line -> line.message().contains(Corpus.RARE_WORD))))
          .row(
              "The top values of all fields",
              requests.number(search("/top", ""), "total", events()))
          .row(
              "The patterns of all messages",
              requests.number(search("/patterns", ""), "total", events()))
          .row(
              "A metric",
              Requests.timed(
                  () ->
                      assertThat(
                              Json.MAPPER
                                  .readTree(requests.post(metric))
                                  .findValue("value")
                                  .asLong())
                          .isEqualTo(infos)))
          .print();
    }

    void downloads() throws Exception {
      String program = context.corpus().lines().get(0).program();
      long events = count(line -> line.program().equals(program));
      String ours = "/v3/logs?target=benchmark/corpus/" + program + "&format=";
      String cdap =
          "/v3/namespaces/benchmark/apps/corpus/services/"
              + program
              + "/logs?start=0&stop=9999999999&format=";
      context
          .list("Downloading a program's %,d events".formatted(events))
          .row("As JSON lines", requests.download(ours + "json", '\n', 1, events))
          .row("As text", requests.download(ours + "text", '\n', 1, events))
          .row("As CSV", requests.download(ours + "csv", '\n', 1, events))
          .row("From CDAP's route, as text", requests.download(cdap + "text", '\n', 1, events))
          .row("From CDAP's route, as JSON", requests.download(cdap + "json", '}', 3, events))
          .print();
    }

    /** Work that is {@code quicker} is repeated that many times as often. */
    private void versus(
        String title, int quicker, ResultTable.Trial logloom, ResultTable.Trial duckDb)
        throws Exception {
      context
          .compare(titled(title))
          .times(copies == 1 ? 3 * quicker : 1)
          .row("Logloom", logloom)
          .row("DuckDB", duckDb)
          .print();
    }

    private String titled(String title) {
      return "%s, in %,d events".formatted(title, events());
    }

    private long events() {
      return (long) copies * context.corpus().size();
    }

    private long count(Predicate<CorpusEvent> wanted) {
      return copies * context.corpus().lines().stream().filter(wanted).count();
    }
  }
}
