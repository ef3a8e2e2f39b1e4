package io.logloom.core.decorate;

import com.google.common.collect.Iterables;
import io.logloom.core.event.EventBatch;
import io.logloom.core.redact.Credentials;
import io.logloom.core.redact.Redactor;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Runs a chain over batches. For speed, only rows that a step may change become objects. */
public final class ChainRunner {
  static final ChainRunner EMPTY = new ChainRunner(List.of());

  private record Scoped(String name, Predicate<StreamId> streams, Stage stage) {
    boolean concerns(EventBatch batch, int first) {
      for (int row = first; row < batch.size(); row++) {
        boolean begins = row == first || batch.origin.get(row) != batch.origin.get(row - 1);
        if (begins && streams.test(batch.originOf(row).stream())) {
          return true;
        }
      }
      return false;
    }
  }

  private final List<Scoped> stages;

  private ChainRunner(List<Scoped> stages) {
    this.stages = stages;
  }

  /** Throws if the key or a plug-in cannot be loaded. */
  public static ChainRunner of(Chain chain, Chain.Resources resources) throws IOException {
    List<Scoped> stages = new ArrayList<>();
    List<Step> allowed =
        chain.steps().stream().filter(step -> step.action() == Step.Action.ALLOW).toList();
    Scoped credentials =
        new Scoped(
            Step.CREDENTIALS,
            stream -> !Iterables.any(allowed, step -> step.appliesTo(stream)),
            new Redaction(new Redactor(new Credentials()), resources.digests(chain.key())));
    for (Step step : chain.steps()) {
      // Credentials go first: another redaction could remove a marker, such as the @ after a
      // password.
      if (step.action() == Step.Action.REDACT && !stages.contains(credentials)) {
        stages.add(credentials);
      }
      if (step.action() != Step.Action.ALLOW) {
        stages.add(new Scoped(step.toString(), step::appliesTo, Stage.of(step, chain, resources)));
      }
    }
    stages.add(credentials);
    return new ChainRunner(stages);
  }

  /** Decorates the rows from {@code first} on. */
  public void apply(EventBatch batch, int first, RemovalListener removed) {
    BitSet selected = select(batch, first);
    if (selected.isEmpty()) {
      return;
    }
    int from = selected.nextSetBit(0);
    EventBatch rest = new EventBatch();
    for (int row = from; row < batch.size(); row++) {
      if (selected.get(row)) {
        decorate(batch, row, rest, removed);
      } else {
        rest.add(batch, row);
      }
    }
    batch.truncate(from);
    for (int row = 0; row < rest.size(); row++) {
      batch.add(rest, row);
    }
  }

  private BitSet select(EventBatch batch, int first) {
    BitSet selected = new BitSet();
    for (Scoped scoped : stages) {
      if (scoped.concerns(batch, first)) {
        scoped.stage().select(batch, first, selected);
      }
    }
    return selected;
  }

  private void decorate(EventBatch batch, int row, EventBatch into, RemovalListener removed) {
    DraftEvent event = new DraftEvent(batch, row);
    for (Scoped scoped : stages) {
      if (scoped.streams().test(event.origin().stream()) && !scoped.stage().apply(event)) {
        removed.dropped(scoped.name());
        return;
      }
    }
    if (!event.redacted.isEmpty()) {
      event.fields().put(ChainHistory.REDACTED_FIELD, String.join(",", event.redacted));
      removed.original(batch, row);
    }
    event.addTo(into);
  }
}
