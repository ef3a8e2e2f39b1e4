package io.logloom.core.decorate;

import io.logloom.core.event.EventBatch;
import io.logloom.core.redact.Credentials;
import io.logloom.core.redact.Redactor;
import io.logloom.record.StreamId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Runs a chain over batches. Only the rows that some step would change are made into objects. */
public final class RunningChain {
  static final RunningChain EMPTY = new RunningChain(List.of());

  private record Scoped(String name, Predicate<StreamId> streams, Stage stage) {}

  private final List<Scoped> stages;

  private RunningChain(List<Scoped> stages) {
    this.stages = stages;
  }

  /** Throws if the key or a plug-in cannot be had. */
  public static RunningChain of(Chain chain, Chain.Resources resources) throws IOException {
    List<Scoped> stages = new ArrayList<>();
    List<Step> allowed = new ArrayList<>();
    for (Step step : chain.steps()) {
      if (step.action() == Step.Action.ALLOW) {
        allowed.add(step);
      } else {
        stages.add(new Scoped(step.toString(), step::appliesTo, Stage.of(step, chain, resources)));
      }
    }
    stages.add(
        new Scoped(
            Step.CREDENTIALS,
            stream -> allowed.stream().noneMatch(step -> step.appliesTo(stream)),
            new Redaction(new Redactor(new Credentials()), resources.digests(chain.key()))));
    return new RunningChain(stages);
  }

  /** Decorates the rows from {@code first} on. */
  public void apply(EventBatch batch, int first, Removed removed) {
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
    Set<StreamId> streams = new HashSet<>();
    for (int row = first; row < batch.size(); row++) {
      if (row == first || batch.origin.get(row) != batch.origin.get(row - 1)) {
        streams.add(batch.originOf(row).stream());
      }
    }
    BitSet selected = new BitSet();
    for (Scoped scoped : stages) {
      if (streams.stream().anyMatch(scoped.streams())) {
        scoped.stage().select(batch, first, selected);
      }
    }
    return selected;
  }

  private void decorate(EventBatch batch, int row, EventBatch into, Removed removed) {
    DraftEvent event = new DraftEvent(batch, row);
    for (Scoped scoped : stages) {
      if (scoped.streams().test(event.origin().stream()) && !scoped.stage().apply(event)) {
        removed.dropped(scoped.name());
        return;
      }
    }
    if (!event.redacted.isEmpty()) {
      event.fields().put(Decoration.REDACTED_FIELD, String.join(",", event.redacted));
      removed.original(batch, row);
    }
    event.addTo(into);
  }
}
