package io.logloom.it.api;

import static io.logloom.record.Level.ERROR;
import static io.logloom.record.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.logloom.client.LogloomClient;
import io.logloom.client.Metrics;
import io.logloom.it.harness.Kafka;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The metrics API, over events of which half are in files and half only in Kafka. */
@Tag("slow")
final class MetricsIT {
  private static final String QUERY = "/v3/metrics/query";
  private static final String ERRORS = QUERY + "?metric=system.app.log.error";
  private static final String SEARCH = "/v3/metrics/search?target=";

  private static RunningSandbox sandbox;
  private static Rest rest;
  private static Metrics metrics;
  private static Kafka kafka;
  private static long started;
  private static long sources;

  @BeforeAll
  static void start() throws Exception {
    Path directory = Product.newDirectory("metrics-");
    sandbox =
        RunningSandbox.start(
            directory, "--set", "log.process.pipeline.checkpoint.interval.ms=3600000");
    rest = new Rest(sandbox.url());
    metrics = new LogloomClient(sandbox.url(), null).metrics();
    kafka = Kafka.of(sandbox);
    started = Instant.now().getEpochSecond();
    sendHalf();
    sandbox.logloom().succeed("flush");
    sendHalf();
  }

  private static void sendHalf() throws Exception {
    send("shop/Till/Billing", "r1", "0", Map.of(), Level.values());
    send("shop/Till/Billing", "r2", "1", Map.of(), ERROR, ERROR);
    send(
        "shop/Web/Api",
        "r3",
        "0",
        Map.of(".userserviceid", "Api", ".userhandlerid", "Cart"),
        ERROR);
    send("shop/Web/Poll", "r4", "0", Map.of(".workerid", "Poll"), ERROR, INFO);
    send(
        "etl/Load/Night",
        "r5",
        "0",
        Map.of(".workflowId", "Night", ".workflowSparkId", "Join"),
        ERROR);
    send("etl/Load/Sort", "r6", "0", Map.of(".mapReduceId", "Sort"), ERROR);
    send("system/services/namenode", "", "", Map.of(), ERROR, ERROR, ERROR);
  }

  /** Twice, as a publisher does that has missed the acknowledgement. */
  private static void send(
      String stream, String run, String instance, Map<String, String> fields, Level... levels)
      throws Exception {
    Source source =
        new Source(++sources, StreamId.parse(stream))
            .with(Attributes.RUN, run)
            .with(Attributes.INSTANCE, instance);
    RecordEncoder encoder = new RecordEncoder(source);
    for (int number = 0; number < levels.length; number++) {
      encoder.begin(number, 1, levels[number], "").message("m");
      fields.forEach(encoder::field);
      encoder.end();
    }
    byte[] record = encoder.finish();
    kafka.send(source.stream(), record);
    kafka.send(source.stream(), record).get();
  }

  @AfterAll
  static void stop() {
    kafka.close();
    sandbox.close();
  }

  @ParameterizedTest
  @EnumSource
  void everyLevelHasACounter(Level level) {
    String metric = "system.app.log." + level.name().toLowerCase(Locale.ROOT);
    assertThat(metrics.totals(List.of(metric), Map.of("run", "r1"), List.of()).sum()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "namespace:*, 14", "namespace:shop, 10", "app:Web, 4", "service:Api, 2", "worker:Api, 0",
    "worker:Poll, 2", "workflow:Night, 2", "spark:Join, 2", "mapreduce:Sort, 2", "handler:Cart, 2",
    "instance:1, 4", "run:r2, 4", "wfr:r5, 2", "service:Billing&tag=run:r1, 2",
        "program:Billing, 6",
    "namespace:system, 0"
  })
  void tagsSelect(String tags, long errors) {
    assertThat(sum(rest.post(ERRORS + "&tag=" + tags).json())).isEqualTo(errors);
  }

  @Test
  void systemServicesHaveCountersOfTheirOwn() {
    JsonNode answer =
        rest.post(QUERY + "?metric=system.services.log.error&tag=component:namenode").json();
    assertThat(sum(answer)).isEqualTo(6);
  }

  @Test
  void totalsAreGroupedAndGivenInCdapsShape() {
    String answer =
        rest.post(ERRORS + "&metric=system.app.log.warn&groupBy=namespace&aggregate=true").text();

    assertThat(answer.replaceFirst("(\"endTime\":)\\d{10}", "$1NOW").replace('"', '\''))
        .isEqualTo(
            "{'startTime':0,'endTime':NOW,'resolution':'2147483647s','series':["
                + "{'metricName':'system.app.log.error','grouping':{'namespace':'etl'},'data':[{'time':0,'value':4}]},"
                + "{'metricName':'system.app.log.error','grouping':{'namespace':'shop'},'data':[{'time':0,'value':10}]},"
                + "{'metricName':'system.app.log.warn','grouping':{'namespace':'shop'},'data':[{'time':0,'value':2}]}]}");
  }

