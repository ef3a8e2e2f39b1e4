package io.logloom.master.api.redaction;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.Scope;
import java.io.StringReader;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A chain's steps as admins write them: a YAML list. */
final class ChainYaml {
  private static final int MAX_STEPS = 200;
  private static final String IN = "in";
  private static final String WITH = "with";

  private ChainYaml() {}

  /** Throws {@link IllegalArgumentException} with the line of the first mistake. */
  static List<Step> parse(String yaml) {
    Node root;
    try {
      root = new Yaml().compose(new StringReader(yaml));
    } catch (MarkedYAMLException e) {
      throw new IllegalArgumentException(
          "Line " + (e.getProblemMark().getLine() + 1) + ": " + e.getProblem(), e);
    } catch (YAMLException e) {
      throw new IllegalArgumentException("This is not YAML in UTF-8: " + e.getMessage(), e);
    }
    if (root == null) {
      throw new IllegalArgumentException("The file is empty. To remove every step, write []");
    }
    if (!(root instanceof SequenceNode list) || list.getValue().size() > MAX_STEPS) {
      throw mistake(
          root, "expected a list of at most " + MAX_STEPS + " steps, such as '- redact: card'");
    }
    return list.getValue().stream().flatMap(ChainYaml::stepsOf).toList();
  }

  /** The inverse of {@link #parse}. */
  static String write(List<Step> steps) {
    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    return new Yaml(options).dump(steps.stream().map(ChainYaml::entriesOf).toList());
  }

  private static Map<String, Object> entriesOf(Step step) {
    Map<String, Object> entries = new LinkedHashMap<>();
    Map<String, String> settings = new LinkedHashMap<>(step.settings());
    entries.put(keyOf(step.action()), step.action() == Step.Action.ADD ? settings : step.what());
    if (step.action() == Step.Action.PLUGIN) {
      entries.put(WITH, settings);
    } else if (step.action() != Step.Action.ADD) {
      entries.putAll(settings);
    }
    if (!step.in().isEmpty()) {
      entries.put(IN, step.in().stream().map(Scope::toString).toList());
    }
    return entries;
  }

  /** A list after an action stands for a step for each of its items. */
  private static Stream<Step> stepsOf(Node node) {
    Map<String, Node> entries = entries(node);
    List<Step.Action> actions =
        Arrays.stream(Step.Action.values())
            .filter(action -> entries.containsKey(keyOf(action)))
            .toList();
    if (actions.size() != 1) {
      throw mistake(node, "a step has exactly one of drop, keep, add, redact, allow and plugin");
    }
    Step.Action action = actions.get(0);
    Node what = requireNonNull(entries.remove(keyOf(action)));
    List<Scope> in =
        Optional.ofNullable(entries.remove(IN)).stream()
            .flatMap(ChainYaml::items)
            .map(scope -> at(scope, Scope::parseMatchable))
            .toList();
    Map<String, String> settings =
        switch (action) {
          case ADD -> texts(what);
          case PLUGIN ->
              Optional.ofNullable(entries.remove(WITH)).map(ChainYaml::texts).orElse(Map.of());
          case DROP, KEEP -> take(entries, Step.FIELD);
          case REDACT -> take(entries, Step.PATTERN);
          case ALLOW -> Map.of();
        };
    entries.forEach(
        (key, value) -> {
          throw mistake(value, "a '%s' step has no '%s'".formatted(keyOf(action), key));
        });
    if (action == Step.Action.KEEP && what instanceof SequenceNode) {
      throw mistake(what, "to keep what matches any of several patterns, join them with |");
    }
    return action == Step.Action.ADD
        ? Stream.of(new Step(action, "", in, settings))
        : items(what).map(item -> at(item, text -> new Step(action, text, in, settings)));
  }

  private static Map<String, String> take(Map<String, Node> entries, String key) {
    Node value = entries.remove(key);
    return value == null ? Map.of() : Map.of(key, at(value, text -> text));
  }

  private static Map<String, String> texts(Node node) {
    return ImmutableMap.copyOf(
        Maps.transformValues(entries(node), value -> at(value, text -> text)));
  }

  private static Map<String, Node> entries(Node node) {
    if (!(node instanceof MappingNode mapping)) {
      throw mistake(node, "expected 'name: value' entries");
    }
    Map<String, Node> entries = new LinkedHashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      String key = at(entry.getKeyNode(), text -> text);
      if (entries.put(key, entry.getValueNode()) != null) {
        throw mistake(entry.getKeyNode(), "'" + key + "' is given twice");
      }
    }
    return entries;
  }

  private static Stream<Node> items(Node node) {
    // An empty list after 'in' would silently mean everywhere.
    return node instanceof SequenceNode list && !list.getValue().isEmpty()
        ? list.getValue().stream()
        : Stream.of(node);
  }

  private static <T> T at(Node node, Function<String, T> parser) {
    if (!(node instanceof ScalarNode scalar) || scalar.getValue().isEmpty()) {
      throw mistake(node, "expected some text; put it in single quotes if it has [, { or #");
    }
    try {
      return parser.apply(scalar.getValue());
    } catch (IllegalArgumentException e) {
      throw mistake(node, String.valueOf(e.getMessage()));
    }
  }

  private static String keyOf(Step.Action action) {
    return action.name().toLowerCase(Locale.ROOT);
  }

  private static IllegalArgumentException mistake(Node node, String what) {
    return new IllegalArgumentException(
        "Line " + (node.getStartMark().getLine() + 1) + ": " + what);
  }
}
