package io.logloom.fileinput.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.logloom.client.MasterClient;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The registry's JSON, which released masters read and write too. */
class RemoteFileRegistryTest {
  private static final StreamId STREAM = StreamId.parse("a/b/c");

  private HttpServer master;
  private RemoteFileRegistry registry;
  private volatile String answer = "{}";
  private volatile String received = "";

  @BeforeEach
  void start() throws IOException {
    master = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    master.createContext(
        "/",
        exchange -> {
          received = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(answer.getBytes(UTF_8));
          exchange.close();
        });
    master.start();
    registry =
        new RemoteFileRegistry(
            new MasterClient("localhost:" + master.getAddress().getPort(), null));
  }

  @AfterEach
  void stop() {
    master.stop(0);
  }

  @Test
  void noNumbersDifferFromNotKnowingThem() {
    answer = "{\"files\":[],\"seen\":[]}";
    assertThat(find().seen()).matches(NumberSet::isEmpty);

    answer = "{\"files\":[]}";
    assertThat(find().seen()).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"[10,40]", "[],\"id\":9223372036854775807,\"file\":[1,2,3,4,5,1,7,8,9,10,0]"})
  void entryGoesBackAsItCameWithAndWithoutADescription(String rest) {
    answer =
        "{\"files\":[{\"stream\":\"a/b/c\",\"source\":-7,\"partition\":3,\"open\":" + rest + "}]}";

    find().entries().forEach(registry::register);
    registry.flush();

    assertThat(received).isEqualTo(answer);
  }

  private FileRegistry.Lookup find() {
    return registry.find(STREAM, -7, 0, Duration.ZERO);
  }
}
