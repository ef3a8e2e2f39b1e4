package io.logloom.fileinput.job;

import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.record.StreamId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asks another placer once for each job and choice. */
public final class CachingPlacer implements Placer {
  private static final int MAX_ANSWERS = 2_000;

  private record Question(String job, StreamChoice choice, @Nullable FileOwner owner) {}

  private final Placer placer;
  private final Map<Question, Optional<Placement>> answers = new HashMap<>();

  public CachingPlacer(Placer placer) {
    this.placer = placer;
  }

  @Override
  public Optional<Placement> place(String job, StreamChoice choice, @Nullable FileOwner owner) {
    if (answers.size() >= MAX_ANSWERS) {
      answers.clear();
    }
    return answers.computeIfAbsent(
        new Question(job, choice, owner), question -> placer.place(job, choice, owner));
  }

  @Override
  public boolean awaitsChoice(ContainerPath container, StreamChoice choice) {
    return placer.awaitsChoice(container, choice);
  }

  @Override
  public NumberSet seenNumbers(StreamId stream, long source) {
    return placer.seenNumbers(stream, source);
  }
}
