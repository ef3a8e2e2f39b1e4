package io.logloom.master.api.files;

import static io.logloom.http.Parameter.int64;
import static io.logloom.http.Parameter.repeated;
import static io.logloom.http.Parameter.text;

import io.logloom.client.api.FilesApi.AgentList;
import io.logloom.client.api.FilesApi.AgentPath;
import io.logloom.client.api.FilesApi.AgentPaths;
import io.logloom.client.api.Status.Agent;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.http.AccessRule;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** {@code /v3/agents}: the agents report here, and learn in return what to follow. */
public final class AgentRoutes {
  private static final String REPORTS = "/agents";
  private static final List<String> OPTIONS =
      List.of("namespace", "app", "program", "pattern", "timezone", "encoding");
  private static final int MAX_PATHS = 200;
  private static final int MAX_PROBLEMS = 10;
  private static final int MAX_TEXT_LENGTH = 500;

  /** Agents report every few seconds, which for a large cluster is too often for ZooKeeper. */
  private static final Duration STORED_EVERY = Duration.ofSeconds(20);

  private static final Duration SILENT_AFTER = Duration.ofSeconds(60);
  private static final Duration FORGOTTEN_AFTER = Duration.ofDays(1);

  private static final AccessRule AGENT =
      AccessRule.on(Right.WRITE, "system", request -> Rights.SYSTEM);
  private static final Parameter PATH_PATTERN =
      text("path").required().about("Absolute, and may have wildcards.");
  private static final Parameter HOSTS = text("hosts").orElse("*").about("A wildcard pattern.");

  private final Coordination coordination;
  private final Znode<AgentPaths> paths;
  private final InstantSource clock;

