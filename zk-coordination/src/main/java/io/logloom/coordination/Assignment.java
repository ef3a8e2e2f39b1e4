package io.logloom.coordination;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Which saver is to save which partitions. */
public record Assignment(List<Share> shares) {
  public static final Assignment NONE = new Assignment(List.of());

  static final String PATH = "/assignment";

  /** One saver's partitions, in ascending order. */
  public record Share(Member saver, List<Integer> partitions) {}

  /** The one that the leading master has published. */
  public static Assignment current(Coordination coordination) throws IOException {
    return coordination.read(PATH, Assignment.class).orElse(NONE);
  }

  public List<Integer> partitionsOf(Member saver) {
    return partitionsWhere(saver::equals);
  }

  /**
   * Divides the partitions evenly among {@code savers}, moving as few as that allows. A restarted
   * instance keeps its partitions.
   */
  public Assignment rebalanced(List<Member> savers, int partitionCount) {
    Map<Member, List<Integer>> held = new LinkedHashMap<>();
    TreeSet<Integer> free =
        IntStream.range(0, partitionCount).boxed().collect(toCollection(TreeSet::new));
    for (Member saver : savers) {
      List<Integer> partitions =
          new ArrayList<>(partitionsWhere(other -> other.instance() == saver.instance()));
      partitions.retainAll(free);
      partitions.forEach(free::remove);
      held.put(saver, partitions);
    }

    // The remainder goes to those who hold the most, since they need not receive it.
    List<List<Integer>> fullestFirst = new ArrayList<>(held.values());
    fullestFirst.sort(comparingInt(partitions -> -partitions.size()));
    IntUnaryOperator quota = rank -> (partitionCount - rank + savers.size() - 1) / savers.size();
    for (int rank = 0; rank < fullestFirst.size(); rank++) {
      List<Integer> partitions = fullestFirst.get(rank);
      while (partitions.size() > quota.applyAsInt(rank)) {
        free.add(partitions.remove(partitions.size() - 1));
      }
    }
    for (int rank = 0; rank < fullestFirst.size(); rank++) {
      List<Integer> partitions = fullestFirst.get(rank);
      while (partitions.size() < quota.applyAsInt(rank)) {
        partitions.add(free.pollFirst());
      }
      Collections.sort(partitions);
    }
    return new Assignment(
        held.entrySet().stream()
            .map(share -> new Share(share.getKey(), List.copyOf(share.getValue())))
            .toList());
  }

  private List<Integer> partitionsWhere(Predicate<Member> owner) {
    return shares.stream()
        .filter(share -> owner.test(share.saver()))
        .flatMap(share -> share.partitions().stream())
        .toList();
  }
}
