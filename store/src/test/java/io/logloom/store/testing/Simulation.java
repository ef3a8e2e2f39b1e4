package io.logloom.store.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.logloom.coordination.Checkpoint;
import io.logloom.coordination.Ownership;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.kafka.TopicState;
import io.logloom.record.Attributes;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.store.counts.Resolution;
import io.logloom.store.counts.Series;
import io.logloom.store.manifest.Manifest;
import io.logloom.store.owner.StorePolicy;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A seeded history of one partition. Savers crash, fail and pause at any storage step or commit;
 * while one is paused others take over, and readers run throughout. Every read, the level counts
 * and the public tree are compared with what was sent. How to read is up to the {@link
 * TestPartition}.
 */
public final class Simulation {
  private static final int ACTIONS = 100;
  private static final int LONG_NAME = 600;
  private static final int MAX_NESTING = 2;
  private static final List<StreamId> STREAMS =
      Stream.of("a/app/x", "a/app/y", "a/app2/x", "b/app/x").map(StreamId::parse).toList();

  /** Passes through every {@code catch} of the saver's, as the death of its process would. */
  private static final class Crash extends Error {}

  private record Sent(StreamId stream, String run, Level level, long received, long offset) {}

  private interface SaverAction {
    void on(TestPartition.Saver saver) throws IOException;
  }

  private final Random random;
  private final TestPartition rig;
  private final MemoryCluster cluster;
  private final List<TestPartition.Saver> idleSavers = new ArrayList<>();
  private final Map<String, Sent> sent = new HashMap<>();
  private final int[] nextNumbers = new int[2 * STREAMS.size()];
  private final List<TopicState> flushes = new ArrayList<>();
  private final long start;
  private int badRecords;
  private int nesting;
  private int actions;

