package io.logloom.alerts.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;

import com.google.common.hash.Hashing;
import io.logloom.alerts.rules.Profile.Channel;
import io.logloom.client.api.AlertsApi.RuleError;
import io.logloom.search.query.QueryCompiler;
import io.logloom.search.query.SolrQuery;
import io.logloom.search.query.TimeArguments;
import io.logloom.search.query.TimeRange;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Parses a rule file, and continues after each error. */
final class RuleReader {
  private static final int MAX_RULES = 1_000;
  private static final int MAX_GROUPED_RULES = 100;
  private static final int MAX_ERRORS = 200;
  private static final Duration DEFAULT_COOL_DOWN = Duration.ofMinutes(15);
  private static final Duration MAX_LENGTH = Duration.ofDays(366);

  private static final List<String> APPLICATION_KEYS =
      List.of("name", "alertRules", "emailProfiles", "slackProfiles", "webhookProfiles");
  private static final List<String> RULE_KEYS =
      List.of(
          "query",
          "name",
          "alertType",
          "alertProfiles",
          "retryInterval",
          "resultThreshold",
          "window",
          "groupBy",
          "notifyOnRecovery");

  private final Instant now;
  private final Map<String, Rule> rules = new LinkedHashMap<>();
  private final Set<RuleError> errors = new LinkedHashSet<>();

  RuleReader(Instant now) {
    this.now = now;
  }

  RuleSet read(byte[] yaml) {
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(MAX_RULES);
    Node root;
    try {
      root = new Yaml(options).compose(new UnicodeReader(new ByteArrayInputStream(yaml)));
    } catch (MarkedYAMLException e) {
      // The exception's message quotes the line, which may hold a secret. So may its problem.
      String problem = e.getProblem().replaceAll("\\S{40,}|\\S*://\\S*", "…");
      return RuleSet.unreadable(e.getProblemMark().getLine() + 1, "Not YAML: " + problem);
    } catch (YAMLException e) {
      return RuleSet.unreadable(0, "Not YAML in UTF-8: " + e.getMessage());
    }
    if (root != null && !root.getTag().equals(Tag.NULL)) {
      forEach(List.of(root), this::readFile);
    }
    return new RuleSet(
        List.copyOf(rules.values()),
        errors.stream().sorted(comparingInt(RuleError::line)).toList(),
        true);
  }

  private void readFile(Node root) {
    YamlSection file = section(root, "a file of rules", List.of("applications"));
    forEach(file.list("applications"), this::readApplication);
  }

  private void readApplication(Node node) {
    YamlSection section = section(node, "an application", APPLICATION_KEYS);
    Application application = section.required("name", Application::parse);
    List<Profile> profiles = new ArrayList<>();
    forEach(section.list("emailProfiles"), item -> profiles.add(email(item)));
    forEach(section.list("slackProfiles"), item -> profiles.add(hook(item, Channel.SLACK)));
    forEach(section.list("webhookProfiles"), item -> profiles.add(hook(item, Channel.WEBHOOK)));
    forEach(section.list("alertRules"), item -> add(rule(item, application, profiles)));
  }

  private void add(Rule rule) {
    if (rules.size() >= MAX_RULES
        || (rule.groupBy() != null
            && rules.values().stream().filter(other -> other.groupBy() != null).count()
                >= MAX_GROUPED_RULES)) {
      throw new RuleException(
          rule.line(),
          "A file can have %d rules, %d of them with 'groupBy'"
              .formatted(MAX_RULES, MAX_GROUPED_RULES));
    }
    Rule earlier = rules.putIfAbsent(rule.id(), rule);
    if (earlier != null) {
      throw new RuleException(
          rule.line(), "The rule at line %d has the same name".formatted(earlier.line()));
    }
  }

  private Rule rule(Node node, Application application, List<Profile> profiles) {
    YamlSection rule = section(node, "a rule", RULE_KEYS);
    rule.optional("alertType", RuleReader::solr);
    String query = rule.required("query", text -> text);
    SolrQuery reading = rule.required("query", this::query);
    long threshold = rule.optional("resultThreshold", RuleReader::threshold).orElse(0L);
    Duration coolDown =
        rule.optional("retryInterval", RuleReader::length).orElse(DEFAULT_COOL_DOWN);
    Optional<Duration> span = rule.optional("window", RuleReader::length);
    TimeRange range = reading.range();
    if (range != null && span.isPresent()) {
      throw new RuleException(rule.line(), "Give a time range in the query or 'window', not both");
    }
    TimeRange counted = range != null ? range : TimeRange.ofLast(span.orElse(coolDown));
    return new Rule(
        rule.optional("name", RuleReader::name)
            .map(name -> application.name() + "/" + name)
            .orElseGet(() -> derivedId(application, query + "\n" + threshold)),
        application,
        rule.line(),
        query,
        reading.search(),
        rule.required("query", text -> QueryCompiler.parse(reading.search(), now)),
        new Window(counted, /* byArrival= */ range == null),
        threshold,
        coolDown,
        rule.optional("groupBy", RuleReader::field).orElse(null),
        rule.optional("notifyOnRecovery", RuleReader::flag).orElse(true),
        chosen(rule.atLeastOne("alertProfiles"), profiles));
  }

