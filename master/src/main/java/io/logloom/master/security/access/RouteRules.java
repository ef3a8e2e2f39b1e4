package io.logloom.master.security.access;

import static io.logloom.http.AccessRule.everywhere;
import static io.logloom.http.AccessRule.on;
import static io.logloom.http.AccessRule.somewhere;
import static io.logloom.http.Right.ADMIN;
import static io.logloom.http.Right.AUDIT;
import static io.logloom.http.Right.OPERATE;
import static io.logloom.http.Right.READ;
import static io.logloom.http.Right.RUN;
import static io.logloom.http.Right.WRITE;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.logloom.core.event.Scope;
import io.logloom.http.AccessRule;
import io.logloom.http.Request;
import io.logloom.master.cdap.ProgramPath;
import io.logloom.master.ui.WebUi;
import io.logloom.record.StreamId;
import io.logloom.runnables.collector.http.CollectorRoutes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Who may call what. Where a rule says "somewhere", the handler keeps to the caller's part. */
public final class RouteRules {
  private static final Scope SYSTEM = new Scope("system", null, null);
  private static final AccessRule OPERATOR = everywhere(OPERATE);

  /** Enough for a monitor, which should not be able to change anything. */
  private static final AccessRule OBSERVER = on(READ, request -> Optional.of(SYSTEM)).or(OPERATOR);

  private static final String PROGRAM = ProgramPath.PROGRAM;
  private static final String SERVICE = ProgramPath.SERVICE;

  private final ImmutableMap.Builder<String, AccessRule> rules = ImmutableMap.builder();

  private final ImmutableSet.Builder<String> reads = ImmutableSet.builder();

  private RouteRules() {}

  /** By method and pattern, as in {@code GET /v3/logs}. */
  public static Map<String, AccessRule> all() {
    return table().rules.buildOrThrow();
  }

  /** The routes that read events, and so count towards their caller's share of the master. */
  public static Set<String> reads() {
    return table().reads.build();
  }

  private static RouteRules table() {
    RouteRules table = new RouteRules();
    table.addGeneral();
    table.addReading();
    table.addPrograms();
    table.addCluster();
    table.rules.putAll(CollectorRoutes.RULES);
    return table;
  }

  /** Throws unless each route has a rule, so that none is forgotten where nobody signs in. */
  public static void checkCover(List<String> routes) {
    Set<String> lacking = Sets.difference(Set.copyOf(routes), all().keySet());
    if (!lacking.isEmpty()) {
      throw new IllegalStateException("RouteRules has no rule for " + lacking);
    }
  }

  private void addGeneral() {
    add(
        AccessRule.PUBLIC,
        "GET /ping",
        "GET /status",
        "GET /v3/session",
        "POST /v3/session",
        "POST /v3/session/end",
        "GET /v3/publisher",
        "GET /ui/{edition}/{file}",
        "GET /ui/{edition}/{folder}/{file}");
    WebUi.PAGES.forEach(page -> add(AccessRule.PUBLIC, "GET " + page));
    add(
        AccessRule.SIGNED_IN,
        "GET /v3/whoami",
        "GET /v3/tokens",
        "POST /v3/tokens",
        "POST /v3/tokens/{id}/revoke");
    add(
        everywhere(ADMIN),
        "GET /v3/owners",
        "POST /v3/owners",
        "GET /v3/roles",
        "POST /v3/roles/{role}/add",
        "POST /v3/roles/{role}/remove");
    add(
        everywhere(ADMIN),
        "GET /v3/decorators",
        "PUT /v3/decorators",
        "POST /v3/decorators/rotate-key");
    addRead(somewhere(AUDIT), "POST /v3/vault/search");
    // The query finds a value in every namespace, so it would confirm a guess at anybody's secret.
    add(everywhere(AUDIT), "POST /v3/vault/digests", "GET /v3/vault/reads");
    add(somewhere(WRITE), "GET /v3/files/{source}", "POST /v3/files");
    addRead(somewhere(WRITE), "POST /v3/files/{source}/comparison");
  }