  private Simulation(long seed, boolean fenced, Function<StorePolicy, TestPartition> partitions) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
    rig =
        partitions.apply(
            new StorePolicy(
                Duration.ofHours(6),
                2_000 + random.nextInt(8_000),
                2_048,
                2 + random.nextInt(2),
                random.nextInt(4),
                Duration.ofMinutes(1),
                2,
                Duration.ofMinutes(1)));
    cluster = rig.cluster;
    cluster.fenced = fenced;
    start = cluster.now;
  }

  /** The failure of some seed below {@code seeds}, if any fails. */
  public static Optional<String> anyFailure(
      int seeds, boolean fenced, Function<StorePolicy, TestPartition> partitions) {
    return IntStream.range(0, seeds)
        .parallel()
        .mapToObj(
            seed ->
                new Simulation(seed, fenced, partitions)
                    .failure()
                    .map(trace -> "Seed " + seed + ": " + trace))
        .flatMap(Optional::stream)
        .findAny();
  }

  private Optional<String> failure() {
    try {
      run();
      return Optional.empty();
    } catch (AssertionError | IOException e) {
      return Optional.of(Throwables.getStackTraceAsString(e));
    }
  }

  private void run() throws IOException {
    while (actions < ACTIONS) {
      act();
    }
    settle();
  }

  private void act() throws IOException {
    actions++;
    int choice = random.nextInt(100);
    if (idleSavers.isEmpty() || choice < 3) {
      takeOver();
    } else if (choice < 55) {
      publish();
      withSaver(saver -> work(saver, choice < 40));
    } else if (choice < 72) {
      withSaver(this::keepUp);
    } else if (choice < 80) {
      withSaver(saver -> saver.partition.sweep(cluster.oldestRead()));
      cluster.now += Duration.ofMinutes(2).toMillis();
    } else if (choice < 86) {
      // Less than the time for which a source is remembered, as no spool resends after that.
      cluster.now =
          Math.max(
              cluster.now,
              Math.min(
                  start + Duration.ofDays(7).toMillis(),
                  cluster.now + Duration.ofHours(random.nextInt(36)).toMillis()));
    } else if (choice < 89) {
      flushes.add(cluster.topic());
    } else if (choice < 91) {
      Scope scope = Scope.parse(List.of("a/app", "a/app/y", "b").get(random.nextInt(3)));
      cluster.retention =
          cluster.retention.withDeletion(
              new Retention.Deletion(scope, cluster.now - random.nextInt(2) * random.nextInt(5)));
    } else if (choice < 95) {
      read();
    } else if (choice < 98) {
      checkCounts(Resolution.values()[random.nextInt(Resolution.values().length)]);
    } else {
      assertThat(rig.publicMessages()).doesNotHaveDuplicates().isSubsetOf(sent.keySet());
    }
  }

  private void work(TestPartition.Saver saver, boolean checkpoint) throws IOException {
    saver.poll();
    if (checkpoint) {
      saver.partition.checkpoint();
      saver.maintain(flushes);
    }
  }

  private void keepUp(TestPartition.Saver saver) throws IOException {
    for (int steps = 0; steps < 3 && saver.maintain(flushes); steps++) {
      saver.poll();
    }
  }

  /** New events, mixed with resends and with numbers that are skipped now and sent later. */
  private void publish() {
    if (random.nextInt(25) == 0) {
      cluster.append(new byte[] {-1});
      badRecords++;
      return;
    }
    int source = random.nextInt(nextNumbers.length);
    StreamId stream = STREAMS.get(source / 2);
    // So long a name soon crowds the counts out of the manifest, and into files.
    String run = String.valueOf(source).repeat(LONG_NAME);
    RecordEncoder encoder = new RecordEncoder(new Source(source, stream).with(Attributes.RUN, run));
    int first =
        Math.max(0, nextNumbers[source] + (random.nextInt(3) == 0 ? random.nextInt(20) - 15 : 0));
    int end = first + 1 + random.nextInt(random.nextInt(4) == 0 ? 30 : 4);
    for (int number = first; number < end; number++) {
      String message = source + "#" + number;
      Level level = Level.values()[number % Level.values().length];
      encoder
          .begin(number, (1 + Math.floorMod(message.hashCode(), 40)) * 1_000_000L, level, "")
          .message(message)
          .end();
      sent.putIfAbsent(message, new Sent(stream, run, level, cluster.now, cluster.records.size()));
    }
    nextNumbers[source] = Math.max(nextNumbers[source], end);
    cluster.append(encoder.finish());
  }

  /** The former owner stays among the savers, and goes on as if nothing had happened. */
  private void takeOver() {
    Ownership claim = cluster.claim();
    Ownership unreliable =
        new Ownership() {
          @Override
          public Checkpoint claimed() {
            return claim.claimed();
          }

          @Override
          public Outcome commit(String topicId, long offset, String manifest) {
            try {
              strike();
              Outcome outcome = claim.commit(topicId, offset, manifest);
              strike();
              return outcome;
            } catch (IOException e) {
              return Outcome.UNKNOWN;
            }
          }
        };
    try {
      idleSavers.add(rig.new Saver(unreliable, new InterruptedStorage(rig.storage, this::strike)));
    } catch (IOException | Crash e) {
      // It never came up.
    }
  }

  private void withSaver(SaverAction action) {
    TestPartition.Saver saver = idleSavers.remove(random.nextInt(idleSavers.size()));
    try {
      action.on(saver);
      idleSavers.add(saver);
    } catch (IOException | Crash e) {
      // Its buffer dies with it.
    }
  }

  private void strike() throws IOException {
    switch (random.nextInt(120)) {
      case 0 -> throw new Crash();
      case 1 -> throw new IOException("injected");
      case 2, 3 -> pause();
      default -> {}
    }
  }

  private void pause() {
    if (nesting < MAX_NESTING && actions < ACTIONS) {
      nesting++;
      try {
        for (int i = random.nextInt(10); i >= 0; i--) {
          act();
        }
      } catch (IOException e) {
        throw new AssertionError(e);
      } finally {
        nesting--;
      }
    }
  }

  private void read() throws IOException {
    Set<String> before = kept();
    Set<String> readable = Set.copyOf(Maps.filterValues(sent, this::isReadable).keySet());
    int otherReads = cluster.manifestsBeingRead.size();
    Set<String> gone = Sets.difference(sent.keySet(), before).immutableCopy();
    Storage slow =
        new InterruptedStorage(
            rig.storage,
            () -> {
              // Until a read has announced itself, only the grace period protects it.
              if (cluster.manifestsBeingRead.size() > otherReads && random.nextInt(20) == 0) {
                pause();
              }
            });
    List<String> messages = rig.messages(slow);
    Set<String> found = new HashSet<>(messages);
    assertThat(messages).as("repeated").hasSameSizeAs(found);
    assertThat(Sets.difference(Sets.intersection(before, readable), found)).as("lost").isEmpty();
    assertThat(Sets.intersection(gone, found)).as("expired or deleted").isEmpty();
  }

  /** Whatever has been replayed, resent, deleted or has expired, each event counts once. */
  private void checkCounts(Resolution resolution) throws IOException {
    Multiset<TestPartition.Cell> expected = HashMultiset.create();
    for (Sent event : sent.values()) {
      long time = resolution.floor(event.received() / 1_000);
      if (isReadable(event) && time >= resolution.keptFrom(cluster.now / 1_000)) {
        Series series = new Series(event.stream(), event.run(), "", Map.of());
        expected.add(new TestPartition.Cell(series, time, event.level()));
      }
    }
    assertThat(rig.counts(resolution, rig.storage).entrySet())
        .as("counts by %s", resolution)
        .isEqualTo(expected.entrySet());
  }

  /** With the faults over, everything gets sealed, and nothing else is left behind. */
  private void settle() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    saver.catchUp(List.of(cluster.topic()));
    for (int sweep = 0; sweep < 2; sweep++) {
      saver.partition.sweep(Long.MAX_VALUE);
      cluster.now += rig.policy.readGrace().toMillis();
    }

    Manifest manifest = rig.manifest();
    assertThat(manifest.hasSealed(cluster.topicId, cluster.records.size())).isTrue();
    assertThat(manifest.losses().badRecords()).isEqualTo(badRecords);
    assertThat(manifest.losses().gaps()).isEmpty();
    assertThat(rig.messages().stream().sorted()).containsExactlyElementsOf(new TreeSet<>(kept()));
    long longestLinger = Duration.ofHours(7).toMillis();
    assertThat(rig.publicMessages())
        .doesNotHaveDuplicates()
        .containsAll(kept())
        .allMatch(message -> isKept(sent.get(message), cluster.now - longestLinger));
    assertThat(rig.files(""))
        .filteredOn(path -> !path.matches(".*\\.parquet"))
        .hasSize(
            1
                + manifest.days().size()
                + manifest.sourceFiles().size()
                + manifest.counts().spans().stream()
                    .mapToInt(span -> span.documents().size())
                    .sum());
    for (Resolution resolution : Resolution.values()) {
      checkCounts(resolution);
    }
    assertThat(rig.verify()).isEmpty();

    cluster.now += Duration.ofDays(9).toMillis();
    saver.catchUp(List.of());
    saver.sweep();
    assertThat(rig.manifest().sources()).as("too old for a resend").isEmpty();
    assertThat(rig.files(".sources")).isEmpty();
  }

  private Set<String> kept() {
    return Set.copyOf(Maps.filterValues(sent, event -> isKept(event, cluster.now)).keySet());
  }

  private boolean isReadable(Sent event) {
    return event.offset() < rig.readableOffset();
  }

  private boolean isKept(Sent event, long now) {
    return event.received() >= cluster.retention.cutoff(event.stream(), now);
  }
}
