package io.logloom.master.api.jobs;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import io.logloom.client.api.JobsApi.Attempt;
import io.logloom.client.api.JobsApi.Container;
import io.logloom.client.api.JobsApi.LogFile;
import io.logloom.core.event.EventBatch;
import io.logloom.core.event.Origin;
import io.logloom.core.event.Part;
import io.logloom.master.jobs.ApplicationMasters;
import io.logloom.record.Level;
import io.logloom.search.jobs.ContainerFiles;
import io.logloom.search.scan.BatchSink;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts a job's events by container and file. */
final class ContainerCounts implements BatchSink {
  private static final class Count {
    long events;
    long errors;
  }

  private final SortedMap<String, SortedMap<String, Count>> containers = new TreeMap<>();
  private final Map<String, String> hosts = new HashMap<>();
  private final int maxFiles;
  private int fileCount;
  private boolean isFull;

  /** It has a limit, since senders choose the names. */
  ContainerCounts(int maxFiles) {
    this.maxFiles = maxFiles;
  }

  @Override
  public Set<Part> needs() {
    return Sets.union(ContainerFiles.NEEDS, Set.of(Part.LEVEL));
  }

  @Override
  public void add(EventBatch batch, int[] rows) {
    Map<String, Count> files = Map.of();
    int latestOrigin = -1;
    for (int row : rows) {
      if (batch.origin.get(row) != latestOrigin) {
        latestOrigin = batch.origin.get(row);
        Origin origin = batch.originOf(row);
        if (fileCount < maxFiles) {
          containers.computeIfAbsent(origin.container(), any -> new TreeMap<>());
          hosts.merge(
              origin.container(), origin.host(), (a, b) -> a.length() >= b.length() ? a : b);
        }
        files = containers.getOrDefault(origin.container(), Collections.emptySortedMap());
      }
      String name = ContainerFiles.nameOf(batch, row);
      Count count = files.get(name);
      if (count == null && fileCount == maxFiles) {
        isFull = true;
        continue;
      } else if (count == null) {
        count = new Count();
        files.put(name, count);
        fileCount++;
      }
      count.events++;
      count.errors += batch.level.get(row) >= Level.ERROR.ordinal() ? 1 : 0;
    }
  }

  Optional<String> notice() {
    return Optional.of(
            "The job has more than %,d files; the others are not listed".formatted(maxFiles))
        .filter(any -> isFull);
  }

  /** In the order of their ids. Events of no container, such as a client's, are left out. */
  List<Container> containers(List<Attempt> attempts) {
    return containers.entrySet().stream()
        .filter(container -> !container.getKey().isEmpty())
        .map(container -> describe(container.getKey(), container.getValue(), attempts))
        .toList();
  }

  private Container describe(String id, Map<String, Count> counts, List<Attempt> attempts) {
    List<LogFile> files =
        counts.entrySet().stream()
            .map(file -> new LogFile(file.getKey(), file.getValue().events, file.getValue().errors))
            .toList();
    return new Container(
        id,
        Strings.emptyToNull(hosts.get(id)),
        new ApplicationMasters(attempts).test(id),
        files.stream().mapToLong(LogFile::events).sum(),
        files.stream().mapToLong(LogFile::errors).sum(),
        files);
  }
}
