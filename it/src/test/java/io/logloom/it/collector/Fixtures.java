package io.logloom.it.collector;

import static io.logloom.it.harness.Product.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.logloom.it.harness.Command;
import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** What the collector's tests have in common. */
final class Fixtures {
  static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private Fixtures() {}

  /** Runs another program, which has to succeed. */
  static Outcome run(Product environment, String program, Object... arguments) {
    try (Command command = environment.startThrough(Path.of(program), arguments)) {
      return command.await().succeeded();
    }
  }

  /** The events that match now, oldest first. */
  static List<JsonNode> search(RunningSandbox sandbox, String query) throws IOException {
    String path = "/v3/search?since=all&limit=0&q=" + URLEncoder.encode(query, UTF_8);
    return Lists.reverse(Outcome.parseLines(sandbox.fetch(path)));
  }

  /** The events that match, once there are so many. */
  static List<JsonNode> await(RunningSandbox sandbox, String query, int count) {
    return eventually().until(() -> search(sandbox, query), events -> events.size() >= count);
  }

  /** The texts at these JSON pointers, without their first slashes. */
  static List<String> parts(JsonNode event, String... pointers) {
    return Arrays.stream(pointers).map(pointer -> event.at("/" + pointer).asText()).toList();
  }

  static List<String> messages(List<JsonNode> events) {
    return events.stream().map(event -> event.path("message").asText()).toList();
  }
}
