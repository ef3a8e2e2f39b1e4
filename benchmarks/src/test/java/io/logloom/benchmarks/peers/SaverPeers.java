package io.logloom.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.logloom.benchmarks.Bench;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.Figure;
import io.logloom.benchmarks.Load;
import io.logloom.benchmarks.Table;
import io.logloom.benchmarks.peers.Flume.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;

/**
 * The rows of the saver's peers. Each keeps one process for all rounds, so it is warm. It is paused
 * outside its turn, and so finds a whole round's events waiting, which it reads in full batches.
 */
public final class SaverPeers implements AutoCloseable {
  /** A round of the peers that take an event a record, which are the slow ones. */
  private static final int SINGLE_EVENTS = 1_000_000;

  private final Closer started = Closer.create();
  private final Bench bench;
  private final Table table;
  private final String brokers;

  /** The brokers are those that Logloom reads from. */
  public SaverPeers(Bench bench, Table table, String brokers) {
    this.bench = bench;
    this.table = table;
    this.brokers = brokers;
  }

  public void addRows() throws Exception {
    if (!PeerProcess.canPin()) {
      table.skip("the peers", "taskset is not installed");
      return;
    }
    Corpus singles = bench.corpus().first(SINGLE_EVENTS);
    Feed lines = Feed.lines(singles);
    Feed batches = Feed.batchesOfLines(bench.corpus());

    Optional<Cdap> cdap = Cdap.start(bench);
    if (cdap.isPresent()) {
      started.register(cdap.get()::close);
      add("CDAP 6.11", cdap.get().brokers(), Feed.cdapRecords(singles), cdap.get()::saver);
    } else {
      table.skip("CDAP", PeerBuild.NOT_FETCHED);
    }

    Optional<Rsyslog> rsyslog = Rsyslog.installed(bench);
    if (rsyslog.isPresent()) {
      add("rsyslog, a line a record", brokers, lines, rsyslog.get()::saver);
    } else {
      table.skip("rsyslog", Rsyslog.NOT_INSTALLED);
    }

    Optional<Flume> flume = Flume.fetch(bench);
    if (flume.isPresent()) {
      add("Flume 1.11, a line a record", brokers, lines, flume.get().saver(Format.TEXT, 10_000));
      String name = "Flume 1.11, " + Load.EVENTS_A_RECORD + " lines a record, ";
      add(name + "gzip", brokers, batches, flume.get().saver(Format.GZIP, 200));
      add(name + "gzip -1", brokers, batches, flume.get().saver(Format.FASTEST_GZIP, 200));
      add(
          name + "snappy: bytes copied unparsed",
          brokers,
          batches.repeated(2),
          flume.get().saver(Format.SNAPPY, 200));
    } else {
      table.skip("Flume", PeerBuild.NOT_FETCHED);
    }

    addBareConsumer(
        "A Kafka consumer that only unpacks zstd", batches.repeated(2).compressed("zstd"));
  }

  @Override
  public void close() throws IOException {
    started.close();
  }

  private void add(String name, String from, Feed feed, Reading.Starter starter) throws Exception {
    Topic topic = new Topic(from);
    started.register(topic::close);
    Path store = bench.newDirectory("peer");
    Reading peer = starter.start(topic, store);
    started.register(peer.process()::close);
    peer.process().pause();
    AtomicLong published = new AtomicLong();
    table.row(
        rowName(name, feed),
        () -> {
          Figure rate = round(name, feed, topic, peer.process(), peer.caughtUp());
          assertThat(peer.events().call())
              .as("events stored by %s", name)
              .isEqualTo(published.addAndGet(feed.eventsARound()));
          double bytes = FileUtils.sizeOfDirectory(store.toFile());
          return List.of(rate, Figure.cost("bytes an event", bytes / published.get()));
        });
  }

  private void addBareConsumer(String name, Feed feed) throws Exception {
    Topic topic = new Topic(brokers);
    started.register(topic::close);
    PeerProcess process = BareConsumer.start(topic);
    started.register(process::close);
    process.pause();
    table.row(
        rowName(name, feed),
        () ->
            List.of(round(name, feed, topic, process, () -> process.hasPrinted(topic.records()))));
  }

  private static Figure round(
      String name, Feed feed, Topic topic, PeerProcess process, Callable<Boolean> caughtUp)
      throws Exception {
    feed.appendTo(topic);
    return Figure.rate(
        feed.eventsARound(), process.turn(() -> process.await(name + " catches up", caughtUp)));
  }

  private static String rowName(String name, Feed feed) {
    return "%s (%,d a round)".formatted(name, feed.eventsARound());
  }
}
