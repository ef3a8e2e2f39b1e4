package io.logloom.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual promises that a program needs only the client and jackson-core. */
final class ManualExampleTest {
  private static final String PROGRAM =
      """
      import io.logloom.client.*;
      import java.util.*;

      class Example {
        public static void main(String[] args) {
          %s
          System.out.println(total);
          System.out.println(logloom.levels().of("shop/Till/Billing").get(0).level());
          Services.Service service = logloom.services().list().get(0);
          System.out.println(service.ok() + " " + service.instances().requested());
        }
      }
      """;

  private static final Map<String, String> ANSWERS =
      Map.of(
          "/v3/search",
          "{'id':'1','timestamp':'2024-05-01T10:00:00Z','message':'Out of paper'}\n",
          "/v3/levels",
          "{'levels':[{'stream':'a/b/c','logger':'com.shop','level':'DEBUG','origin':'set'}]}",
          "/v3/metrics/query",
          "{'startTime':0,'endTime':1,'resolution':'1s',"
              + "'series':[{'metricName':'m','grouping':{},'data':[{'time':0,'value':7}]}]}",
          "/v3/system/services",
          "[{'name':'master','description':'','status':'OK','logs':'OK',"
              + "'min':1,'max':2,'requested':2,'provisioned':2}]");

  @Test
  void theExampleRunsOnTheTwoJars(@TempDir Path directory) throws Exception {
    HttpServer master =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    ANSWERS.forEach(
        (path, answer) ->
            master.createContext(
                path,
                exchange -> {
                  exchange.getRequestBody().readAllBytes();
                  exchange.sendResponseHeaders(200, 0);
                  exchange.getResponseBody().write(answer.replace('\'', '"').getBytes(UTF_8));
                  exchange.close();
                }));
    master.start();
    try {
      Path manual =
          Path.of(System.getProperty("logloom.source.root"), "docs/reference/java-client.md");
      String example =
          Files.readString(manual)
              .split("```(java)?")[1]
              .replaceFirst("https://[^\"]+", "http://localhost:" + master.getAddress().getPort());
      Path source =
          Files.writeString(directory.resolve("Example.java"), PROGRAM.formatted(example));

      Process java =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin/java").toString(),
                  "-cp",
                  jarOf(LogloomClient.class) + File.pathSeparator + jarOf(JsonFactory.class),
                  source.toString())
              .redirectErrorStream(true)
              .start();

      assertThat(new String(java.getInputStream().readAllBytes(), UTF_8))
          .endsWith("2024-05-01T10:00:00Z Out of paper\n7\nDEBUG\ntrue 2\n");
    } finally {
      master.stop(0);
    }
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
