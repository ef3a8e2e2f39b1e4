package io.logloom.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.SuiteContext;
import io.logloom.it.harness.Sockets;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows of the collector's peers. Each keeps one process for all rounds, so it is warm. Only
 * rsyslog to Kafka with zstd delivers as Logloom does; the others have less to do.
 */
public final class SyslogPeers implements AutoCloseable {
  /** Sends the corpus once, to a port on loopback. */
  public interface Sender {
    void send(int port) throws IOException;
  }

  private final Closer started = Closer.create();
  private final SuiteContext context;
  private final ResultTable table;
  private final Sender sender;

  public SyslogPeers(SuiteContext context, ResultTable table, Sender sender) {
    this.context = context;
    this.table = table;
    this.sender = sender;
  }

  /** The brokers are those that Logloom writes to. */
  public void addRows(String brokers) throws Exception {
    if (!PeerProcess.canPin()) {
      table.skip("the peers", "taskset is not installed");
      return;
    }
    Optional<Rsyslog> rsyslog = Rsyslog.installed(context);
    if (rsyslog.isPresent()) {
      for (String compression : List.of("zstd", "none")) {
        Topic topic = new Topic(brokers);
        started.register(topic::close);
        add(
            "rsyslog, imtcp to Kafka, compression " + compression,
            port -> rsyslog.get().syslogToKafka(port, topic, compression),
            topic::records);
      }
      Path store = context.newDirectory("peer");
      add(
          "rsyslog, imtcp to a local file",
          port -> rsyslog.get().syslogToFile(port, store),
          new TextFiles(store)::lines);
    } else {
      table.skip("rsyslog", Rsyslog.NOT_INSTALLED);
    }

    Optional<Flume> flume = Flume.fetch(context);
    if (flume.isPresent()) {
      Path store = context.newDirectory("peer");
      add(
          "Flume 1.11, multiport_syslogtcp to a local file",
          port -> flume.get().syslogToFile(port, store),
          new TextFiles(store)::lines);
    } else {
      table.skip("Flume", PeerBuild.NOT_FETCHED);
    }
  }

  @Override
  public void close() throws IOException {
    started.close();
  }

  private void add(String name, Starter starter, Callable<Long> delivered) throws IOException {
    int port = Sockets.freePort();
    PeerProcess process = starter.start(port);
    started.register(process::close);
    process.await(name + " listens", () -> accepts(port));
    process.pause();
    int events = context.corpus().size();
    AtomicLong sent = new AtomicLong();
    table.row(
        "%s (%,d a round)".formatted(name, events),
        () -> {
          long expected = sent.addAndGet(events);
          Duration cpu =
              process.turn(
                  () -> {
                    sender.send(port);
                    process.await(name + " delivers", () -> delivered.call() >= expected);
                  });
          assertThat(delivered.call()).as("events delivered by %s", name).isEqualTo(expected);
          return List.of(Measurement.rate(events, cpu));
        });
  }

  private static boolean accepts(int port) throws IOException {
    try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return true;
    } catch (ConnectException e) {
      return false;
    }
  }

  private interface Starter {
    PeerProcess start(int port) throws IOException;
  }
}