  @ParameterizedTest
  @CsvSource({
    "start=now-10m&end=now, 1",
    "start=now-2h+30s&end=now, 60",
    "start=now-1d&end=now, 3600",
    "end=now&count=100&resolution=1m, 60",
    "start=now-1h&count=3&resolution=1h, 3600"
  })
  void aRangeGivesPointsByTheTimeOfReceipt(String range, int resolution) {
    JsonNode answer = rest.post(ERRORS + "&" + range).json();

    assertThat(answer.path("resolution").asText()).isEqualTo(resolution + "s");
    assertThat(sum(answer)).isEqualTo(14);
    assertThat(answer.findValues("time"))
        .map(JsonNode::asLong)
        .isSorted()
        .allMatch(time -> time % resolution == 0 && time > started - resolution);
    assertThat(sum(rest.post(ERRORS + "&count=60&end=" + (started - 1)).json())).isZero();
  }

  @Test
  void interpolationLeavesNoSecondOut() {
    List<Long> times =
        rest
            .post(ERRORS + "&start=now-10m&end=now&interpolate=step")
            .json()
            .findValues("time")
            .stream()
            .map(JsonNode::asLong)
            .toList();
    assertThat(times).hasSize((int) (times.get(times.size() - 1) - times.get(0) + 1));
  }

  @Test
  void aBatchIsAnsweredById() {
    JsonNode answers =
        rest.send(
                "POST",
                QUERY,
                "{'all':{'metrics':['system.app.log.error']},"
                    + "'etl':{'tags':{'namespace':'etl'},'metrics':['system.app.log.error'],"
                    + "'groupBy':['run'],'timeRange':{'start':"
                    + started
                    + ",'end':'now'}}}")
            .json();

    assertThat(sum(answers.path("all"))).isEqualTo(14);
    assertThat(answers.path("etl").findValuesAsText("run")).containsExactly("r5", "r6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          query                                | ``                        | 'metric' is required
          query?tag=app:Web                    | ``                        | 'metric' is required
          query?metric=m&tag=app               | ``                        | name:value
          query?metric=m&groupBy=colour        | ``                        | no tag 'colour'
          query?metric=m&start=now             | ``                        | two of
          query                                | {'a':{}}                  | Name a metric
          query                                | {'a':null}                | must look like
          query                                | {'a':{'tags':{'app':null}}} | must look like
          query                                | {'a'                      | must look like
          search?target=colour                 | ``                        | tag or metric
          """)
  void badInputIsRefused(String path, String body, String words) {
    Rest.Reply reply = rest.send("POST", "/v3/metrics/" + path, body);
    assertThat(reply.status()).as(reply.body()).isEqualTo(400);
    assertThat(reply.body()).contains(words);
  }

  @Test
  void searchGoesDownTheTagsAndNamesTheMetrics() {
    assertThat(rest.post(SEARCH + "tag").json().findValuesAsText("value"))
        .containsExactly("etl", "shop", "system");
    assertThat(rest.post(SEARCH + "tag&tag=namespace:shop&tag=app:*").text().replace('"', '\''))
        .isEqualTo(
            "[{'name':'program','value':'Billing'},{'name':'service','value':'Api'},"
                + "{'name':'worker','value':'Poll'}]");
    assertThat(metrics.searchTags(Map.of("namespace", "shop", "app", "Till", "service", "Billing")))
        .containsExactly(new Metrics.Tag("run", "r1"), new Metrics.Tag("run", "r2"));
    assertThat(metrics.searchMetrics(Map.of("worker", "Poll")))
        .containsExactly("system.app.log.error", "system.app.log.info");
  }

  @ParameterizedTest
  @CsvSource({"'12,20', 0, OK", "'11,12', 1, WARNING", "'0,11', 2, CRITICAL"})
  void theErrorCheckComparesErrorsAndFatalsWithItsLimits(String limits, int status, String state) {
    Outcome outcome = sandbox.logloom().run("check", "--errors", limits, "--in", "shop");

    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.out())
        .isEqualTo(
            "%s: 12 errors in 5 min | errors=12;%s;0\n".formatted(state, limits.replace(',', ';')));
  }

  private static long sum(JsonNode answer) {
    assertThat(answer.has("notices")).isFalse();
    return answer.findValues("value").stream().mapToLong(JsonNode::asLong).sum();
  }
}
