package io.logloom.it.api;

import static io.logloom.it.api.Rest.encode;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.Event;
import io.logloom.client.Events;
import io.logloom.client.LogloomClient;
import io.logloom.client.ReadRequest;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** CDAP's routes for reading logs, and the Java client's. */
final class LogsIT {
  private static final String APP = "/v3/namespaces/shop/apps/Till";
  private static final String BILLING = APP + "/services/Billing";
  private static final String BURST = APP + "/workers/Burst";
  private static final int BURST_SOURCES = 4;
  private static final int BURST_EACH = 30;

  /** A whole second, a minute ago. */
  private static final long RECENT = Instant.now().getEpochSecond() - 60;

  private static final long OLD = RECENT - 7_200;

  private static RunningSandbox sandbox;
  private static Rest rest;
  private static Kafka kafka;

  @BeforeAll
  static void start() throws Exception {
    sandbox =
        RunningSandbox.start(
            Product.newDirectory("logs-"),
            "--set",
            "log.process.pipeline.checkpoint.interval.ms=3600000");
    rest = new Rest(sandbox.url());
    kafka = Kafka.of(sandbox);
    send("shop/Till/Billing", 1, "r1", out -> event(out, 0, OLD, Level.INFO, "old").end());
    send("shop/Till/Billing", 2, "r2", LogsIT::recentEvents);
    send(
        "system/services/namenode",
        3,
        "",
        out -> event(out, 0, RECENT, Level.INFO, "daemon").end());
    send("lost/Till/Billing", 4, "", out -> event(out, 0, RECENT, Level.INFO, "lost").end());
    // One millisecond's events, of sources with either sign, partly in files and partly in Kafka.
    for (int source = 0; source < BURST_SOURCES; source++) {
      sendBurst(source);
      if (source == 1) {
        sandbox.logloom().succeed("flush");
      }
    }
  }

  private static void recentEvents(RecordEncoder out) {
    event(out, 0, RECENT, Level.DEBUG, "detail").field("MDC:kind", "life cycle").end();
    event(out, 1, RECENT + 1, Level.WARN, "warning").field(".origin", "plugin").end();
    event(out, 2, RECENT + 2, Level.ERROR, "<b>no</b> & né")
        .thread("main")
        .throwable("java.io.IOException: no paper\n\tat shop.Till.print(Till.java:7)")
        .field("order", "1187")
        .field(Attributes.CALLER_CLASS, "shop.Till")
        .field(Attributes.CALLER_METHOD, "print")
        .field(Attributes.CALLER_LINE, 7)
        .end();
  }

  private static void sendBurst(int source) throws Exception {
    send(
        "shop/Till/Burst",
        (source - 2) * 0x1234_5678_9abc_def1L + 9,
        "",
        out ->
            IntStream.range(0, BURST_EACH)
                .forEach(
                    i -> event(out, i, RECENT, Level.INFO, "" + (source * BURST_EACH + i)).end()));
  }

  private static RecordEncoder event(
      RecordEncoder out, long number, long second, Level level, String message) {
    return out.begin(number, second * 1_000_000_000, level, "shop.Till").message(message);
  }

  private static void send(String stream, long id, String run, Consumer<RecordEncoder> events)
      throws Exception {
    Source source = new Source(id, StreamId.parse(stream)).with(Attributes.RUN, run);
    RecordEncoder encoder = new RecordEncoder(source);
    events.accept(encoder);
    kafka.send(source.stream(), encoder.finish()).get();
  }

  @AfterAll
  static void stop() {
    kafka.close();
    sandbox.close();
  }

  @Test
  void logsReachAnHourBackAndStopIsExclusive() {
    assertThat(messages(BILLING + "/logs?")).hasSize(3).startsWith("detail", "warning");
    assertThat(messages(BILLING + "/logs?start=" + OLD + "&stop=" + (RECENT + 1)))
        .containsExactly("old", "detail");
    assertThat(messages(BILLING + "/logs?start=0&stop=" + Long.MAX_VALUE)).hasSize(4);
  }

