package io.logloom.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.logloom.input.LoggedEvent;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.Level;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server plays the master and, under paths of their own, collectors that a test can break. */
class CollectorTransportTest {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);
  private static final String CONTAINER = "container_17_0004_01_000003";

  private record Taken(String collector, String key, String partition, String message) {}

  private final List<Taken> taken = new CopyOnWriteArrayList<>();
  private final List<String> problems = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> statuses = new ConcurrentHashMap<>();
  private volatile List<String> known = List.of("a", "b");
  private volatile String partitionOfContainer = "7";
  private volatile boolean losesAnswer;
  private HttpServer server;
  private Publisher publisher;

  @BeforeEach
  void start(@TempDir Path spool) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
    Map<String, String> settings =
        Map.of("url", url("master"), "transport", "collector", "spool.dir", spool.toString());
    publisher =
        new Publisher(
            new PublisherSettings(settings),
            new Source(1, StreamId.parse("shop/Orders/Billing"))
                .with(Attributes.CONTAINER, CONTAINER),
            new TransportFactory(),
            SharedPublisher.markers(),
            Clock.systemUTC(),
            problems::add);
  }

  @AfterEach
  void stop() {
    publisher.close();
    server.stop(0);
  }

  @Test
  void anotherCollectorTakesOverOnTheSamePartition() {
    send("first");
    String first = taken.get(0).collector();
    statuses.put(first, 503);
    send("second");

    assertThat(taken)
        .containsExactly(
            new Taken(first, "shop:Orders", "7", "first"),
            new Taken(first.equals("a") ? "b" : "a", "shop:Orders", "7", "second"));
    assertThat(problems).isEmpty();
  }

  @Test
  void aFirstRecordThatGotNoAnswerIsResentToItsPartitionAlthoughPartitionsWereAdded() {
    losesAnswer = true;

    send("first");

    assertThat(taken).extracting(Taken::partition).containsExactly("7", "7");
  }

  @Test
  void whenAllPushBackTheMasterIsAskedAgain() {
    send("first");
    statuses.putAll(Map.of("a", 429, "b", 429));
    publish("second");
    await().atMost(TIMEOUT).until(() -> !problems.isEmpty());
    known = List.of("c");

    await().atMost(TIMEOUT).until(() -> taken.size() == 2);
    assertThat(taken.get(1)).isEqualTo(new Taken("c", "shop:Orders", "7", "second"));
    assertThat(problems.get(0)).contains("Cannot reach a collector", "status 429");
  }

  @Test
  void knownCollectorsAreTriedWhileTheMasterIsAway() {
    send("first");
    statuses.putAll(Map.of("a", 503, "b", 503, "master", 503));
    publish("second");
    await().atMost(TIMEOUT).until(() -> !problems.isEmpty());
    statuses.remove("b");

    await().atMost(TIMEOUT).until(() -> taken.size() == 2);
    assertThat(taken.get(1).collector()).isEqualTo("b");
  }

  @Test
  void refusedRecordIsCountedAndHoldsUpNoOther() {
    statuses.putAll(Map.of("a", 413, "b", 413));
    publish("refused");
    await().atMost(TIMEOUT).until(() -> !problems.isEmpty());
    statuses.clear();
    send("next");

    assertThat(taken)
        .extracting(Taken::message)
        .contains("next")
        .doesNotContain("refused")
        .anyMatch(message -> message.startsWith("Logloom dropped"));
  }

  private void publish(String message) {
    publisher.publish(new LoggedEvent(0, Level.INFO, "test", "main", message));
  }

  private void send(String message) {
    publish(message);
    assertThat(publisher.flush(TIMEOUT)).isTrue();
  }

  private String url(String name) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String name = exchange.getRequestURI().getPath().split("/")[1];
      boolean isPost = exchange.getRequestMethod().equals("POST");
      if (statuses.containsKey(name) && (isPost || statuses.getOrDefault(name, 503) != 413)) {
        exchange.sendResponseHeaders(statuses.getOrDefault(name, 503), -1);
      } else if (name.equals("master")) {
        String urls = String.join(",", known.stream().map(this::url).toList());
        String json = "{\"collector.urls\":\"%s\",\"log.publish.partition.key\":\"application\"}";
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().write(json.formatted(urls).getBytes(UTF_8));
      } else if (!isPost) {
        boolean named = exchange.getRequestURI().getQuery().endsWith("&container=" + CONTAINER);
        exchange.getResponseHeaders().set("Logloom-Partition", named ? partitionOfContainer : "5");
        exchange.sendResponseHeaders(200, -1);
      } else {
        String key = exchange.getRequestHeaders().getFirst("Logloom-Key");
        String partition = exchange.getRequestHeaders().getFirst("Logloom-Partition");
        DecodedEvent.allOf(new GZIPInputStream(exchange.getRequestBody()).readAllBytes())
            .forEach(event -> taken.add(new Taken(name, key, partition, event.message())));
        int status = losesAnswer ? 504 : 200;
        losesAnswer = false;
        partitionOfContainer = "12";
        exchange.getResponseHeaders().set("Logloom-Partition", partition);
        exchange.sendResponseHeaders(status, -1);
      }
    }
  }
}
