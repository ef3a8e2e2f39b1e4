package io.logloom.it.harness;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The command line on a host that is set up for a collector, with HTTP on a free port. */
public final class CollectorHost {
  private CollectorHost() {}

  public static Product beside(RunningSandbox sandbox, Map<String, Object> more)
      throws IOException {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("kafka.seed.brokers", "127.0.0.1:" + sandbox.port("kafka"));
    settings.put("zookeeper.quorum", "127.0.0.1:" + sandbox.port("zookeeper"));
    settings.putIfAbsent("security.enabled", false);
    return with(settings);
  }

  public static Product with(Map<String, Object> more) throws IOException {
    Map<String, Object> settings = new HashMap<>(more);
    settings.put("collector.bind.port", 0);
    Path directory = Product.newDirectory("host-");
    Files.writeString(
        directory.resolve("logloom-site.xml"),
        settings.entrySet().stream()
            .map(
                entry ->
                    "<property><name>%s</name><value>%s</value></property>"
                        .formatted(entry.getKey(), entry.getValue()))
            .collect(joining("\n", "<configuration>\n", "\n</configuration>")));
    return Product.packaged()
        .with("LOGLOOM_CONF_DIR", directory)
        .with("LOGLOOM_LOG_DIR", directory);
  }
}
