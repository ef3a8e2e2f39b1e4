package io.logloom.master;

import com.google.common.base.Throwables;
import io.logloom.core.settings.InvalidSettingsException;
import io.logloom.core.settings.Settings;
import io.logloom.master.cluster.Installation;
import io.logloom.runnables.kerberos.KerberosAdvice;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a process that {@code bin/logloom} starts report that it is ready, or why it failed. */
record Daemon(String name) {
  private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

  interface Work {
    void run(Settings settings, Installation installation) throws IOException, InterruptedException;
  }

  /** Exits with one line on standard error if the work fails. */
  void run(Work work) {
    try {
      Installation installation = Installation.ofThisProcess();
      work.run(Settings.load(installation.conf(), Map.of()), installation);
    } catch (Exception | LinkageError e) {
      LOG.error("The {} cannot go on", name, e);
      boolean explained = e instanceof IOException || e instanceof InvalidSettingsException;
      String why = String.valueOf(explained ? e.getMessage() : Throwables.getRootCause(e));
      System.err.println("logloom: " + KerberosAdvice.addTo(why, e));
      System.exit(1);
    }
  }

  /** Never returns; the server is closed when the process is terminated. */
  void serve(Closeable server, URI url) throws InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server), name + "-stop"));
    LOG.info("Serving at {}", url);
    // bin/logloom waits for these words.
    System.out.println("The " + name + " is serving at " + url);
    Thread.currentThread().join();
  }

  private void stop(Closeable server) {
    try {
      server.close();
      LOG.info("Stopped");
    } catch (IOException e) {
      LOG.warn("The {} did not stop cleanly", name, e);
    }
  }
}
