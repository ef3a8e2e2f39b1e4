package io.logloom.sandbox;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Member;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.ServiceDeployment;
import io.logloom.master.cluster.supervision.Backoff;
import io.logloom.runnables.saver.LogSaver;
import io.logloom.runnables.service.ServiceLogs;
import io.logloom.runnables.service.SystemService;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Savers as threads of this JVM. */
final class LocalSavers implements ServiceDeployment, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LocalSavers.class);

  private final Settings settings;
  private final Configuration hadoop;
  private final Map<Integer, SaverThread> threads = new HashMap<>();
  private final Backoff backoff = new Backoff(System::nanoTime);
  private boolean closed;

  LocalSavers(Settings settings, Configuration hadoop) {
    this.settings = settings;
    this.hadoop = hadoop;
  }

  @Override
  public synchronized List<String> reconcile(int requested, List<Member> members) {
    alive().filter(thread -> thread.member.instance() >= requested).forEach(SaverThread::finish);
    List<String> problems = new ArrayList<>();
    for (int instance = 0; !closed && instance < requested; instance++) {
      SaverThread last = threads.get(instance);
      if (last != null && last.isAlive()) {
        continue;
      }
      Throwable failure = last == null ? null : last.failure;
      if (failure != null) {
        problems.add("Saver %d failed: %s".formatted(instance, Throwables.getRootCause(failure)));
      }
      if (failure == null || backoff.tryAttempt()) {
        SaverThread next = new SaverThread(Member.current(instance, null, "localhost"));
        threads.put(instance, next);
        next.start();
      }
    }
    return problems;
  }

  @Override
  public synchronized Set<String> running() {
    return alive().map(thread -> thread.member.place()).collect(Collectors.toSet());
  }

  @Override
  public synchronized void restart(String place) {
    at(place).ifPresent(SaverThread::finish);
  }

  /** A thread cannot be killed, so it is left behind. Its successor fences it. */
  @Override
  public synchronized void kill(String place) {
    at(place)
        .ifPresent(
            thread -> {
              thread.finish();
              thread.interrupt();
              threads.remove(thread.member.instance());
            });
  }

  @Override
  public Optional<String> applicationId() {
    return Optional.empty();
  }

  @Override
  public synchronized void close() {
    closed = true;
    threads.values().forEach(SaverThread::finish);
    threads.values().forEach(Uninterruptibles::joinUninterruptibly);
  }

  private Stream<SaverThread> alive() {
    return threads.values().stream().filter(Thread::isAlive);
  }

  private Optional<SaverThread> at(String place) {
    return alive().filter(thread -> thread.member.place().equals(place)).findAny();
  }

  private final class SaverThread extends Thread {
    private final Member member;
    private final LogSaver saver;
    private volatile @Nullable Throwable failure;

    SaverThread(Member member) {
      super("saver-" + member.instance());
      this.member = member;
      this.saver = new LogSaver(settings, member, hadoop);
    }

    void finish() {
      saver.stop();
    }

    @Override
    public void run() {
      try (ServiceLogs logs =
          ServiceLogs.startForThread(settings, SystemService.LOG_SAVER, member.instance())) {
        save();
      }
    }

    private void save() {
      try {
        saver.run();
      } catch (Throwable e) {
        LOG.error("Saver {} failed", member.instance(), e);
        failure = e;
      }
    }
  }
}
