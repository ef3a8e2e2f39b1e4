package io.logloom.publish;

import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The thread that sends the backlog, oldest first, and also the spool files of earlier JVMs. After
 * any failure it opens a new transport and continues from the oldest batch.
 */
final class Sender implements Runnable {
  /** How long to collect events. Larger records are cheaper to store, but delay a live reader. */
  private static final Duration LINGER = Duration.ofMillis(100);

  private static final RetryPolicy RETRY = RetryPolicy.fixed(Duration.ofSeconds(1));
  private static final int MAX_IN_FLIGHT = 8;

  private final PublisherSettings settings;
  private final Transport.Factory transports;
  private final Backlog backlog;
  private final MarkedBatches marks;
  private final Spool spool;
  private final Consumer<String> report;
  private final RecurringFailure outage;
  private final RecurringFailure denial;

  /** Tracks a lack of answers, since a producer takes minutes to report a lost broker. */
  private final RecurringFailure silence = new RecurringFailure(unreported -> {});

  private final Deque<SpoolFile> inherited = new ArrayDeque<>();
  private volatile boolean stopped;

  Sender(
      PublisherSettings settings,
      Transport.Factory transports,
      Backlog backlog,
      MarkedBatches marks,
      Spool spool,
      Consumer<String> report) {
    this.settings = settings;
    this.transports = transports;
    this.backlog = backlog;
    this.marks = marks;
    this.spool = spool;
    this.report = report;
    this.outage = new RecurringFailure(report);
    this.denial = new RecurringFailure(report);
  }

  boolean hasBeenFailingFor(Duration time) {
    return outage.hasLasted(time) || denial.hasLasted(time) || silence.hasLasted(time);
  }

  /** Waits for the batches before the mark. From now on, getting no answer counts as a failure. */
  boolean awaitDelivered(long mark, Duration timeout) throws InterruptedException {
    silence.begin("");
    boolean delivered = backlog.awaitDelivered(mark, timeout);
    if (delivered) {
      silence.end("");
    }
    return delivered;
  }

  /** The caller must also interrupt the thread. An interrupt alone could be lost in a transport. */
  void stop() {
    stopped = true;
  }

  @Override
  public void run() {
    inherit();
    try {
      RETRY.retry(() -> stopped || sendUntilFailure());
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void inherit() {
    try {
      inherited.addAll(spool.inherit());
    } catch (IOException | RuntimeException e) {
      report.accept("cannot read the spool " + spool.directory() + ": " + e);
    }
    backlog.setHasInherited(!inherited.isEmpty());
  }

  /** Returns true if it was stopped. */
  private boolean sendUntilFailure() throws InterruptedException {
    try (Transport transport = transports.open(settings)) {
      while (!stopped) {
        sendNext(transport);
      }
    } catch (Transport.DeniedException e) {
      denial.begin(e.getMessage() + ". Events are spooled until they can be sent");
    } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
      // Errors too: the program may recover from a full heap, and its logs then matter.
      if (!stopped) {
        outage.begin("will keep trying: " + (e instanceof IOException ? e.getMessage() : e));
      }
    }
    return stopped;
  }

  private void sendNext(Transport transport) throws IOException, InterruptedException {
    backlog.linger(inherited.isEmpty() ? LINGER : Duration.ZERO);
    List<Batch> batches = new ArrayList<>(backlog.oldestInMemory(MAX_IN_FLIGHT));
    if (batches.isEmpty()) {
      for (SpoolFile file : backlog.oldestSpooled(MAX_IN_FLIGHT)) {
        List<Batch> read = read(file);
        batches.addAll(read);
        if (read.isEmpty()) {
          forget(file.sequence);
        }
      }
    }
    send(transport, batches, batch -> forget(batch.sequence));
    if (!batches.isEmpty()) {
      marks.afterSending();
    }
    if (!inherited.isEmpty()) {
      sendInherited(transport, inherited.element());
      backlog.setHasInherited(!inherited.isEmpty());
    }
  }

  private void sendInherited(Transport transport, SpoolFile file)
      throws IOException, InterruptedException {
    try {
      send(transport, read(file), batch -> {});
      spool.delete(inherited.remove());
    } catch (Transport.DeniedException e) {
      if (e.ofAllStreams) {
        throw e;
      }
      // Leave these files for a program that may write their stream, so that they do not block this
      // one.
      inherited.stream().filter(other -> other.source == file.source).forEach(spool::leave);
      inherited.removeIf(other -> other.source == file.source);
    }
  }

  /** Sends consecutive full records together, since requests are expensive. */
  private void send(Transport transport, List<Batch> batches, Consumer<Batch> settled)
      throws IOException, InterruptedException {
    int from = 0;
    for (int to = 1; to <= batches.size(); to++) {
      if (to == batches.size() || !batches.get(from).isFull() || !batches.get(to).isFull()) {
        sendTogether(transport, batches.subList(from, to), settled);
        from = to;
      }
    }
  }

  /** Reports each batch once it is sent or refused, so that a later failure does not resend it. */
  private void sendTogether(Transport transport, List<Batch> batches, Consumer<Batch> settled)
      throws IOException, InterruptedException {
    List<CompletableFuture<Void>> sent = new ArrayList<>();
    for (Batch batch : batches) {
      int partition = route(transport, batch);
      marks.beforeSending(batch, partition);
      sent.add(transport.send(batch.stream, partition, batch.record));
    }
    transport.flush();
    for (int i = 0; i < sent.size(); i++) {
      Batch batch = batches.get(i);
      try {
        Transport.await(sent.get(i));
        outage.end("sending again");
        denial.end("the token is accepted");
      } catch (Transport.RefusedException e) {
        report.accept("dropped " + batch.events + " events: " + e.getMessage());
        backlog.countUndeliverable(batch.source, batch.events);
      }
      silence.end("");
      settled.accept(batch);
    }
  }

  private int route(Transport transport, Batch batch) throws IOException {
    int partition = transport.route(batch.stream, batch.container, spool.partitionOf(batch.source));
    try {
      spool.pin(batch.source, partition);
    } catch (IOException e) {
      report.accept("cannot note a partition in the spool " + spool.directory() + ": " + e);
    }
    return partition;
  }

  private List<Batch> read(SpoolFile file) throws IOException {
    try {
      Batch batch = spool.read(file);
      return batch == null ? Collections.emptyList() : Collections.singletonList(batch);
    } catch (IOException | IllegalArgumentException e) {
      // The plain class means a passing fault, such as "Too many open files", not a bad file.
      if (e.getClass() == FileSystemException.class) {
        throw e;
      }
      report.accept(
          "dropped the " + file.events + " events in " + file.path + ": " + e.getMessage());
      backlog.countUndeliverable(file.source, file.events);
      return Collections.emptyList();
    }
  }

  private void forget(long sequence) {
    SpoolFile file = backlog.remove(sequence);
    if (file != null) {
      spool.delete(file);
    }
  }
}
