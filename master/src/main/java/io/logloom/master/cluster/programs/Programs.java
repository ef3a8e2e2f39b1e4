package io.logloom.master.cluster.programs;

import static io.logloom.http.AccessRule.PUBLIC;

import com.google.common.collect.Maps;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.settings.AccessSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.Payload;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.programs.LevelRoutes;
import io.logloom.master.api.programs.PreferenceRoutes;
import io.logloom.master.api.programs.RunRoutes;
import io.logloom.master.api.programs.UnreachableJobs;
import io.logloom.master.cdap.CdapProgramRoutes;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.ProgramLauncher.Activity;
import io.logloom.master.cluster.ProgramLauncher.Phase;
import io.logloom.master.security.access.RunTokens;
import io.logloom.publish.PublisherSettings;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.ProgramSpec;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Launches programs and remembers their runs. Any master may, whether or not it leads. */
public final class Programs implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Programs.class);

  public static final int RUNS_KEPT = 1_000;

  private final Settings settings;
  private final Installation installation;
  private final Coordination coordination;
  private final ProgramLauncher launcher;
  private final RunHistory history;
  private final Preferences preferences;
  private final CollectorDirectory collectors;
  private final Optional<RunTokens> tokens;

  /** What a user asks to run, but for the jars. The levels win over any among the arguments. */
  public record Order(
      StreamId stream,
      String mainClass,
      List<String> arguments,
      List<LoggerLevel> levels,
      ContainerSpec containers,
      @Nullable String user) {}

  public Programs(
      Settings settings,
      Installation installation,
      Coordination coordination,
      ProgramLauncher launcher) {
    this.settings = settings;
    this.installation = installation;
    this.coordination = coordination;
    this.launcher = launcher;
    this.history = new RunHistory(new Runs(coordination), launcher, RUNS_KEPT);
    this.preferences = new Preferences(coordination);
    this.collectors = new CollectorDirectory(coordination);
    this.tokens =
        settings.get(AccessSettings.ENABLED)
            ? Optional.of(new RunTokens(coordination, history))
            : Optional.empty();
  }

  public void addRoutes(Router router, UnreachableJobs unreachable) {
    router
        .tagged(ApiTags.OPERATIONS)
        .get(
            "/v3/publisher",
            PUBLIC,
            request -> Response.json(PublisherConfig.forAnyone(settings, collectors)))
        .about("getPublisherSettings", "What a publisher has to know")
        .answers(Payload.json(Payload.mapOf(String.class)));
    new RunRoutes(this, history).addRoutes(router);
    new PreferenceRoutes(preferences).addRoutes(router);
    new LevelRoutes(coordination, history, unreachable).addRoutes(router);
    new CdapProgramRoutes(coordination, history).addRoutes(router);
  }

  /** Whether Logloom launched this run of the stream, and still remembers it. */
  public boolean hasLaunched(StreamId stream, String run) throws IOException {
    return history.status(stream, run).isPresent();
  }

  /**
   * Launches a program. The first jar is its own.
   *
   * @throws IllegalArgumentException for an order that cannot work; nothing was launched
   */
  public RunStatus launch(Order order, List<Path> jars) throws IOException, InterruptedException {
    history.forgetOldRuns();
    List<LoggerLevel> asked =
        Stream.concat(LevelKeys.among(order.arguments()).stream(), order.levels().stream())
            .toList();
    String id = UUID.randomUUID().toString();
    ProgramSpec spec =
        new ProgramSpec(
            order.stream(),
            id,
            order.mainClass(),
            order.arguments(),
            order.containers().count(),
            preferences.levelsAtLaunch(order.stream(), asked),
            Maps.filterKeys(settings.toMap(), Coordination.ADDRESS_SETTINGS::contains),
            publisherSettings(order.stream(), id));
    try (ScratchDirectory scratch = scratch()) {
      ProgramBundle bundle =
          ProgramBundle.create(
              scratch.path().resolve("bundle"), spec, jars, installation.programLogging());
      // The spec holds secrets.
      Files.setPosixFilePermissions(
          bundle.directory(), PosixFilePermissions.fromString("rwx------"));
      bundle.check();
      long startedAt = System.currentTimeMillis();
      String application = launcher.launch(bundle, order.containers(), order.user()).orElse(null);
      Run run = Run.of(spec, application, startedAt);
      history.add(run);
      LOG.info("Launched run {} of {}", run.id(), run.stream());
      return RunStatus.of(run, new Activity(Phase.PENDING, ""), List.of());
    }
  }

  /** The run that is this YARN application, if Logloom launched it. */
  public Optional<RunStatus> runOf(String application) throws IOException {
    return history.list(run -> application.equals(run.application()), 1).stream().findFirst();
  }

  private Map<String, String> publisherSettings(StreamId stream, String run) throws IOException {
    Map<String, String> values = PublisherConfig.forProgram(settings, collectors.urls());
    if (tokens.isPresent() && values.containsKey(PublisherSettings.TRANSPORT)) {
      values.put(PublisherSettings.TOKEN, tokens.get().issue(stream, run));
    }
    return values;
  }

  public ScratchDirectory scratch() throws IOException {
    return installation.scratch(settings);
  }

  @Override
  public void close() {
    tokens.ifPresent(RunTokens::close);
  }
}
