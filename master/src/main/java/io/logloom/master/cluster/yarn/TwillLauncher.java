package io.logloom.master.cluster.yarn;

import com.google.common.base.Throwables;
import io.logloom.coordination.Coordination;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.Installation;
import io.logloom.runnables.twill.ShippedFiles;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.twill.api.ClassAcceptor;
import org.apache.twill.api.Configs;
import org.apache.twill.api.ResourceSpecification;
import org.apache.twill.api.TwillController;
import org.apache.twill.api.TwillPreparer;
import org.apache.twill.api.TwillRunner;
import org.apache.twill.api.TwillSpecification;
import org.apache.twill.filesystem.FileContextLocationFactory;
import org.apache.twill.filesystem.Location;
import org.apache.twill.filesystem.LocationFactory;
import org.apache.twill.internal.RunIds;
import org.apache.twill.internal.appmaster.ApplicationMasterMain;
import org.apache.twill.yarn.YarnTwillRunnerService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Launches and stops Twill applications, with all that Twill needs to work on a current Java. */
final class TwillLauncher implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(TwillLauncher.class);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
  static final RetryPolicy POLL = RetryPolicy.fixed(POLL_INTERVAL);
  private static final Duration SUBMIT_TIMEOUT = Duration.ofMinutes(10);
  static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);

  /** Twill kills what is not running by then, but waiting in a queue is no failure. */
  private static final Duration QUEUE_TIMEOUT = Duration.ofDays(365);

  /** For the application master, which idles, and as the start of each container's options. */
  private static final String JVM_OPTIONS =
      String.join(
          " ",
          "-XX:TieredStopAtLevel=1",
          "-XX:+ExitOnOutOfMemoryError",
          "-Dfile.encoding=UTF-8",
          "-Dlogback.configurationFile=file:"
              + ShippedFiles.DIRECTORY.resolve(ShippedFiles.LOGBACK),
          "-Dlogloom.log.dir=<LOG_DIR>",
          "-Dlogloom.log.name=twill");

  /** Undoes for a container what suits only the application master. */
  static final String FULL_SPEED = "-XX:TieredStopAtLevel=4";

  private static final Map<String, String> TWILL_SETTINGS =
      Map.of(
          // That feature embeds Kafka 0.8 in the application master.
          Configs.Keys.LOG_COLLECTION_ENABLED, "false",
          // Left outside the heap, for classes, threads and native buffers, but at most half.
          Configs.Keys.JAVA_RESERVED_MEMORY_MB, "300",
          Configs.Keys.HEAP_RESERVED_MIN_RATIO, "0.5");

  private final Settings settings;
  private final Installation installation;
  private final ResourceManager resourceManager;
  private final JavaRuntime java;
  private final TwillState state;
  private final InstantSource clock;
  private final YarnTwillRunnerService runner;

  /** Puts an application's own files into a directory, which becomes the {@link ShippedFiles}. */
  interface Shipment {
    void fill(Path directory) throws IOException;
  }

  /** An application, and all that it is launched with. */
  record Submission(
      TwillSpecification application,
      ContainerSpec containers,
      Shipment shipment,
      Consumer<TwillPreparer> options) {
    Submission with(Consumer<TwillPreparer> more) {
      return new Submission(application, containers, shipment, options.andThen(more));
    }
  }

  TwillLauncher(
      Settings settings,
      Installation installation,
      YarnConfiguration hadoop,
      Coordination coordination,
      ResourceManager resourceManager,
      InstantSource clock)
      throws IOException {
    this.settings = settings;
    this.installation = installation;
    this.resourceManager = resourceManager;
    this.java = new JavaRuntime(settings);
    expectFailedApplications();
    this.state = new TwillState(settings, hadoop, coordination, clock);
    this.clock = clock;
    this.runner = startRunner(hadoop, state.zooKeeper(), state.locations());
  }

  /**
   * Twill throws an uncaught exception when an application fails. It is no error of the master, and
   * the run's status already shows the failure. Other uncaught exceptions go where they went
   * before.
   */
  private static void expectFailedApplications() {
    Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          if (String.valueOf(failure.getMessage())
              .startsWith("Yarn application completed with failure")) {
            LOG.info("{}", failure.getMessage());
          } else if (before != null) {
            before.uncaughtException(thread, failure);
          } else {
            LOG.error("The thread {} has died", thread.getName(), failure);
          }
        });
  }

  static YarnTwillRunnerService startRunner(
      YarnConfiguration hadoop, String zooKeeper, LocationFactory locations) {
    YarnConfiguration own = new YarnConfiguration(hadoop);
    // Twill would send tokens to savers, which have a keytab and are better off without.
    own.setBoolean(Configs.Keys.SECURE_STORE_UPDATE_LOCATION_ENABLED, false);
    YarnTwillRunnerService runner = new YarnTwillRunnerService(own, zooKeeper, locations);
    runner.start();
    return runner;
  }

  static ResourceSpecification resources(ContainerSpec containers, int instances) {
    return ResourceSpecification.Builder.with()
        .setVirtualCores(containers.cores())
        .setMemory(containers.memoryMb(), ResourceSpecification.SizeUnit.MEGA)
        .setInstances(instances)
        .build();
  }

  /**
   * Returns once YARN has accepted the application.
   *
   * @throws IllegalArgumentException if YARN refuses the containers or the queue
   */
  ApplicationId launch(Submission submission) throws IOException, InterruptedException {
    state.prepareFor(submission.application().getName(), resourceManager.live());
    return submit(submission, runner, state.locations(), resourceManager, controller -> {});
  }

  /**
   * Launches as the current user, to whom the runner, its locations and {@code yarn} have to
   * belong.
   */
  ApplicationId submit(
      Submission submission,
      TwillRunner runner,
      FileContextLocationFactory locations,
      ResourceManager yarn,
      Consumer<TwillController> started)
      throws IOException, InterruptedException {
    String name = submission.application().getName();
    ContainerSpec containers = submission.containers();
    checkFits(containers);
    Set<ApplicationId> earlier =
        yarn.named(name).stream()
            .map(ApplicationReport::getApplicationId)
            .collect(Collectors.toSet());
    LibraryCache libraries = new LibraryCache(locations, libraries(), clock);
    libraries.removeUnused(TwillState.ABANDONED_AFTER);
    try (ScratchDirectory scratch = installation.scratch(settings)) {
      Path files = Files.createDirectory(scratch.path().resolve("files"));
      Files.copy(installation.confFile("logback.xml"), files.resolve(ShippedFiles.LOGBACK));
      JavaRuntime.addScriptTo(files);
      submission.shipment().fill(files);
      TwillPreparer preparer =
          runner
              .prepare(submission::application)
              .withConfiguration(TWILL_SETTINGS)
              .withConfiguration(
                  Map.of(Configs.Keys.LOCAL_STAGING_DIRECTORY, scratch.path().toString()))
              .withBundlerClassAcceptor(new OnlyTwill())
              .withDependencies(ApplicationMasterMain.class)
              .withResources(files.toUri())
              .setJVMOptions(JVM_OPTIONS);
      if (!containers.queue().isEmpty()) {
        preparer.setSchedulerQueue(containers.queue());
      }
      submission.options().accept(preparer);
      use(libraries, preparer);
      TwillController controller = preparer.start(QUEUE_TIMEOUT.toDays(), TimeUnit.DAYS);
      started.accept(controller);
      Location own = locations.create(name).append(controller.getRunId().getId());
      return awaitAccepted(yarn, name, earlier, controller, own);
    }
  }

  /** Twill's own cache lasts only as long as its runner, and it has no setting for another. */
  private static void use(LibraryCache libraries, TwillPreparer preparer) {
    try {
      Field cache = preparer.getClass().getDeclaredField("locationCache");
      cache.setAccessible(true);
      cache.set(preparer, libraries);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Twill is not the one that Logloom was built for", e);
    }
  }

  /** Twill would shrink the containers without a word. */
  private void checkFits(ContainerSpec containers) throws IOException {
    Resource largest = resourceManager.largestContainer();
    if (containers.memoryMb() > largest.getMemorySize()
        || containers.cores() > largest.getVirtualCores()) {
      throw new IllegalArgumentException(
          "A container of %d MB and %d cores is too large; YARN allows %d MB and %d cores"
              .formatted(
                  containers.memoryMb(),
                  containers.cores(),
                  largest.getMemorySize(),
                  largest.getVirtualCores()));
    }
  }

  /**
   * Twill submits in the background and does not tell the id, so it is found by the name. The
   * application's files are removed only where it is known not to run.
   */
  private static ApplicationId awaitAccepted(
      ResourceManager yarn,
      String name,
      Set<ApplicationId> earlier,
      TwillController controller,
      Location files)
      throws IOException, InterruptedException {
    Deadline deadline = Deadline.after(SUBMIT_TIMEOUT);
    while (!deadline.hasPassed()) {
      Throwable failure = failureWithin(POLL_INTERVAL, controller);
      for (ApplicationReport report : yarn.named(name)) {
        if (earlier.contains(report.getApplicationId())) {
          continue;
        }
        if (report.getYarnApplicationState() == YarnApplicationState.FAILED) {
          remove(files);
          throw new IllegalArgumentException(
              "YARN refused the application: " + ResourceManager.diagnostics(report));
        }
        if (report.getYarnApplicationState().compareTo(YarnApplicationState.ACCEPTED) >= 0) {
          return report.getApplicationId();
        }
      }
      if (failure != null) {
        remove(files);
        String cause = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        throw new IOException("Submitting %s failed: %s".formatted(name, cause), failure);
      }
    }
    throw new IOException(
        "YARN has not accepted %s after %d minutes".formatted(name, SUBMIT_TIMEOUT.toMinutes()));
  }

  private static void remove(Location files) {
    try {
      files.delete(true);
    } catch (IOException e) {
      LOG.warn("Cannot remove {}; a later launch will", files, e);
    }
  }

  private static @Nullable Throwable failureWithin(Duration time, TwillController controller) {
    try {
      controller.awaitTerminated(time.toMillis(), TimeUnit.MILLISECONDS);
      return new IOException("Twill gave it up");
    } catch (TimeoutException stillGoing) {
      return null;
    } catch (ExecutionException e) {
      return Throwables.getRootCause(e);
    }
  }

  /** Asks for another number of containers. False if the application master cannot be told yet. */
  @SuppressWarnings("FutureReturnValueIgnored") // It completes before the containers exist.
  boolean resize(ApplicationReport application, String runnable, int count) throws IOException {
    Optional<TwillController> controller = controller(application);
    controller.ifPresent(found -> found.changeInstances(runnable, count));
    return controller.isPresent();
  }

  private Optional<TwillController> controller(ApplicationReport application) throws IOException {
    return state
        .runId(application)
        .map(run -> runner.lookup(application.getName(), RunIds.fromString(run)));
  }

  /** The files that every application is launched with, by their names in a container. */
  SortedMap<String, Path> commonFiles() throws IOException {
    SortedMap<String, Path> files = libraries();
    files.put(ShippedFiles.LOGBACK, installation.confFile("logback.xml"));
    return files;
  }

  private SortedMap<String, Path> libraries() throws IOException {
    SortedMap<String, Path> files = new TreeMap<>(java.files());
    installation.jars("container").forEach(jar -> files.put("lib/" + jar.getFileName(), jar));
    files.put(ShippedFiles.APPENDER.getFileName().toString(), installation.appender());
    return files;
  }

  /** Lets the containers stop in good order, if they do so in time. Returns once it has ended. */
  void stop(ApplicationReport application) throws IOException, InterruptedException {
    Deadline deadline = Deadline.after(STOP_TIMEOUT);
    boolean running = application.getYarnApplicationState() == YarnApplicationState.RUNNING;
    try {
      // A new runner takes a moment to find the applications that it did not launch.
      if (running && !POLL.retryUntil(deadline, () -> controller(application).isPresent())) {
        throw new TimeoutException("Twill does not know it");
      }
      Optional<TwillController> controller = controller(application);
      if (controller.isPresent()) {
        controller.get().terminate().get(deadline.remainingNanos(), TimeUnit.NANOSECONDS);
      }
    } catch (ExecutionException | TimeoutException e) {
      LOG.warn("{} did not stop when asked, and is killed", application.getApplicationId(), e);
    }
    resourceManager.kill(application.getApplicationId());
  }

  /** Leaves the applications running. */
  @Override
  public void close() {
    runner.stop();
  }

  /**
   * Twill traces classes to find their jars, but cannot read ours, which go in the {@link
   * LibraryCache}. It still needs one class for the application's archive, since YARN does not
   * unpack an empty one.
   */
  private static final class OnlyTwill extends ClassAcceptor {
    @Override
    public boolean accept(String className, URL classUrl, URL classPathUrl) {
      return className.equals(ApplicationMasterMain.class.getName());
    }
  }
}