  public AgentRoutes(Coordination coordination, InstantSource clock) {
    this.coordination = coordination;
    this.paths = new Znode<>(coordination, "/agent-paths", new AgentPaths(List.of()));
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.FILES).explained();
    api.get("/v3/agents", Rights.OBSERVER, AgentList.class, request -> new AgentList(current()))
        .about("listAgents", "The agents that have reported within a day");
    api.post("/v3/agents/reports/{id}", AGENT, AgentPaths.class, this::report)
        .about("reportAgent", "For agents: reports, and learns what to follow")
        .with(text("host").required(), int64("pid").required(), int64("files").required())
        .with(int64("unsentBytes").required(), repeated("problem"));
    api.get(
            "/v3/agents/paths",
            AGENT.or(Rights.OBSERVER),
            AgentPaths.class,
            request -> paths.read())
        .about("listAgentPaths", "What the agents are to follow");
    // For admins only, since it can make hosts send any of their files.
    api.post("/v3/agents/paths", Rights.ADMIN, AgentPaths.class, this::add)
        .about("addAgentPath", "Has agents follow a path")
        .with(PATH_PATTERN, HOSTS, text("namespace"), text("app"), text("program"))
        .with(text("pattern"), text("timezone"), text("encoding"));
    api.post("/v3/agents/paths/remove", Rights.ADMIN, AgentPaths.class, this::remove)
        .about("removeAgentPath", "Has agents stop following a path")
        .with(PATH_PATTERN, HOSTS);
  }

  /** The agents that have reported within a day, by host. */
  public List<Agent> current() throws IOException {
    Instant now = clock.instant();
    List<Agent> agents = new ArrayList<>();
    for (var report : coordination.readChildren(REPORTS, Agent.class).entrySet()) {
      if (isOlderThan(report.getValue(), FORGOTTEN_AFTER, now)) {
        coordination.delete(REPORTS + "/" + report.getKey());
      } else {
        agents.add(asOf(report.getValue(), now));
      }
    }
    agents.sort(Comparator.comparing(Agent::host));
    return agents;
  }

  private static Agent asOf(Agent agent, Instant now) {
    boolean silent = isOlderThan(agent, SILENT_AFTER, now);
    return new Agent(
        agent.host(),
        agent.pid(),
        agent.files(),
        agent.unsentBytes(),
        agent.problems(),
        agent.lastSeen(),
        silent);
  }

  private static boolean isOlderThan(Agent report, Duration age, Instant now) {
    return Instant.parse(report.lastSeen()).plus(age).isBefore(now);
  }

  private static boolean isWorthStoring(Agent report, Agent stored) {
    return report.pid() != stored.pid()
        || !report.problems().equals(stored.problems())
        || (report.files() == 0) != (stored.files() == 0)
        || isOlderThan(stored, STORED_EVERY, Instant.parse(report.lastSeen()));
  }

  private AgentPaths report(Request request) throws IOException {
    String id = request.path("id");
    if (!id.matches("[\\w-]{1,64}")) {
      throw new IllegalArgumentException("An agent's id is up to 64 letters, digits and dashes");
    }
    Agent agent =
        new Agent(
            request.required("host", AgentRoutes::bounded),
            request.required("pid", Long::valueOf),
            request.required("files", Long::valueOf),
            request.required("unsentBytes", Long::valueOf),
            request.all("problem").stream().limit(MAX_PROBLEMS).map(AgentRoutes::bounded).toList(),
            clock.instant().truncatedTo(ChronoUnit.SECONDS).toString(),
            false);
    String znode = REPORTS + "/" + id;
    var stored = coordination.read(znode, Agent.class);
    if (stored.isEmpty() || isWorthStoring(agent, stored.get())) {
      coordination.write(znode, agent);
    }
    return new AgentPaths(
        paths.read().paths().stream().filter(path -> isFor(path, agent.host())).toList());
  }

  private AgentPaths add(Request request) throws IOException {
    AgentPath added = pathIn(request);
    if (!added.path().startsWith("/")) {
      throw new IllegalArgumentException("The path must be absolute, got '" + added.path() + "'");
    }
    if (without(paths.read(), added).size() >= MAX_PATHS) {
      throw new IllegalArgumentException(
          "There are " + MAX_PATHS + " paths already; give directories or wildcards instead");
    }
    paths.update(
        old ->
            new AgentPaths(Stream.concat(without(old, added).stream(), Stream.of(added)).toList()));
    return paths.read();
  }

  private AgentPaths remove(Request request) throws IOException {
    AgentPath removed = pathIn(request);
    if (paths.read().paths().stream().noneMatch(path -> isSame(path, removed))) {
      throw ApiException.notFound(
          "The list has no %s for hosts %s; see 'logloom agent list'"
              .formatted(removed.path(), removed.hosts()));
    }
    paths.update(old -> new AgentPaths(without(old, removed)));
    return paths.read();
  }

  private static boolean isFor(AgentPath path, String host) {
    return FileSystems.getDefault().getPathMatcher("glob:" + path.hosts()).matches(Path.of(host));
  }

  private static boolean isSame(AgentPath one, AgentPath other) {
    return one.path().equals(other.path()) && one.hosts().equals(other.hosts());
  }

  private static List<AgentPath> without(AgentPaths list, AgentPath gone) {
    return list.paths().stream().filter(path -> !isSame(path, gone)).toList();
  }

  private static AgentPath pathIn(Request request) {
    List<String> options = new ArrayList<>();
    for (String name : OPTIONS) {
      request
          .optional(name, AgentRoutes::bounded)
          .ifPresent(value -> options.add(name + "=" + value));
    }
    return new AgentPath(
        request.required("path", AgentRoutes::wildcards),
        request.optional("hosts", AgentRoutes::wildcards).orElse("*"),
        options);
  }

  private static String wildcards(String pattern) {
    FileSystems.getDefault().getPathMatcher("glob:" + bounded(pattern));
    return pattern;
  }

  private static String bounded(String text) {
    if (text.length() > MAX_TEXT_LENGTH) {
      throw new IllegalArgumentException("expected at most " + MAX_TEXT_LENGTH + " characters");
    }
    return text;
  }
}