  private void addReading() {
    add(
        AccessRule.SIGNED_IN,
        "GET /v3/search/explain",
        "GET /v3/search/fields",
        "GET /v3/schema",
        "GET /v3",
        "GET /v3/openapi.json");
    addRead(
        somewhere(READ),
        "GET /v3/logs",
        "GET /v3/search",
        "GET /v3/search/context",
        "GET /v3/search/count",
        "GET /v3/search/histogram",
        "GET /v3/search/top",
        "GET /v3/search/patterns",
        "GET /v3/search/leaks",
        "GET /v3/why/{id}",
        "GET /v3/alerts/test",
        "POST /v3/alerts/test",
        "POST /v3/metrics/query",
        "POST /v3/metrics/search");
    for (String logs : List.of("/logs", "/logs/next", "/logs/prev")) {
      addRead(
          on(READ, RouteRules::program), "GET " + PROGRAM + logs, "GET " + ProgramPath.RUN + logs);
      addRead(on(READ, RouteRules::service), "GET " + SERVICE + logs);
    }
    add(
        somewhere(READ),
        "GET /v3/alerts",
        "GET /v3/alerts/notifications",
        "GET /v3/alerts/silences",
        "POST /v3/alerts/check");
    add(
        somewhere(OPERATE),
        "POST /v3/alerts/silences",
        "DELETE /v3/alerts/silences/{id}",
        "POST /v3/alerts/silences/{id}/end");
    add(somewhere(READ, OPERATE), "GET /v3/usage", "GET /v3/retention");
    addRead(
        on(OPERATE, RouteRules::scope),
        "POST /v3/retention",
        "POST /v3/retention/reset",
        "POST /v3/delete");
  }

  private void addPrograms() {
    add(on(RUN, RouteRules::launched), "POST /v3/runs");
    add(
        somewhere(READ, OPERATE, RUN),
        "GET /v3/runs",
        "GET /v3/runs/{run}",
        "GET /v3/levels",
        "GET /v3/preferences");
    add(somewhere(OPERATE, RUN), "POST /v3/runs/stop", "POST /v3/levels", "POST /v3/levels/reset");
    add(on(OPERATE, RouteRules::scope), "POST /v3/preferences", "POST /v3/preferences/reset");
    add(
        on(WRITE, request -> Optional.of(request.required("stream", Scope::parse))),
        "GET /v3/levels/current");
    AccessRule controller = on(OPERATE, RouteRules::program).or(on(RUN, RouteRules::program));
    add(on(READ, RouteRules::program).or(controller), "GET " + PROGRAM + "/status");
    for (String run : List.of(ProgramPath.RUN, ProgramPath.VERSIONED_RUN)) {
      add(controller, "PUT " + run + "/loglevels", "POST " + run + "/resetloglevels");
    }
    add(
        on(OPERATE, RouteRules::service),
        "PUT " + SERVICE + "/loglevels",
        "POST " + SERVICE + "/resetloglevels");
  }

  private void addCluster() {
    add(AccessRule.SIGNED_IN, "GET /v3/system/services/status", "GET " + SERVICE + "/status");
    add(
        OBSERVER,
        "GET /v3/status",
        "GET /metrics",
        "GET /v3/system/services",
        "GET " + SERVICE + "/instances",
        "GET " + SERVICE + "/latest-restart",
        "GET " + SERVICE + "/live-info",
        "GET /v3/pipelines",
        "GET /v3/agents");
    add(
        OPERATOR,
        "PUT " + SERVICE + "/instances",
        "POST " + SERVICE + "/restart",
        "POST " + SERVICE + "/instances/{instance}/restart",
        "POST /v3/doctor",
        "POST /v3/flush",
        "POST /v3/gaps/acknowledge",
        "POST /v3/verify");
    AccessRule agent = on(WRITE, request -> Optional.of(SYSTEM));
    add(agent, "POST /v3/agents/reports/{id}");
    add(agent.or(OBSERVER), "GET /v3/agents/paths");
    // These run code that sees every event, or make hosts send any of their files.
    add(
        everywhere(ADMIN),
        "POST /v3/pipelines/check",
        "POST /v3/pipelines/reload",
        "POST /v3/agents/paths",
        "POST /v3/agents/paths/remove");
    // This can take records from readers that are none of Logloom's.
    add(everywhere(ADMIN), "POST /v3/topic/adopt");
  }

  private void add(AccessRule rule, String... routes) {
    Arrays.stream(routes).forEach(route -> rules.put(route, rule));
  }

  private void addRead(AccessRule rule, String... routes) {
    add(rule, routes);
    reads.add(routes);
  }

  private static Optional<Scope> scope(Request request) {
    return Optional.of(request.required("scope", Scope::parse));
  }

  private static Optional<Scope> program(Request request) {
    return Optional.of(
        new Scope(request.path("namespace"), request.path("app"), request.path("program")));
  }

  private static Optional<Scope> service(Request request) {
    return Optional.of(new Scope(SYSTEM.namespace(), "services", request.path("service")));
  }

  private static Optional<Scope> launched(Request request) {
    return Optional.of(
        new Scope(
            request.optional("namespace").orElse(StreamId.DEFAULT_NAMESPACE),
            request.required("application"),
            request.required("program")));
  }
}
