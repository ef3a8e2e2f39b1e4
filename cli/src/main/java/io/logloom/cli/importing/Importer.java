package io.logloom.cli.importing;

import io.logloom.client.LogloomException;
import io.logloom.publish.Transport;
import io.logloom.record.Source;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** Sends files to Kafka. Unlike an appender it waits rather than drops, and fails on any doubt. */
final class Importer {
  private static final int MAX_IN_FLIGHT = 8;
  private static final String RUN_AGAIN =
      "The import is incomplete; running it again adds only what is missing";

  /** What became of a file, all of which Kafka has acknowledged. */
  record Outcome(long events, long untimedEvents, Ledger.Identity identity) {}

  private final Transport transport;
  private final Ledger ledger;
  private final ZoneId zone;
  private final Queue<CompletableFuture<Void>> inFlight = new ArrayDeque<>();

  Importer(Transport transport, Ledger ledger, ZoneId zone) {
    this.transport = transport;
    this.ledger = ledger;
    this.zone = zone;
  }

  /**
   * Throws {@link IOException} for trouble with the file, and {@link LogloomException} with Kafka.
   *
   * @param progress told now and then what percentage of the file is done
   */
  Outcome send(LogFile file, Source named, LongConsumer progress) throws IOException {
    Ledger.Identity identity =
        ledger.identify(named, file, earlier -> transport.route(named.stream(), earlier));
    FileEncoder encoder = new FileEncoder(file, identity.source(), identity.lengths(), zone);
    encoder.run(
        record -> {
          inFlight.add(transport.send(named.stream(), identity.partition(), record));
          awaitAllBut(MAX_IN_FLIGHT, RUN_AGAIN);
          progress.accept(encoder.percentDone());
        });
    awaitAllBut(0, RUN_AGAIN);
    return new Outcome(encoder.events(), encoder.untimedEvents(), identity);
  }

  /**
   * Sends text as it arrives, and returns how many events there were. It is a new source, since
   * only a whole input can be recognised.
   */
  long follow(LogFile beginning, Pipe rest, Source named) throws IOException {
    beginning.head();
    int partition = transport.route(named.stream(), Transport.NO_PARTITION);
    Consumer<byte[]> send =
        record -> {
          inFlight.add(transport.send(named.stream(), partition, record));
          // At once, because the next record may be hours away.
          awaitAllBut(0, "The input from here on is not imported");
        };
    return new LiveEncoder(named.withId(new SecureRandom().nextLong()), zone, send)
        .run(beginning, rest);
  }

  private void awaitAllBut(int allowed, String consequence) {
    try {
      while (inFlight.size() > allowed || (!inFlight.isEmpty() && inFlight.element().isDone())) {
        Transport.await(inFlight.remove());
      }
    } catch (IOException e) {
      throw new LogloomException(
          LogloomException.UNAVAILABLE, e.getMessage() + ". " + consequence, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new LogloomException(LogloomException.FAILED, "The import was interrupted", e);
    }
  }
}
