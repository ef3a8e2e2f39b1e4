package io.logloom.benchmarks.victoria;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One question, in each server's fastest form. */
record Question(String name, Request logloom, Request victoriaLogs) {
  /**
   * A path to get.
   *
   * @param facts what the answer's JSON values say, in words that are the same for both servers
   */
  record Request(String path, Function<JsonNode, Stream<String>> facts) {
    List<String> factsIn(List<JsonNode> answer) {
      return answer.stream().flatMap(facts).sorted().toList();
    }
  }
}
