package io.logloom.runnables.collector;

import com.google.common.util.concurrent.Uninterruptibles;
import io.logloom.coordination.CollectorDirectory;
import io.logloom.coordination.Coordination;
import io.logloom.coordination.Member;
import io.logloom.coordination.MemberReports;
import io.logloom.coordination.Members;
import io.logloom.coordination.Quotas;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a collector's ZooKeeper entry current, reads the quotas for it, and in YARN sends the
 * heartbeats that the master watches. Collecting goes on while ZooKeeper is down.
 */
final class CollectorRegistration implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(CollectorRegistration.class);
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

  private final Settings settings;
  private final Member member;
  private final Supplier<CollectorDirectory.Entry> entry;
  private final Consumer<Quotas.Table> quotas;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "collector-announcer");
  private long beat;
  private boolean failing;

  CollectorRegistration(
      Settings settings,
      Member member,
      Supplier<CollectorDirectory.Entry> entry,
      Consumer<Quotas.Table> quotas) {
    this.settings = settings;
    this.member = member;
    this.entry = entry;
    this.quotas = quotas;
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    do {
      try (Coordination session = Coordination.connect(settings);
          Closeable membership = join(session.of(Role.COLLECTOR))) {
        do {
          report(session);
        } while (goesOn());
      } catch (IOException e) {
        warnOnce(e);
      }
    } while (goesOn());
  }

  private Closeable join(Coordination collectors) throws IOException {
    return member.container() == null ? () -> {} : new Members(collectors).join(member);
  }

  private void report(Coordination session) {
    try {
      new CollectorDirectory(session).publish(member, entry.get());
      if (member.container() != null) {
        new MemberReports(session.of(Role.COLLECTOR))
            .publish(member, new MemberReports.Report(beat++, 0, List.of()));
      }
      quotas.accept(new Quotas(session).read());
      failing = false;
    } catch (IOException e) {
      warnOnce(e);
    }
  }

  private void warnOnce(IOException failure) {
    if (!failing) {
      LOG.warn("Cannot announce this collector, and will go on trying: {}", failure.getMessage());
    }
    failing = true;
  }

  private boolean goesOn() {
    return !Uninterruptibles.awaitUninterruptibly(closed, MemberReports.INTERVAL);
  }

  @Override
  public void close() {
    closed.countDown();
    Uninterruptibles.joinUninterruptibly(thread, STOP_PATIENCE);
  }
}
