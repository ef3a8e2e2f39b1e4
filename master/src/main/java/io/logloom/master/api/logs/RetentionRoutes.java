package io.logloom.master.api.logs;

import static io.logloom.http.AccessRule.somewhere;
import static io.logloom.http.Parameter.flag;
import static io.logloom.http.Parameter.integer;
import static io.logloom.http.Parameter.text;
import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import io.logloom.client.api.Hint;
import io.logloom.client.api.StoreApi.Removal;
import io.logloom.client.api.StoreApi.RetentionList;
import io.logloom.client.api.StoreApi.RetentionRule;
import io.logloom.client.api.StoreApi.StreamUsage;
import io.logloom.client.api.StoreApi.Usage;
import io.logloom.coordination.Quotas;
import io.logloom.coordination.RetentionRules;
import io.logloom.coordination.TopicOwnership;
import io.logloom.core.event.IsoTimeWriter;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.kafka.TopicState;
import io.logloom.http.ApiException;
import io.logloom.http.Parameter;
import io.logloom.http.Request;
import io.logloom.http.Right;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Parameters;
import io.logloom.master.api.Rights;
import io.logloom.record.QuotaLevel;
import io.logloom.search.LogReader;
import io.logloom.search.plan.ClusterState;
import io.logloom.search.plan.Snapshot;
import io.logloom.search.query.TimeArguments;
import io.logloom.store.Store;
import io.logloom.store.inspect.Inventory;
import io.logloom.store.parquet.StreamSummary;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** The routes for storage usage, retention rules and deletion. */
public final class RetentionRoutes {
  /** A long backlog in Kafka must not keep anyone from deleting. */
  private static final Duration COUNTING_TIME = Duration.ofMinutes(1);

  private static final Parameter DRY_RUN = flag("dryRun").about("Only says what would be removed.");

  private final Store store;
  private final ClusterState cluster;
  private final LogReader reader;
  private final ScopeLookup scopes;
  private final RetentionRules rules;
  private final TopicOwnership ownership;
  private final Quotas quotas;
  private final InstantSource clock;

