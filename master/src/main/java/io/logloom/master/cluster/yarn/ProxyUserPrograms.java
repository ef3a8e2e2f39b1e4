package io.logloom.master.cluster.yarn;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.security.RunPassword;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ContainerSpec;
import io.logloom.master.cluster.ProgramLauncher;
import io.logloom.master.cluster.yarn.RunZnodes.Launch;
import io.logloom.runnables.kerberos.KerberosAdvice;
import io.logloom.runnables.kerberos.Renewal;
import io.logloom.runnables.program.ProgramBundle;
import io.logloom.runnables.program.Run;
import io.logloom.runnables.program.Runs;
import io.logloom.runnables.twill.KerberosIdentity;
import io.logloom.time.Deadline;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.twill.api.TwillController;
import org.apache.twill.common.Threads;
import org.apache.twill.internal.state.SystemMessages;
import org.apache.twill.yarn.YarnSecureStore;
import org.apache.twill.yarn.YarnTwillRunnerService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Programs on a Kerberos cluster. Each runs as the user who asked for it, with that user's tokens
 * and a {@link RunPassword}, and with nothing of the service's. Every master keeps the tokens
 * fresh.
 */
final class ProxyUserPrograms implements ProgramLauncher, Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(ProxyUserPrograms.class);

  private final Settings settings;
  private final YarnConfiguration hadoop;
  private final Coordination coordination;
  private final ResourceManager resourceManager;
  private final TwillLauncher twill;
  private final InstantSource clock;
  private final Map<String, ProxyUser> users = new HashMap<>();
  private final Renewal renewal;

  ProxyUserPrograms(
      Settings settings,
      YarnConfiguration hadoop,
      Coordination coordination,
      ResourceManager resourceManager,
      TwillLauncher twill,
      InstantSource clock) {
    this.settings = settings;
    this.hadoop = hadoop;
    this.coordination = coordination;
    this.resourceManager = resourceManager;
    this.twill = twill;
    this.clock = clock;
    this.renewal =
        Renewal.start("programs' tokens", Renewal.tokenPeriod(hadoop), this::maintainAll);
  }

  @Override
  public Optional<String> launch(
      ProgramBundle bundle, ContainerSpec containers, @Nullable String user)
      throws IOException, InterruptedException {
    Launch launch = new Launch(checked(user), YarnPrograms.name(bundle.spec()), clock.millis());
    RunZnodes znodes = new RunZnodes(coordination, bundle.spec().run());
    try {
      ProxyUser caller = user(launch.user());
      caller.prepareStaging();
      Credentials secrets = new Credentials();
      secrets.addSecretKey(
          KerberosIdentity.RUN_PASSWORD, znodes.create(launch, containers.count()).bytes());
      TwillLauncher.Submission submission =
          YarnPrograms.submission(settings, bundle, containers)
              .with(preparer -> preparer.addSecureStore(YarnSecureStore.create(secrets)));
      return Optional.of(
          caller.inYarn(yarn -> submit(submission, caller, znodes, yarn)).toString());
    } catch (IOException e) {
      throw KerberosAdvice.explained("As user " + launch.user(), e);
    }
  }

  private static String checked(@Nullable String user) throws IOException {
    if (user == null || !user.matches("\\w[\\w.$-]{0,63}")) {
      throw new IllegalArgumentException(
          "On a Kerberos cluster a program runs as a Hadoop user, and "
              + (user == null ? "none was named; give --user" : "'" + user + "' is no such name"));
    }
    if (user.equalsIgnoreCase(UserGroupInformation.getLoginUser().getShortUserName())) {
      throw new IllegalArgumentException(
          "A program cannot run as %s, who is Logloom's own user".formatted(user));
    }
    return user;
  }

  /** A runner holds a ZooKeeper session, so it is kept only for as long as the run is starting. */
  private ApplicationId submit(
      TwillLauncher.Submission submission, ProxyUser caller, RunZnodes znodes, ResourceManager yarn)
      throws IOException, InterruptedException {
    YarnTwillRunnerService runner =
        TwillLauncher.startRunner(
            hadoop, TwillState.zooKeeper(settings, znodes.twillRoot()), caller.locations());
    try {
      return twill.submit(
          submission,
          runner,
          caller.locations(),
          yarn,
          controller -> stopOnceUp(runner, controller));
    } catch (IOException | InterruptedException | RuntimeException e) {
      runner.stop();
      throw e;
    }
  }

  private static void stopOnceUp(YarnTwillRunnerService runner, TwillController controller) {
    Runnable stop =
        () -> Threads.createDaemonThreadFactory("runner-stop").newThread(runner::stop).start();
    controller.onRunning(stop, Runnable::run);
    controller.onTerminated(stop, Runnable::run);
  }

  @Override
  public Activity activity(Run run) throws IOException {
    String id = Objects.requireNonNull(run.application());
    Optional<ApplicationReport> report = resourceManager.find(id);
    if (report.isPresent() && !report.get().getUser().isEmpty()) {
      try {
        // YARN's ACLs keep the diagnostics from anyone else.
        report = user(report.get().getUser()).inYarn(yarn -> yarn.find(id));
      } catch (IOException e) {
        LOG.debug("Cannot ask about {} as its user", id, e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while asking about " + id);
      }
    }
    return YarnPrograms.activity(id, report);
  }

  @Override
  public void stop(Run run) throws IOException, InterruptedException {
    RunZnodes znodes = new RunZnodes(coordination, run.id());
    Optional<Launch> launch = znodes.launch();
    if (launch.isEmpty()) {
      return;
    }
    String id = Objects.requireNonNull(run.application());
    Duration timeout = TwillLauncher.STOP_TIMEOUT;
    Deadline deadline = Deadline.after(timeout);
    try {
      Optional<String> twillRun = znodes.twillRun(launch.get());
      if (twillRun.isPresent()) {
        znodes.send(
            launch.get(), twillRun.get(), SystemMessages.stopApplication(timeout.toMillis()));
        TwillLauncher.POLL.retryUntil(deadline, () -> resourceManager.findLive(id).isEmpty());
      }
    } catch (IOException e) {
      LOG.warn("Cannot ask {} to stop, so it is killed", id, e);
    }
    if (resourceManager.findLive(id).isPresent()) {
      user(launch.get().user())
          .inYarn(
              yarn -> {
                yarn.kill(ApplicationId.fromString(id));
                return id;
              });
    }
  }

  /** One run's trouble does not keep tokens from the others. */
  private void maintainAll() throws IOException, InterruptedException {
    IOException failure = null;
    for (Map.Entry<String, Launch> launch : RunZnodes.launches(coordination).entrySet()) {
      try {
        maintain(new RunZnodes(coordination, launch.getKey()), launch.getValue());
      } catch (IOException e) {
        failure = new IOException("Run " + launch.getKey(), e);
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Sends new tokens to a run that goes on, and clears up after one that is over. */
  private void maintain(RunZnodes znodes, Launch launch) throws IOException, InterruptedException {
    ProxyUser caller = user(launch.user());
    List<ApplicationReport> reports = caller.inYarn(yarn -> yarn.named(launch.name()));
    if (!reports.stream().allMatch(ResourceManager::hasEnded)) {
      Optional<String> twillRun = znodes.twillRun(launch);
      if (twillRun.isPresent()) {
        caller.writeTokens(launch.name(), twillRun.get());
        znodes.send(launch, twillRun.get(), SystemMessages.SECURE_STORE_UPDATED);
      }
    } else if (!reports.isEmpty()) {
      clearUp(znodes, launch);
    } else if (clock.millis() - launch.at() > TwillState.ABANDONED_AFTER.toMillis()) {
      Runs runs = new Runs(coordination);
      if (runs.find(znodes.run()).isEmpty()) {
        runs.forget(znodes.run());
      }
      clearUp(znodes, launch);
    }
  }

  /** A run can lock the service out of its own znodes, and that is not worth a retry. */
  private void clearUp(RunZnodes znodes, Launch launch) throws InterruptedException {
    try {
      user(launch.user()).deleteFiles(launch.name());
      znodes.delete();
    } catch (IOException e) {
      LOG.warn("Cannot clear up after run {}: {}", znodes.run(), e.getMessage());
    }
  }

  /** Kept, since Hadoop shares connections only among calls of the very same user object. */
  private synchronized ProxyUser user(String name) throws IOException, InterruptedException {
    ProxyUser user = users.get(name);
    if (user == null) {
      user = new ProxyUser(name, hadoop);
      users.put(name, user);
    }
    return user;
  }

  @Override
  public void close() {
    renewal.close();
  }
}
