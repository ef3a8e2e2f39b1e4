package io.logloom.master.cluster.programs;

import com.google.common.collect.Maps;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.levels.LoggerLevel;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.Installation;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.ProgramLauncher.Activity;
import io.logloom.master.cluster.ProgramLauncher.Phase;
import io.logloom.publish.PublisherSettings;
import io.logloom.record.StreamId;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.ProgramSpec;
import io.logloom.runnables.program.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Launches programs and remembers their runs. Any master may, whether or not it leads. */
public final class Programs {
  private static final Logger LOG = LoggerFactory.getLogger(Programs.class);

  public static final int RUNS_KEPT = 1_000;

  private final Settings settings;
  private final Installation installation;
  private final ProgramLauncher launcher;
  private final RunHistory history;
  private final Preferences preferences;
  private final CollectorDirectory collectors;
  private final Optional<TokenIssuer> tokens;
  private final InstantSource clock;

  /** Gives a run the secret of a token with which it can write its own stream. */
  public interface TokenIssuer {
    String issue(StreamId stream, String run) throws IOException;
  }

  /** What a user asks to run, but for the jars. The levels win over any among the arguments. */
  public record Order(
      StreamId stream,
      String mainClass,
      List<String> arguments,
      List<LoggerLevel> levels,
      ContainerSpec containers,
      @Nullable String user) {}

  /** There are {@code tokens} only where callers have to sign in. */
  public Programs(
      Settings settings,
      Installation installation,
      Coordination coordination,
      ProgramLauncher launcher,
      RunHistory history,
      Optional<TokenIssuer> tokens,
      InstantSource clock) {
    this.settings = settings;
    this.installation = installation;
    this.launcher = launcher;
    this.history = history;
    this.preferences = new Preferences(coordination);
    this.collectors = new CollectorDirectory(coordination);
    this.tokens = tokens;
    this.clock = clock;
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
      long startedAt = clock.millis();
      String application = launcher.launch(bundle, order.containers(), order.user()).orElse(null);
      Run run = Run.of(spec, application, startedAt);
      history.add(run);
      LOG.info("Launched run {} of {}", run.id(), run.stream());
      return RunStatus.of(run, new Activity(Phase.PENDING, ""), List.of());
    }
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
}
