package io.logloom.fileinput.follow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.logloom.client.MasterClient;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the agent makes of the master's answers about jobs. */
class MasterPollerTest {
  private static final StreamId DEFAULT = StreamId.parse("default/yarn/stdout");

  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer master;
  private PositionStore positions;
  private MasterPoller poller;
  private volatile int status;
  private volatile String answer;

  @BeforeEach
  void start(@TempDir Path state) throws IOException {
    master = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    master.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.getRequestBody().readAllBytes();
          exchange.getResponseHeaders().set("Content-Type", "application/json");
          exchange.sendResponseHeaders(status, 0);
          exchange.getResponseBody().write(answer.getBytes(UTF_8));
          exchange.close();
        });
    master.start();
    positions = PositionStore.open(state);
    MasterClient client = new MasterClient("localhost:" + master.getAddress().getPort(), null);
    poller = new MasterPoller(client, positions, "here");
  }

  @AfterEach
  void stop() throws IOException {
    poller.close();
    positions.close();
    master.stop(0);
  }

  @Test
  void onlyNotFoundMeansNoOwnerAndARefusalIsKeptForItsJobAlone() {
    refuse(403, "FORBIDDEN");
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> poller.place("application_17_1", StreamChoice.NONE, null))
          .hasMessage("FORBIDDEN");
    }
    assertThat(requests).hasValue(1);
    assertThat(poller.problem()).isEmpty();

    refuse(404, "NOT_FOUND");
    assertThat(poller.place("application_17_2", StreamChoice.NONE, null)).isEmpty();
  }

  @Test
  void numbersThatMayNotBeAskedForAreNoneButUnknownOnesAreAFailure() {
    refuse(403, "FORBIDDEN");
    assertThat(poller.seenNumbers(DEFAULT, 1).isEmpty()).isTrue();

    status = 200;
    answer = "{\"files\":[]}";
    assertThatThrownBy(() -> poller.seenNumbers(DEFAULT, 1)).hasMessageContaining("cannot read");
  }

  private void refuse(int newStatus, String code) {
    status = newStatus;
    answer = "{\"code\":\"%s\",\"message\":\"%<s\",\"exitStatus\":2}".formatted(code);
  }
}
