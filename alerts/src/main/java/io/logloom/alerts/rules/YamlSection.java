package io.logloom.alerts.rules;

import static java.util.Comparator.comparing;

import io.logloom.client.api.AlertsApi.RuleError;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML mapping with known keys. A bad or missing value throws {@link RuleException}. */
final class YamlSection {
  private final String what;
  private final int line;
  private final Map<String, Node> values = new HashMap<>();

  /** An unknown key is reported and skipped, since Pulse would load such a file. */
  YamlSection(Node node, String what, List<String> keys, Consumer<RuleError> errors) {
    this.what = what;
    this.line = lineOf(node);
    if (!(node instanceof MappingNode mapping)) {
      throw new RuleException(line, "Expected %s, with the key '%s'".formatted(what, keys.get(0)));
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = entry.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "";
      int at = lineOf(entry.getKeyNode());
      if (!keys.contains(key)) {
        errors.accept(new RuleError(at, unknown(key, keys)));
      } else if (values.put(key, entry.getValueNode()) != null) {
        errors.accept(new RuleError(at, "'" + key + "' is given twice; the last one counts"));
      }
    }
  }

  static int lineOf(Node node) {
    return node.getStartMark().getLine() + 1;
  }

  /** Quotes a name for a message, unless it could be a misplaced secret URL. */
  static String quote(String name) {
    return name.matches("[\\p{L}\\p{N} _.-]{1,60}") ? "'" + name + "'" : "this";
  }

  /** The parser refuses a value by throwing {@link IllegalArgumentException}. */
  static <T> T parse(String key, Node node, Function<String, T> parser) {
    if (!(node instanceof ScalarNode scalar)) {
      throw new RuleException(
          lineOf(node), "'%s' must be one value; put text with [ or { in quotes".formatted(key));
    }
    try {
      return parser.apply(scalar.getValue().strip());
    } catch (IllegalArgumentException e) {
      throw new RuleException(lineOf(node), "Bad '%s': %s".formatted(key, e.getMessage()));
    }
  }

  int line() {
    return line;
  }

  <T> Optional<T> optional(String key, Function<String, T> parser) {
    return node(key).map(node -> parse(key, node, parser));
  }

  <T> T required(String key, Function<String, T> parser) {
    return optional(key, parser).orElseThrow(() -> missing(key));
  }

  /** A single item needs no list around it. */
  List<Node> list(String key) {
    return node(key)
        .map(node -> node instanceof SequenceNode items ? items.getValue() : List.of(node))
        .orElse(List.of());
  }

  List<Node> atLeastOne(String key) {
    if (list(key).isEmpty()) {
      throw missing(key);
    }
    return list(key);
  }

  private Optional<Node> node(String key) {
    return Optional.ofNullable(values.get(key)).filter(node -> !node.getTag().equals(Tag.NULL));
  }

  private RuleException missing(String key) {
    return new RuleException(line, "'%s' is required in %s".formatted(key, what));
  }

  private String unknown(String key, List<String> keys) {
    String start = key.substring(0, Math.min(key.length(), 60));
    String closest =
        Collections.min(
            keys, comparing(known -> LevenshteinDistance.getDefaultInstance().apply(start, known)));
    return "Ignored %s, which is no key of %s; did you mean '%s'?"
        .formatted(quote(key), what, closest);
  }
}
