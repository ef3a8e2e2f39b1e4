package io.logloom.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import io.logloom.benchmarks.Corpus;
import io.logloom.benchmarks.CorpusPublisher;
import io.logloom.benchmarks.Measurement;
import io.logloom.benchmarks.ResultTable;
import io.logloom.benchmarks.SuiteContext;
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
  private final SuiteContext context;
  private final ResultTable table;
  private final String brokers;

  /** The brokers are those that Logloom reads from. */
  public SaverPeers(SuiteContext context, ResultTable table, String brokers) {
    this.context = context;
    this.table = table;
    this.brokers = brokers;
  }

  public void addRows() throws Exception {
    if (!PeerProcess.canPin()) {
      table.skip("the peers", "taskset is not installed");
      return;
    }
    Corpus singles = context.corpus().first(SINGLE_EVENTS);
    PeerRecords lines = PeerRecords.lines(singles);
    PeerRecords batches = PeerRecords.batchesOfLines(context.corpus());

    Optional<Cdap> cdap = Cdap.start(context);
    if (cdap.isPresent()) {
      started.register(cdap.get()::close);
      add("CDAP 6.11", cdap.get().brokers(), PeerRecords.cdapRecords(singles), cdap.get()::saver);
    } else {
      table.skip("CDAP", PeerBuild.NOT_FETCHED);
    }

    Optional<Rsyslog> rsyslog = Rsyslog.installed(context);
    if (rsyslog.isPresent()) {
      add("rsyslog, a line a record", brokers, lines, rsyslog.get()::saver);
    } else {
      table.skip("rsyslog", Rsyslog.NOT_INSTALLED);
    }

    Optional<Flume> flume = Flume.fetch(context);
    if (flume.isPresent()) {
      add("Flume 1.11, a line a record", brokers, lines, flume.get().saver(Format.TEXT, 10_000));
      String name = "Flume 1.11, " + CorpusPublisher.EVENTS_A_RECORD + " lines a record, ";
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

  private void add(String name, String from, PeerRecords feed, ReadingPeer.Starter starter)
      throws Exception {
    Topic topic = new Topic(from);
    started.register(topic::close);
    Path store = context.newDirectory("peer");
    ReadingPeer peer = starter.start(topic, store);
    started.register(peer.process()::close);
    peer.process().pause();
    AtomicLong published = new AtomicLong();
    table.row(
        rowName(name, feed),
        () -> {
          Measurement rate = round(name, feed, topic, peer.process(), peer.caughtUp());
          assertThat(peer.events().call())
              .as("events stored by %s", name)
              .isEqualTo(published.addAndGet(feed.eventsARound()));
          double bytes = FileUtils.sizeOfDirectory(store.toFile());
          return List.of(rate, Measurement.cost("bytes an event", bytes / published.get()));
        });
  }

  private void addBareConsumer(String name, PeerRecords feed) throws Exception {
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

  private static Measurement round(
      String name, PeerRecords feed, Topic topic, PeerProcess process, Callable<Boolean> caughtUp)
      throws Exception {
    feed.appendTo(topic);
    return Measurement.rate(
        feed.eventsARound(), process.turn(() -> process.await(name + " catches up", caughtUp)));
  }

  private static String rowName(String name, PeerRecords feed) {
    return "%s (%,d a round)".formatted(name, feed.eventsARound());
  }
}
