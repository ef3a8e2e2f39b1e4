package io.logloom.master.ui;

import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.http.ApiServer;
import io.logloom.http.Endpoint;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Router;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class YarnLinksTest {
  private static final String CONTAINER = "container_e07_1798675200000_0042_01_000002";
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private static ApiServer server;

  @BeforeAll
  static void start() throws IOException {
    Router router = new Router(Router.Guard.OPEN);
    WebUi.addRoutes(router);
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    server = ApiServer.start(Endpoint.plain(address), router, ReadAdmission.NONE);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** ID stands for the container's id. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "ResourceManager, node7:45454/ID/ID/ann, id=ID",
    "Spark, node7:45454/ID/ID/ann/stderr?start=-4096, id=ID&file=stderr",
    "the whole file, node7:45454/ID/ID/ann/syslog?start=0, id=ID&file=syslog&from=start",
    "Tez, node7:45454/ID/v_Map%201_attempt_1798675200000_0042_1_00_000000_0/ann, id=ID",
    "Timeline Service, applicationhistory/logs/node7:45454/ID/ID/ann, id=ID",
    "an odd file, node7:45454/ID/ID/ann/a%26b=%0D%0Ac+d, id=ID&file=a%26b%3D%0D%0Ac%2Bd"
  })
  void linkLeadsToItsContainerAlsoBehindAProxy(String name, String link, String query)
      throws Exception {
    String path = "/yarn/logs/" + link.replace("ID", CONTAINER);

    assertThat(URI.create("https://gateway/logloom" + path).resolve(location(path)))
        .hasToString("https://gateway/logloom/container?" + query.replace("ID", CONTAINER));
  }

  @Test
  void emptySegmentsCountAsTheyDoInABrowser() throws Exception {
    assertThat(location("/yarn/logs//node7:45454/c/c/ann/stderr/"))
        .isEqualTo("../".repeat(8) + "container?id=c&file=stderr");
  }

  private static String location(String path) throws Exception {
    HttpResponse<Void> response =
        HTTP.send(
            HttpRequest.newBuilder(URI.create(server.url() + path)).build(),
            HttpResponse.BodyHandlers.discarding());
    assertThat(response.statusCode()).isEqualTo(302);
    return response.headers().firstValue("Location").orElseThrow();
  }
}
