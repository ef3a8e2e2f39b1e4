package io.logloom.fileinput;

import static java.util.Objects.requireNonNullElse;

import io.logloom.client.LogloomException;
import io.logloom.client.api.JobsApi.Placement;
import io.logloom.fileinput.job.ContainerPath;
import io.logloom.fileinput.job.FileOwner;
import io.logloom.fileinput.job.Placer;
import io.logloom.fileinput.job.StreamChoice;
import io.logloom.fileinput.registry.NumberSet;
import io.logloom.record.Attributes;
import io.logloom.record.StreamId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A catalog that accepts nearly every choice. A job's first placement is that of all without a
 * choice.
 */
public final class MemoryPlacer implements Placer {
  private final MemoryCluster cluster;
  private final Map<String, String> namespaces = new HashMap<>();

  /** By job. */
  public final Map<String, String> owners = new HashMap<>();

  /** The namespaces that no owner may write. */
  public final Set<String> refused = new HashSet<>();

  /** The jobs whose application masters wait until another container is placed. */
  public final Set<String> mayChoose = new HashSet<>();

  public LogloomException failure;
  public int questions;

  MemoryPlacer(MemoryCluster cluster) {
    this.cluster = cluster;
  }

  @Override
  public Optional<Placement> place(String job, StreamChoice asked, FileOwner hint) {
    StreamChoice choice = refused.contains(asked.namespace()) ? StreamChoice.NONE : asked;
    questions++;
    if (failure != null) {
      throw failure;
    }
    String owner = owners.computeIfAbsent(job, unknown -> hint == null ? null : hint.name());
    if (owner == null) {
      return Optional.empty();
    } else if (hint != null && hint.isWriter() && !hint.name().equals(owner)) {
      throw LogloomException.badInput("it is another's");
    }
    namespaces.putIfAbsent(job, requireNonNullElse(choice.namespace(), owner));
    return Optional.of(
        new Placement(
            requireNonNullElse(choice.namespace(), namespaces.get(job)),
            requireNonNullElse(choice.application(), "yarn"),
            choice.program(),
            !choice.equals(StreamChoice.NONE),
            4,
            cluster.events().stream()
                .anyMatch(event -> "default".equals(event.resource().get(Attributes.NAMESPACE))),
            false));
  }

  @Override
  public boolean awaitsChoice(ContainerPath container, StreamChoice choice) {
    return mayChoose.contains(container.job())
        && container.container().endsWith("_000001")
        && !namespaces.containsKey(container.job());
  }

  @Override
  public NumberSet seenNumbers(StreamId stream, long source) {
    return cluster.seen(0, source);
  }
}