  public RetentionRoutes(
      Store store,
      ClusterState cluster,
      LogReader reader,
      ScopeLookup scopes,
      RetentionRules rules,
      TopicOwnership ownership,
      InstantSource clock) {
    this.store = store;
    this.cluster = cluster;
    this.reader = reader;
    this.scopes = scopes;
    this.rules = rules;
    this.ownership = ownership;
    this.quotas = new Quotas(ownership.coordination());
    this.clock = clock;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.OPERATIONS);
    Router explained = api.explained();
    api.get("/v3/usage", somewhere(Right.READ, Right.OPERATE), Usage.class, this::usage)
        .about("getUsage", "The stored streams, largest first")
        .with(Parameters.ANY_SCOPE);
    api.get("/v3/retention", somewhere(Right.READ, Right.OPERATE), RetentionList.class, this::list)
        .about("getRetention", "How many days events are kept");
    explained
        .post("/v3/retention", Rights.SCOPE_OPERATOR, Removal.class, this::set)
        .takesSlot()
        .about("setRetention", "Sets a scope's retention")
        .with(Parameters.SCOPE, integer("days").required())
        .with(
            flag("new")
                .about(
                    "Accepts a scope that has not logged yet, and has nearly the name of one that has."))
        .with(DRY_RUN);
    explained
        .post("/v3/retention/reset", Rights.SCOPE_OPERATOR, Removal.class, this::reset)
        .takesSlot()
        .about("resetRetention", "Removes a scope's rule")
        .with(Parameters.SCOPE, DRY_RUN);
    explained
        .post("/v3/delete", Rights.SCOPE_OPERATOR, Removal.class, this::delete)
        .takesSlot()
        .about("deleteEvents", "Deletes a scope's events")
        .with(Parameters.SCOPE, text("until").about("Only those received before this time."))
        .with(DRY_RUN);
  }

  private RetentionList list(Request request) throws IOException {
    Retention retention = rules.current();
    return new RetentionList(
        retention.days(),
        retention.rules().stream()
            .filter(
                rule ->
                    request.caller().maySome(Right.READ, rule.scope())
                        || request.caller().maySome(Right.OPERATE, rule.scope()))
            .map(rule -> new RetentionRule(rule.scope().toString(), rule.days()))
            .sorted(comparing(RetentionRule::scope))
            .toList());
  }

  private Usage usage(Request request) throws IOException {
    Optional<Scope> scope = request.optional("scope", Scope::parse);
    Retention retention = rules.current();
    Inventory inventory;
    List<String> problems = new ArrayList<>();
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      inventory = Inventory.of(store, snapshot.manifests());
      problems.addAll(snapshot.problems().values());
      problems.addAll(inventory.problems());
    }
    long now = cluster.now();
    List<StreamSummary> parts =
        inventory.parts().stream()
            .filter(part -> part.lastReceived() >= retention.cutoff(part.stream(), now))
            .filter(part -> request.caller().sees(part.stream()))
            .filter(part -> scope.isEmpty() || scope.get().contains(part.stream()))
            .toList();
    return new Usage(
        StreamSummary.combine(parts.stream()).stream()
            .sorted(comparingLong(stream -> -stream.bytes()))
            .map(
                stream ->
                    new StreamUsage(
                        stream.stream().toString(),
                        stream.events(),
                        stream.bytes(),
                        IsoTimeWriter.format(stream.firstReceived()),
                        retention.daysOf(stream.stream())))
            .toList(),
        problems.stream().map(problem -> "Some events are not counted. " + problem).toList(),
        scope.isPresent() && parts.isEmpty() ? check(request, scope.get()) : overQuota(parts));
  }

  private List<Hint> overQuota(List<StreamSummary> parts) {
    Quotas.Table table = quotas.recent();
    long now = clock.millis();
    return parts.stream()
        .map(part -> part.stream().namespace())
        .distinct()
        .filter(namespace -> table.levelOf(namespace, now) != QuotaLevel.ALL)
        .sorted()
        .map(
            namespace ->
                new Hint(
                    "%s is over its daily quota, and takes %s; 'logloom quota' says how much was dropped"
                        .formatted(namespace, table.levelOf(namespace, now).inWords())))
        .toList();
  }

  private Removal set(Request request) throws IOException {
    request.required("days");
    return setRule(request, OptionalInt.of(request.integer("days", 0, 1, Retention.MAX_DAYS)));
  }

  private Removal reset(Request request) throws IOException {
    return setRule(request, OptionalInt.empty());
  }

  private Removal setRule(Request request, OptionalInt days) throws IOException {
    Scope scope = request.required("scope", Scope::parse);
    Retention current = rules.current();
    boolean hasRule = current.rules().stream().anyMatch(rule -> rule.scope().equals(scope));
    // A rule that 0.1.0 accepted can be removed, whatever its scope.
    if (days.isPresent() || !hasRule) {
      scope.matchable();
    }
    UnaryOperator<Retention> change = retention -> retention.withRule(scope, days);
    boolean shortens = change.apply(current).daysOf(scope) < current.daysOf(scope);
    List<Hint> hints = hasRule ? List.of() : checkNewRule(request, scope);
    return change(request, change, shortens, hints);
  }

  private Removal delete(Request request) throws IOException {
    Scope scope = request.required("scope", Scope::parseMatchable);
    long until =
        request
            .optional("until", text -> TimeArguments.parse(text, clock.instant(), Long.MAX_VALUE))
            .orElse(Long.MAX_VALUE);
    // By Kafka's clock, which stamps receipts: ours might miss the last events, or take later ones.
    TopicState state = ownership.topic().state();
    long latest = ownership.topic().latestReceipt(state);
    try (Snapshot snapshot = Snapshot.take(cluster, store)) {
      latest =
          snapshot.manifests().stream()
              .mapToLong(manifest -> manifest.position().lastReceived())
              .reduce(latest, Math::max);
    }
    Optional<String> problem = state.problem();
    if (until > latest + 1 && problem.isPresent()) {
      throw ApiException.unavailable(
          "%s, so its latest events might be spared. Delete until %s, or try again later"
              .formatted(problem.get(), IsoTimeWriter.format(latest + 1)));
    }
    Retention.Deletion deletion = new Retention.Deletion(scope, Math.min(until, latest + 1));
    List<Hint> hints = new ArrayList<>(check(request, scope));
    if (!ownership.isOurs()) {
      hints.add(
          new Hint(
              "Kafka keeps the text for its own retention, because the topic may be another's and is not trimmed; see 'logloom doctor'"));
    }
    return change(request, retention -> retention.withDeletion(deletion), true, hints);
  }

  private List<Hint> check(Request request, Scope scope) throws IOException {
    return scopes.check(scope.toString(), request.caller()::sees, "");
  }

  /** A rule may come before its scope's first event, but one with a typo would keep nothing. */
  private List<Hint> checkNewRule(Request request, Scope scope) throws IOException {
    return request.flag("new")
        ? scopes.hints(scope.toString(), request.caller()::sees)
        : scopes.check(scope.toString(), request.caller()::sees, " If not, add --new");
  }

  private Removal change(
      Request request, UnaryOperator<Retention> change, boolean mayRemove, List<Hint> hints)
      throws IOException {
    boolean dryRun = request.flag("dryRun");
    Retention current = rules.current();
    RemovalCount count = new RemovalCount(current, change.apply(current), cluster.now());
    if (mayRemove) {
      try {
        reader.within(COUNTING_TIME).scan(count.selection(), count, count);
      } catch (IOException e) {
        // A read needs the vault too, which the change does not.
        count.notice(String.valueOf(e.getMessage()));
      }
    }
    if (!dryRun) {
      rules.update(change);
    }
    return new Removal(!dryRun, count.events(), count.bytes(), count.notices(), hints);
  }
}
