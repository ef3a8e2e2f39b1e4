package io.logloom.master.cdap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.logloom.client.api.Status;
import io.logloom.coordination.Member;
import io.logloom.coordination.Members;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiServer;
import io.logloom.http.Endpoint;
import io.logloom.http.ReadAdmission;
import io.logloom.http.Router;
import io.logloom.master.cluster.supervision.SaverService;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The monitor API where a sandbox cannot show it: with no saver, and with one in YARN. */
class MonitorRoutesTest {
  private static final String SAVER = "/v3/system/services/log.saver";

  @Test
  void aServiceThatIsNotReadyCannotBeRestartedAndOneInYarnShowsItsContainer() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket silentKafka = new ServerSocket(0, 1, loopback);
        TestZooKeeper zooKeeper = TestZooKeeper.start();
        Topic topic =
            new Topic(
                Settings.of(
                    Map.of("kafka.seed.brokers", "127.0.0.1:" + silentKafka.getLocalPort())));
        ApiServer server =
            ApiServer.start(
                Endpoint.plain(new InetSocketAddress(loopback, 0)),
                routes(zooKeeper, topic),
                ReadAdmission.NONE)) {
      assertThat(send(server, "GET", SAVER + "/status")).isEqualTo("200 {'status':'NOTOK'}");
      assertThat(send(server, "GET", "/v3/system/services"))
          .contains("'requested':1,'provisioned':0");
      assertThat(send(server, "POST", SAVER + "/instances/0/restart")).startsWith("503 ");
      assertThat(send(server, "POST", SAVER + "/restart")).startsWith("503 ");
      assertThat(send(server, "GET", SAVER + "/latest-restart")).endsWith("'status':'FAILURE'}");

      new Members(zooKeeper.coordination()).join(Member.current(0, "container_1_1_01_2", "node7"));
      await().until(() -> send(server, "GET", SAVER + "/instances").contains("'provisioned':1"));
      assertThat(send(server, "GET", SAVER + "/live-info"))
          .isEqualTo(
              "200 {'containers':[{'type':'system_service','name':'log.saver','instance':0,"
                  + "'container':'container_1_1_01_2','host':'node7','memory':1024,'virtualCores':2}]}");
    }
  }

  private static Router routes(TestZooKeeper zooKeeper, Topic topic) {
    Settings settings = zooKeeper.settings();
    SaverService savers =
        new SaverService(settings, zooKeeper.coordination(), topic, () -> Status.Health.NOTOK);
    Router router = new Router(Router.Guard.OPEN);
    new MonitorRoutes(zooKeeper.coordination(), List.of(savers), InstantSource.system())
        .addRoutes(router);
    return router;
  }

  private static String send(ApiServer server, String method, String path) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(server.url().resolve(path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body().replace('"', '\'');
  }
}
