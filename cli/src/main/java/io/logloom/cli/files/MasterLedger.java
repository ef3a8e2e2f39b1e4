package io.logloom.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.record.StreamId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The ledger over HTTP. Notes go in batches, since each batch is a write to ZooKeeper. */
public final class MasterLedger implements Ledger {
  private static final Duration DELAY = Duration.ofSeconds(1);

  private final MasterClient master;
  private final List<Entry> unsent = new ArrayList<>();
  private long sentNanos = System.nanoTime();

  public MasterLedger(MasterClient master) {
    this.master = master;
  }

  @Override
  public Optional<Entry> find(StreamId stream, long source) {
    if (unsent.stream().anyMatch(entry -> entry.source() == source)) {
      flush();
    }
    return Entry.first(
        stream, master.get("/v3/files/" + source, new Query().add("stream", stream.toString())));
  }

  @Override
  public void note(Entry entry) {
    unsent.add(entry);
    if (System.nanoTime() - sentNanos > DELAY.toNanos()) {
      flush();
    }
  }

  public void flush() {
    if (!unsent.isEmpty()) {
      byte[] body = Entry.toJson(unsent).getBytes(UTF_8);
      unsent.clear();
      master.post("/v3/files", new Query(), out -> out.write(body));
    }
    sentNanos = System.nanoTime();
  }
}
