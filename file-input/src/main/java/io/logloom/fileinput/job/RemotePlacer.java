package io.logloom.fileinput.job;

import io.logloom.client.LogloomException;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.client.api.JobsApi.PlacementRequest;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.fileinput.registry.RemoteFileRegistry;
import io.logloom.publish.Transport;
import io.logloom.record.StreamId;
import io.logloom.time.Deadline;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks the master, over HTTP. */
public final class RemotePlacer implements Placer {
  /** So that one reading of Kafka answers for many files. */
  private static final Duration SEEN_MAX_AGE = Duration.ofSeconds(5);

  private final MasterClient master;
  private Deadline nextReading = Deadline.after(Duration.ZERO);

  public RemotePlacer(MasterClient master) {
    this.master = master;
  }

  @Override
  public Optional<Placement> place(String job, StreamChoice choice, @Nullable FileOwner owner) {
    return ask(job, choice, owner, null);
  }

  @Override
  public boolean awaitsChoice(ContainerPath container, StreamChoice choice) {
    return ask(container.job(), choice, container.localOwner(), container.container())
        .filter(Placement::waits)
        .isPresent();
  }

  private Optional<Placement> ask(
      String job, StreamChoice choice, @Nullable FileOwner owner, @Nullable String waiting) {
    PlacementRequest request =
        new PlacementRequest(
            owner == null ? null : owner.name(),
            owner != null && owner.isWriter() ? owner.name() : null,
            choice.namespace(),
            choice.application(),
            choice.program(),
            waiting);
    try {
      return Optional.of(
          master
              .post(
                  "/v3/jobs/" + job + "/placement", new Query(), MasterClient.Upload.json(request))
              .as(Placement.class));
    } catch (LogloomException e) {
      if (e.code().equals("NOT_FOUND")) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public NumberSet seenNumbers(StreamId stream, long source) {
    Duration age = SEEN_MAX_AGE;
    if (nextReading.hasPassed()) {
      age = Duration.ZERO;
      nextReading = Deadline.after(SEEN_MAX_AGE);
    }
    NumberSet seen;
    try {
      seen =
          new RemoteFileRegistry(master).find(stream, source, Transport.NO_PARTITION, age).seen();
    } catch (LogloomException e) {
      // A user may import their own job without a right to the shared stream.
      if (e.code().equals("FORBIDDEN")) {
        return new NumberSet();
      }
      throw e;
    }
    if (seen == null) {
      throw new LogloomException(
          LogloomException.UNAVAILABLE,
          "The master cannot read what %s already has of a job; see 'logloom status'"
              .formatted(stream));
    }
    return seen;
  }
}
