package io.logloom.runnables.program;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.levels.DesiredLevels;
import io.logloom.coordination.levels.LevelWatch;
import io.logloom.core.settings.Settings;
import io.logloom.publish.PublisherSettings;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.apache.twill.api.TwillContext;
import org.apache.twill.api.TwillRunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one instance of a program in this JVM. However the program ends, the JVM exits through
 * {@link System#exit}, so its shutdown hooks run and all that it logged is shipped.
 */
public final class ProgramHost {
  private static final Logger LOG = LoggerFactory.getLogger(ProgramHost.class);
  private static final String CONTAINER_LOGGING = "io.logloom.container.ContainerLogging";

  /** The rest of the 30 seconds that a stopped program has is for its last logs. */
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(20);

  private static final Duration STOP_TIMEOUT_AFTER_OWN_EXIT = Duration.ofSeconds(5);

  private final ProgramBundle bundle;
  private final ProgramSpec spec;
  private final int instance;
  private final @Nullable TwillContext container;
  private final ProgramClassLoader loader;
  private final CountDownLatch runnableEnded = new CountDownLatch(1);
  private volatile @Nullable TwillRunnable runnable;
  private volatile @Nullable Thread runner;

  /** The context is that of the YARN container, or null outside YARN. */
  public ProgramHost(ProgramBundle bundle, int instance, @Nullable TwillContext container)
      throws IOException {
    this.bundle = bundle;
    this.spec = bundle.spec();
    this.instance = instance;
    this.container = container;
    List<Path> classPath = new ArrayList<>(bundle.classPath());
    // A program that brings Hadoop's client expects the cluster's settings on its class path.
    Optional.ofNullable(System.getenv("HADOOP_CONF_DIR"))
        .filter(directory -> !directory.isEmpty())
        .ifPresent(directory -> classPath.add(Path.of(directory)));
    this.loader = new ProgramClassLoader(classPath);
  }

  /** Returns at once. The program has a thread of its own, since exiting waits for Twill's. */
  public void start() {
    // Our own Logback must read its configuration before the property names the program's.
    LOG.info("Starting instance {} of {}, in run {}", instance, spec.stream(), spec.run());
    Thread main = new Thread(() -> System.exit(run()), "main");
    main.setContextClassLoader(loader);
    main.setDaemon(false);
    main.start();
  }

  /** Gives the program the delegation tokens in this file. */
  public void takeTokens(Path file) {
    try {
      loader.takeTokens(file);
    } catch (ReflectiveOperationException e) {
      LOG.warn("Cannot give the program its new delegation tokens", e);
    }
  }

  private int run() {
    try {
      configureLogging();
      callLogging("start");
      followLevels();
      Runtime.getRuntime().addShutdownHook(new Thread(this::beforeExit, "program-exit"));
      EntryPoint entry = EntryPoint.find(spec.mainClass(), loader);
      if (entry instanceof EntryPoint.Twill twill) {
        runTwill(twill.constructor().newInstance());
      } else if (entry instanceof EntryPoint.Main main) {
        main.method().invoke(null, (Object) spec.arguments().toArray(String[]::new));
        awaitProgramThreads();
      }
      return 0;
    } catch (Throwable e) {
      Throwable failure = e instanceof InvocationTargetException call ? call.getCause() : e;
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
      return 1;
    }
  }

  private void configureLogging() throws ReflectiveOperationException {
    Map<String, String> settings = new HashMap<>(spec.publisher());
    settings.putAll(PublisherSettings.naming(spec.stream(), instance));
    settings.put(PublisherSettings.RUN, spec.run());
    // Programs like to print their system properties, so secrets stay out of them.
    Maps.filterKeys(
            settings,
            key ->
                !key.startsWith(PublisherSettings.KAFKA_CLIENT_PREFIX)
                    && !key.equals(PublisherSettings.TOKEN))
        .forEach((key, value) -> System.setProperty("logloom." + key, value));
    Class<?> programs = loader.loadClass(PublisherSettings.class.getName());
    programs.getMethod("inherit", Map.class).invoke(null, settings);
    if (settings.containsKey(PublisherSettings.COLLECTORS)) {
      programs
          .getMethod("findCollectorsWith", Supplier.class)
          .invoke(null, new LiveCollectors(Settings.of(spec.zooKeeper())));
    }
    System.setProperty("logback.configurationFile", bundle.logbackFile().toUri().toString());
  }

  private void callLogging(String method) throws ReflectiveOperationException {
    loader.loadClass(CONTAINER_LOGGING).getMethod(method).invoke(null);
  }

  private void followLevels() throws ReflectiveOperationException {
    Method setLevels = loader.loadClass(CONTAINER_LOGGING).getMethod("setLevels", Map.class);
    LevelWatch watch =
        new LevelWatch(
            Settings.of(spec.zooKeeper()),
            DesiredLevels.ofRun(spec.run()),
            spec.levels(),
            InstantSource.system(),
            levels -> {
              try {
                setLevels.invoke(null, levels);
              } catch (ReflectiveOperationException e) {
                LOG.warn("Cannot give the program the log levels {}", levels, e);
              }
            });
    // Otherwise collectors apply the quota, and ZooKeeper may not show it to a program.
    if (!spec.publisher().containsKey(PublisherSettings.TRANSPORT)) {
      watch.followQuotaOf(spec.stream().namespace());
    }
    watch.start();
  }

  private void runTwill(TwillRunnable program) {
    ProgramContext context = new ProgramContext(spec, instance, program.configure(), container);
    program.initialize(Reflection.newProxy(TwillContext.class, context));
    runner = Thread.currentThread();
    runnable = program;
    try {
      program.run();
    } finally {
      runnable = null;
      program.destroy();
      runnableEnded.countDown();
    }
  }

  /** A program is not over until its own non-daemon threads are. */
  private void awaitProgramThreads() {
    List<Thread> running;
    do {
      running =
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()))
              .filter(thread -> belongsToProgram(thread.getContextClassLoader()))
              .toList();
      running.forEach(Uninterruptibles::joinUninterruptibly);
    } while (!running.isEmpty());
  }

  private boolean belongsToProgram(@Nullable ClassLoader candidate) {
    return candidate != null
        && (candidate.equals(loader) || belongsToProgram(candidate.getParent()));
  }

  private void stop(TwillRunnable program) {
    program.stop();
    Uninterruptibles.awaitUninterruptibly(runnableEnded);
  }

  private void beforeExit() {
    try {
      TwillRunnable running = runnable;
      if (running != null) {
        // A runnable that has called exit itself never ends.
        boolean exits =
            Arrays.stream(requireNonNull(runner).getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
        Thread stopper = new Thread(() -> stop(running), "program-stop");
        stopper.start();
        Uninterruptibles.joinUninterruptibly(
            stopper, exits ? STOP_TIMEOUT_AFTER_OWN_EXIT : STOP_TIMEOUT);
      }
      callLogging("stop");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot ship the program's last logs", e);
    }
  }
}
