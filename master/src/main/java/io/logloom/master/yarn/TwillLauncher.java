package io.logloom.master.yarn;

import com.google.common.base.Throwables;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import io.logloom.master.Containers;
import io.logloom.master.Installation;
import io.logloom.master.Scratch;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import org.apache.twill.api.TwillSpecification;
import org.apache.twill.internal.RunIds;
import org.apache.twill.internal.appmaster.ApplicationMasterMain;
import org.apache.twill.yarn.YarnTwillRunnerService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Launches and stops Twill applications, with all that Twill needs to work on a current Java. */
final class TwillLauncher implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(TwillLauncher.class);
  private static final Duration POLL = Duration.ofMillis(200);
  private static final Duration SUBMIT_TIMEOUT = Duration.ofMinutes(10);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(30);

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
  private final YarnTwillRunnerService runner;

  /** Puts an application's own files into a directory, which becomes the {@link ShippedFiles}. */
  interface Shipment {
    void fill(Path directory) throws IOException;
  }

  TwillLauncher(
      Settings settings,
      Installation installation,
      YarnConfiguration hadoop,
      Coordination coordination,
      ResourceManager resourceManager)
      throws IOException {
    this.settings = settings;
    this.installation = installation;
    this.resourceManager = resourceManager;
    this.java = new JavaRuntime(settings);
    this.state = new TwillState(settings, hadoop, coordination);
    this.runner = new YarnTwillRunnerService(hadoop, state.zooKeeper(), state.locations());
    runner.start();
  }

  static ResourceSpecification resources(Containers containers, int instances) {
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
  ApplicationId launch(
      TwillSpecification application,
      Containers containers,
      Shipment shipment,
      Consumer<TwillPreparer> options)
      throws IOException, InterruptedException {
    String name = application.getName();
    checkFits(containers);
    state.prepareFor(name, resourceManager.live());
    Set<ApplicationId> earlier =
        resourceManager.named(name).stream()
            .map(ApplicationReport::getApplicationId)
            .collect(Collectors.toSet());
    try (Scratch scratch = Scratch.create(settings, installation)) {
      Path files = Files.createDirectory(scratch.path().resolve("files"));
      Files.copy(installation.confFile("logback.xml"), files.resolve(ShippedFiles.LOGBACK));
      java.addTo(files);
      shipment.fill(files);
      TwillPreparer preparer =
          runner
              .prepare(() -> application)
              .withConfiguration(TWILL_SETTINGS)
              .withConfiguration(
                  Map.of(Configs.Keys.LOCAL_STAGING_DIRECTORY, scratch.path().toString()))
              .withBundlerClassAcceptor(new OnlyTwill())
              .withDependencies(ApplicationMasterMain.class)
              .withResources(installation.jars("container").stream().map(Path::toUri).toList())
              .withResources(files.toUri())
              .withApplicationClassPaths(ShippedFiles.DIRECTORY.resolveSibling("lib") + "/*")
              .setJVMOptions(JVM_OPTIONS);
      if (!containers.queue().isEmpty()) {
        preparer.setSchedulerQueue(containers.queue());
      }
      options.accept(preparer);
      return awaitAccepted(name, earlier, preparer.start(QUEUE_TIMEOUT.toDays(), TimeUnit.DAYS));
    }
  }

  /** Twill would shrink the containers without a word. */
  private void checkFits(Containers containers) throws IOException {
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

  /** Twill submits in the background and does not tell the id, so it is found by the name. */
  private ApplicationId awaitAccepted(
      String name, Set<ApplicationId> earlier, TwillController controller)
      throws IOException, InterruptedException {
    long deadline = System.nanoTime() + SUBMIT_TIMEOUT.toNanos();
    while (System.nanoTime() < deadline) {
      Throwable failure = failureWithin(POLL, controller);
      for (ApplicationReport report : resourceManager.named(name)) {
        if (earlier.contains(report.getApplicationId())) {
          continue;
        }
        if (report.getYarnApplicationState() == YarnApplicationState.FAILED) {
          throw new IllegalArgumentException(
              "YARN refused the application: " + ResourceManager.diagnostics(report));
        }
        if (report.getYarnApplicationState().compareTo(YarnApplicationState.ACCEPTED) >= 0) {
          return report.getApplicationId();
        }
      }
      if (failure != null) {
        String cause = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        throw new IOException("Submitting %s failed: %s".formatted(name, cause), failure);
      }
    }
    throw new IOException(
        "YARN has not accepted %s after %d minutes".formatted(name, SUBMIT_TIMEOUT.toMinutes()));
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

  /** The files that every application is launched with. */
  List<Path> commonFiles() throws IOException {
    List<Path> files = new ArrayList<>(installation.jars("container"));
    files.add(installation.confFile("logback.xml"));
    java.releaseFile().ifPresent(files::add);
    return files;
  }

  /** Lets the containers stop in good order, if they do so in time. Returns once it has ended. */
  void stop(ApplicationReport application) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + STOP_TIMEOUT.toNanos();
    boolean running = application.getYarnApplicationState() == YarnApplicationState.RUNNING;
    try {
      // A new runner takes a moment to find the applications that it did not launch.
      while (running && controller(application).isEmpty()) {
        if (System.nanoTime() > deadline) {
          throw new TimeoutException("Twill does not know it");
        }
        Thread.sleep(POLL.toMillis());
      }
      Optional<TwillController> controller = controller(application);
      if (controller.isPresent()) {
        controller.get().terminate().get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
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
   * Twill traces classes to find their jars, but cannot read ours, so the jars go as resources. It
   * still needs one class for each of its archives, since YARN does not unpack an empty one.
   */
  private static final class OnlyTwill extends ClassAcceptor {
    @Override
    public boolean accept(String className, URL classUrl, URL classPathUrl) {
      return className.equals(ApplicationMasterMain.class.getName());
    }
  }
}
