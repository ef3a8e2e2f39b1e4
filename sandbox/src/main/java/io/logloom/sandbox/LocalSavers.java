package io.logloom.sandbox;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.Member;
import io.logloom.core.settings.SaverSettings;
import io.logloom.core.settings.Settings;
import io.logloom.master.savers.SaverDeployment;
import io.logloom.runnables.saver.LogSaver;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Savers as threads of this JVM. */
final class LocalSavers implements SaverDeployment, AutoCloseable {
  private final Settings settings;
  private final Configuration hadoop;
  private final Map<Integer, SaverThread> threads = new HashMap<>();
  private boolean closed;

  LocalSavers(Settings settings, Configuration hadoop) {
    this.settings = settings;
    this.hadoop = hadoop;
  }

  @Override
  public synchronized void reconcile() throws IOException {
    Throwable failure = null;
    for (int instance = 0;
        !closed && instance < settings.get(SaverSettings.INSTANCES);
        instance++) {
      SaverThread last = threads.get(instance);
      if (last == null || !last.isAlive()) {
        failure = last == null ? failure : last.failure;
        Member member = Member.current(instance, null, "localhost");
        SaverThread next = new SaverThread(new LogSaver(settings, member, hadoop), instance);
        threads.put(instance, next);
        next.start();
      }
    }
    if (failure != null) {
      throw new IOException("A saver failed: " + Throwables.getRootCause(failure), failure);
    }
  }

  @Override
  public Optional<String> applicationId() {
    return Optional.empty();
  }

  @Override
  public synchronized void close() {
    closed = true;
    threads.values().forEach(thread -> thread.saver.stop());
    threads.values().forEach(Uninterruptibles::joinUninterruptibly);
  }

  private static final class SaverThread extends Thread {
    private final LogSaver saver;
    private volatile @Nullable Throwable failure;

    SaverThread(LogSaver saver, int instance) {
      super("saver-" + instance);
      this.saver = saver;
    }

    @Override
    public void run() {
      try {
        saver.run();
      } catch (Throwable e) {
        failure = e;
      }
    }
  }
}