  @Test
  void aRunsLogsAreAllItsOwnAndNoOthers() {
    assertThat(messages(BILLING + "/runs/r1/logs?")).containsExactly("old");
    assertThat(messages(BILLING + "/runs/r1/logs?start=0&stop=" + Long.MAX_VALUE))
        .containsExactly("old");
    assertThat(messages(BILLING + "/runs/r2/logs/prev?")).hasSize(3);
    assertThat(messages(BILLING + "/runs/r1/logs/next?")).containsExactly("old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"logs", "logs/next", "logs/prev"})
  void servicesHaveLogsAndWhatIsUnknownHasNone(String route) {
    assertThat(messages("/v3/system/services/namenode/" + route + "?")).containsExactly("daemon");
    assertThat(messages(APP + "/spark/Nothing/" + route + "?")).isEmpty();
    assertThat(rest.get(BILLING + "/runs/r9/" + route).status()).isEqualTo(404);
  }

  @ParameterizedTest
  @ValueSource(strings = {"services", "workers", "workflows", "mapreduce", "spark"})
  void everyTypeLeadsToTheProgram(String type) {
    assertThat(messages(APP + "/" + type + "/Billing/logs?")).hasSize(3);
  }

  @Test
  void textIsChunkedLaidOutByThePatternAndEscaped() {
    String path = BILLING + "/logs?filter=loglevel=ERROR";
    String time =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss,SSS")
            .format(Instant.ofEpochSecond(RECENT + 2).atZone(ZoneId.systemDefault()));
    String lines =
        time
            + " - ERROR [main:s.Till@7] - %s\n"
            + "java.io.IOException: no paper\n\tat shop.Till.print(Till.java:7)\n";
    Rest.Reply reply = rest.get(path);

    assertThat(reply.text()).isEqualTo(lines.formatted("&lt;b&gt;no&lt;/b&gt; &amp; né"));
    assertThat(reply.headers().firstValue("Content-Type")).hasValue("text/plain; charset=utf-8");
    assertThat(reply.headers().firstValue("Transfer-Encoding")).hasValue("chunked");
    assertThat(rest.get(path + "&escape=false").text())
        .isEqualTo(lines.formatted("<b>no</b> & né"));

    JsonNode page = rest.get(BILLING + "/logs/prev?max=1").json();
    assertThat(page.findValuesAsText("log")).containsExactly(reply.text());
    assertThat(page.get(0).path("offset").asText()).matches("\\d+\\." + (RECENT + 2) + "000");
  }

  @Test
  void jsonHasEveryMemberUnlessItIsSuppressed() {
    JsonNode page = rest.get(BILLING + "/logs/next?format=json&max=2").json();

    assertThat(page.get(1).path("log").toString().replace('"', '\''))
        .startsWith(
            "{'timestamp':%d000,'logLevel':'ERROR','threadName':'main','className':'shop.Till',"
                    .formatted(RECENT + 2)
                + "'simpleClassName':'Till','lineNumber':7,'message':'<b>no</b> & né',"
                + "'stackTrace':'java.io.IOException: no paper\\n\\tat shop.Till.print(Till.java:7)',"
                + "'loggerName':'shop.Till','mdc':{")
        .contains(
            "'order':'1187'", "'.namespaceId':'shop'", "'.applicationId':'Till'", "'.runId':'r2'")
        .doesNotContain("code.")
        .endsWith("},'isNativeMethod':false}");
    assertThat(page.get(0).toString())
        .contains(
            "\"className\":\"\",\"simpleClassName\":\"\",\"lineNumber\":0", "\"stackTrace\":\"\"");
    assertThat(rest.get(BILLING + "/logs?format=json&suppress=mdc&suppress=message").text())
        .contains("loggerName")
        .doesNotContain("mdc", "message");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          loglevel=warn                                             | WARN ERROR
          loglevel=TRACE                                            | INFO DEBUG WARN ERROR
          loglevel=LOUD                                             | INFO WARN ERROR
          .origin=plugin                                            | WARN
          .runId = r1                                               | INFO
          MDC:kind='life cycle' OR ".origin"="plugin"               | DEBUG WARN
          MDC:order=1187                                            | ``
          loglevel=ERROR AND .runId=r2 OR .runId=r1                 | ERROR
          .runId=r1 OR .runId=r2 AND loglevel=ERROR                 | INFO ERROR
          """)
  void filtersSelect(String filter, String levels) {
    for (String route : List.of("/logs?start=0&", "/logs/prev?")) {
      JsonNode events = rest.get(BILLING + route + "format=json&filter=" + encode(filter)).json();
      assertThat(String.join(" ", events.findValuesAsText("logLevel"))).isEqualTo(levels);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 30, 50})
  void pagingNeitherSkipsNorRepeatsWithinAMillisecond(int max) {
    List<String> all =
        IntStream.range(0, BURST_SOURCES * BURST_EACH).mapToObj(Integer::toString).toList();
    List<String> forward = new ArrayList<>();
    List<String> backward = new ArrayList<>();

    // An offset that CDAP gave stands for its millisecond.
    for (JsonNode page = page("next", max, "-10000." + (RECENT * 1_000 - 1)); !page.isEmpty(); ) {
      forward.addAll(page.findValuesAsText("message"));
      page = page("next", max, page.get(page.size() - 1).path("offset").asText());
    }
    for (JsonNode page = page("prev", max, ""); !page.isEmpty(); ) {
      backward.addAll(0, page.findValuesAsText("message"));
      page = page("prev", max, page.get(0).path("offset").asText());
    }

    assertThat(forward).isEqualTo(all);
    assertThat(backward).isEqualTo(all);
  }

  @Test
  void withoutAnOffsetNextGivesTheNewestFifty() {
    assertThat(messages(BURST + "/logs/next?")).hasSize(50).startsWith("70").endsWith("119");
    assertThat(page("next", 1, "7." + RECENT * 1_000)).isEmpty();
    assertThat(page("prev", 1, "7." + RECENT * 1_000)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          services/Billing/logs?start=5&stop=5              | must be after
          services/Billing/logs?start=today                 | epoch seconds
          services/Billing/logs/next?fromOffset=7           | an offset
          services/Billing/logs/next?max=0                  | max
          services/Billing/logs?filter=order=1187           | MDC:
          services/Billing/logs?filter=loglevel=            | key=value
          services/Billing/logs?filter=loglevel=WARN+AND    | key=value
          services/Billing/logs?filter=.a=b+and+.c=d        | key=value
          services/Billing/logs?filter=(.a=b)               | parentheses
          services/Billing/logs?format=xml                  | text or json
          services/Billing/logs/prev?format=xml             | text or json
          services/Billing/logs?suppress=colour             | loggerName
          daemons/Billing/logs                              | workflows
          """)
  void aMistakeIsABadRequest(String path, String words) {
    Rest.Reply reply = rest.get(APP + "/" + path);
    assertThat(reply.status()).as(reply.body()).isEqualTo(400);
    assertThat(reply.body()).contains(words);
  }

  @Test
  void whatIsMissingIsTold() throws IOException {
    try (Stream<Path> files = Files.walk(sandbox.directory().resolve("logs"))) {
      Files.delete(
          files
              .filter(file -> file.toString().matches(".*namespace=lost/.*parquet"))
              .findAny()
              .orElseThrow());
    }
    String program = BILLING.replace("shop", "lost");

    assertThat(rest.get(program + "/logs").text()).contains("WARN", "is missing");
    assertThat(messages(program + "/logs?")).singleElement().asString().contains("is missing");
    Rest.Reply page = rest.get(program + "/logs/prev");
    assertThat(page.text()).isEqualTo("[]");
    assertThat(page.headers().firstValue("Logloom-Notice").orElseThrow()).contains("is missing");
    try (Events events = client().logs(new ReadRequest().in("lost"))) {
      assertThat(events.stream()).isEmpty();
      assertThat(events.notices()).singleElement().asString().contains("is missing");
    }
  }

  @Test
  void theJavaClientReadsSearchesAndFollows() throws Exception {
    ReadRequest billing = new ReadRequest().in("shop/Till/Billing");
    try (Events hits = client().search(billing.matching("paper"))) {
      Event hit = hits.iterator().next();
      assertThat(hit.timestamp()).isEqualTo(Instant.ofEpochSecond(RECENT + 2));
      assertThat(hit.fields()).containsAllEntriesOf(Map.of("order", "1187"));
      assertThat(hit.run()).hasValue("r2");
      assertThat(hit.host()).isEmpty();
      assertThat(client().context(hit, 1).stream().map(Event::level))
          .containsExactly("WARN", "ERROR");
    }
    assertThat(client().count(billing.level("WARN")).events()).isEqualTo(2);

    send("shop/Till/Live", 5, "", out -> event(out, 0, RECENT, Level.INFO, "before").end());
    try (Events followed = client().logs(new ReadRequest().in("shop/Till/Live").follow(true))) {
      Iterator<Event> events = followed.iterator();
      assertThat(events.next().message()).isEqualTo("before");
      send("shop/Till/Live", 5, "", out -> event(out, 1, OLD, Level.INFO, "late").end());
      assertThat(events.next().message()).isEqualTo("late");
    }
  }

  private static LogloomClient client() {
    return new LogloomClient(sandbox.url(), null);
  }

  private static JsonNode page(String direction, int max, String offset) {
    JsonNode page =
        rest.get(
                "%s/logs/%s?format=json&max=%d&fromOffset=%s"
                    .formatted(BURST, direction, max, offset))
            .json();
    assertThat(page).hasSizeLessThanOrEqualTo(max);
    return page;
  }

  private static List<String> messages(String pathAndQuery) {
    return rest.get(pathAndQuery + "&format=json").json().findValuesAsText("message");
  }
}