  /** The id of a rule without a name. It stays the same when the rule moves in the file. */
  private String derivedId(Application application, String content) {
    String hash = Hashing.sha256().hashString(content, UTF_8).toString().substring(0, 6);
    String id = application.name() + "/" + hash;
    for (int copy = 2; rules.containsKey(id); copy++) {
      id = application.name() + "/" + hash + "-" + copy;
    }
    return id;
  }

  private List<Profile> chosen(List<Node> names, List<Profile> profiles) {
    Set<Profile> chosen = new LinkedHashSet<>();
    forEach(
        names,
        node -> {
          String name = YamlSection.parse("alertProfiles", node, text -> text);
          List<Profile> found = profiles.stream().filter(it -> it.name().equals(name)).toList();
          if (found.isEmpty()) {
            throw new RuleException(
                YamlSection.lineOf(node),
                "The application has no usable profile called " + YamlSection.quote(name));
          }
          chosen.addAll(found);
        });
    return List.copyOf(chosen);
  }

  private Profile email(Node node) {
    YamlSection profile = section(node, "an email profile", List.of("name", "addresses"));
    return new Profile.Email(
        profile.required("name", RuleReader::name),
        profile.atLeastOne("addresses").stream()
            .map(address -> YamlSection.parse("addresses", address, RuleReader::address))
            .toList());
  }

  private Profile hook(Node node, Channel channel) {
    YamlSection profile = section(node, "a profile", List.of("name", "url"));
    return new Profile.Hook(
        profile.required("name", RuleReader::name),
        channel,
        profile.required("url", RuleReader::url));
  }

  private YamlSection section(Node node, String what, List<String> keys) {
    return new YamlSection(node, what, keys, errors::add);
  }

  private void forEach(List<Node> nodes, Consumer<Node> reader) {
    for (int i = 0; i < nodes.size() && errors.size() < MAX_ERRORS; i++) {
      try {
        reader.accept(nodes.get(i));
      } catch (RuleException found) {
        errors.add(found.error);
      }
    }
    if (errors.size() >= MAX_ERRORS) {
      errors.add(new RuleError(0, "There are too many mistakes to read the rest of the file"));
    }
  }

  private static String solr(String type) {
    require(
        !type.equalsIgnoreCase("sql"),
        "sql rules are not supported, since they query a database and not logs; this one is left out");
    require(type.equalsIgnoreCase("solr"), "expected solr");
    return type;
  }

  private SolrQuery query(String text) {
    require(!text.isEmpty(), "it is empty; * matches every event");
    SolrQuery query = SolrQuery.parse(text);
    TimeRange range = query.range();
    long millis = now.toEpochMilli();
    require(
        range == null || range.first(millis) < Math.min(millis, range.last(millis)),
        "its time range holds no time before NOW");
    return query;
  }

  private static String name(String text) {
    require(
        text.matches("[^\\p{Cc}/]{1,100}"),
        "expected 1 to 100 characters on a line, with no slash");
    return text;
  }

  private static String field(String text) {
    require(text.matches("\\S{1,100}"), "expected the name of one field, such as host");
    return text;
  }

  private static long threshold(String text) {
    require(
        text.matches("-1|\\d{1,15}"),
        "expected how many events to allow, or -1 to fire when there are none");
    return Long.parseLong(text);
  }

  /** A bare number means minutes, as in Pulse. Pulse checks once a minute, so 0 means 1. */
  private static Duration length(String text) {
    require(
        text.matches("\\d{1,9}[smhdw]?") && !text.matches("0+\\D"),
        "expected minutes, or a length of time such as 30s, 10m or 2h");
    Duration length =
        text.matches("\\d+")
            ? Duration.ofMinutes(Math.max(1, Long.parseLong(text)))
            : TimeArguments.duration(text);
    require(length.compareTo(MAX_LENGTH) <= 0, "it can be a year at most");
    return length;
  }

  private static boolean flag(String text) {
    require(text.matches("(?i)true|false|yes|no"), "expected true or false");
    return text.matches("(?i)true|yes");
  }

  private static InternetAddress address(String text) {
    String expected = "expected one mail address, such as ops@example.com";
    require(text.matches("\\P{Cc}+"), expected);
    try {
      return new InternetAddress(text, true);
    } catch (AddressException e) {
      throw new IllegalArgumentException(expected, e);
    }
  }

  private static URI url(String text) {
    String expected = "expected a URL that starts with https:// or http://";
    try {
      URI url = new URI(text);
      require(
          text.matches("https?://.+") && url.getHost() != null && url.getPort() <= 65_535,
          expected);
      return url;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(expected, e);
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
