package io.logloom.master.jobs;

import com.google.common.reflect.Reflection;
import io.logloom.coordination.TestZooKeeper;
import io.logloom.core.decorate.Chain;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.http.Caller;
import io.logloom.http.Grant;
import io.logloom.http.access.Namespaces;
import io.logloom.http.access.PlacementRule;
import io.logloom.http.access.Roles;
import io.logloom.master.cluster.programs.RunStatus;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.LocalStorage;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Masters that share a store, a fake ResourceManager and a clock. Nothing runs by itself. */
abstract class JobsTestBase {
  static final Caller ADMIN = Caller.UNCHECKED;

  private static TestZooKeeper zooKeeper;

  @TempDir Path root;

  Instant now = Instant.parse("2027-01-31T08:00:00Z");
  final InstantSource clock = () -> now;
  final FakeYarn yarn = new FakeYarn(clock);
  final Map<String, RunStatus> runs = new HashMap<>();

  /** The namespaces of which the store cannot say what they hold. */
  final Set<String> unreadable = new HashSet<>();

  final Roles roles = new Roles(zooKeeper.coordination(), user -> Set.of(), this::gets);
  Retention retention = Retention.ofDays(7);
  int partitions = 4;

  /** The jobs of which {@code default/yarn} has events. */
  final Set<String> inDefault = new HashSet<>();

  int maxJobs = 1_000_000;
  boolean secured = true;
  boolean harvests;

  /** Gets the name of each of the storage's methods before it runs. */
  IOConsumer<String> fault = IOConsumer.noop();

  @BeforeAll
  static void startZooKeeper() throws Exception {
    zooKeeper = TestZooKeeper.start();
  }

  @AfterAll
  static void stopZooKeeper() throws Exception {
    zooKeeper.close();
  }

  @BeforeEach
  void clearRoles() throws IOException {
    zooKeeper.coordination().delete("/access");
  }

  /**
   * A master that has read the store. The namespace {@code clinic} hides social security numbers.
   */
  Jobs start() throws IOException {
    Jobs master = open();
    master.catalog().sync(false);
    return master;
  }

  Jobs open() {
    Step ssn = new Step(Step.Action.REDACT, "ssn", List.of(Scope.parse("clinic")), Map.of());
    Chain chain = new Chain(0, "key", List.of(ssn), List.of());
    JobCatalog catalog =
        new JobCatalog(storage(), () -> retention, end -> harvests, maxJobs, clock);
    PlacementRule rule = new PlacementRule(roles, secured);
    LaunchedJobs launched =
        new LaunchedJobs("logloom", "logloom", id -> Optional.ofNullable(runs.get(id)));
    JobRecorder recorder = new JobRecorder(catalog, yarn, launched, rule, () -> chain, clock);
    JobResolver resolver = new JobResolver(catalog, roles);
    return new Jobs(
        catalog,
        recorder,
        new JobPoller(yarn, catalog, recorder, clock),
        new JobPlacer(catalog, recorder, rule, () -> partitions, inDefault::contains, clock),
        resolver,
        new JobEvents(catalog, resolver, rule));
  }

  Storage storage() {
    Storage local = LocalStorage.ownerOnly(root);
    return Reflection.newProxy(
        Storage.class,
        (proxy, method, arguments) -> {
          fault.accept(method.getName());
          try {
            return method.invoke(local, arguments);
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  /** One round of a leader's duties, and the pause after it. */
  void lead(Jobs master) throws IOException {
    master.poller().poll(true);
    master.catalog().sync(true);
    pass(Duration.ofSeconds(2));
  }

  void pass(Duration time) {
    now = now.plus(time);
  }

  static JobEntry entry(Jobs master, String id) throws IOException {
    return master.resolver().withId(id, ADMIN).orElseThrow();
  }

  static List<String> ids(Jobs master, Caller caller) throws IOException {
    return master.resolver().jobs(caller, job -> true).stream().map(JobEntry::id).sorted().toList();
  }

  Harvest harvest(Harvest.State state) {
    return new Harvest(state, false, false, clock.millis(), null, Map.of());
  }

  static JobPlacer.Claim claim(@Nullable String owner, PlacementRule.Choice choice) {
    return new JobPlacer.Claim(owner, null, choice, null);
  }

  static Caller service(String... grants) {
    return new Caller("service", Caller.Kind.SERVICE, Stream.of(grants).map(Grant::parse).toList());
  }

  /** Gives the user these grants, whose namespaces become teams'. */
  void grant(String user, String... texts) throws IOException {
    List<Grant> grants = Stream.of(texts).map(Grant::parse).toList();
    for (String namespace : Grant.namespacesIn(grants)) {
      roles.namespaces().settle(new Namespaces.Entry(namespace, Namespaces.Kind.TEAM, "a role"));
    }
    roles.update(user, role -> new Roles.Role(user, grants, List.of(user), List.of()));
  }

  List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(root.resolve("_logloom/jobs"))) {
      return files.sorted().toList();
    }
  }

  /** The JSON of all the catalog's files. */
  String storedText() throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : files()) {
      text.append(
          new String(Documents.unpack("", Files.readAllBytes(file)), StandardCharsets.UTF_8));
    }
    return text.toString();
  }

  private boolean gets(String user, Namespaces namespaces) throws IOException {
    Namespaces.Entry own = new Namespaces.Entry(user, Namespaces.Kind.PERSON, "came first");
    return !unreadable.contains(user) && namespaces.settle(own) == Namespaces.Kind.PERSON;
  }
}
