package io.logloom.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One session writes, and another reads. */
class WatchedTest {
  private static TestZooKeeper zooKeeper;
  private static Coordination writer;
  private static Coordination reader;

  private record Document(int number) {}

  @BeforeAll
  static void start() throws Exception {
    zooKeeper = TestZooKeeper.start();
    writer = zooKeeper.coordination();
    reader = Coordination.connect(zooKeeper.settings());
  }

  @AfterAll
  static void stop() throws IOException {
    reader.close();
    zooKeeper.close();
  }

  @Test
  void checkpointsAreKeptUntilOneComesChangesOrGoes() throws IOException {
    Watched<SortedMap<Integer, Checkpoint>> watched = new Checkpoints(reader).watched();
    assertThat(latest(watched)).isEmpty();

    Checkpoints checkpoints = new Checkpoints(writer);
    for (int offset = 0; offset < 50; offset++) {
      checkpoints.restore(offset % 3, new Checkpoint(1, "topic", offset, "manifest"));
      Map<Integer, Checkpoint> seen = latest(watched);
      assertThat(seen).isEqualTo(checkpoints.all()).isSameAs(latest(watched));
    }

    writer.delete("/checkpoints");
    assertThat(latest(watched)).isEmpty();
  }

  @Test
  void aChangeDuringTheLoadIsNotMissed() throws IOException {
    Znode<Document> znode = new Znode<>(reader, "/raced", new Document(0));
    Watched<Document> watched =
        Watched.of(
            reader,
            List.of(znode.path()),
            () -> {
              Document read = znode.read();
              writer.write(znode.path(), new Document(1));
              reader.catchUp();
              return read;
            });

    assertThat(latest(watched)).isEqualTo(new Document(0));
    assertThat(latest(watched)).isEqualTo(new Document(1));
  }

  @Test
  void aNewSessionWatchesAgain() throws Exception {
    Znode<Document> znode = new Znode<>(reader, "/expired", new Document(0));
    Watched<Document> watched = Watched.of(reader, List.of(znode.path()), znode::read);
    assertThat(latest(watched)).isEqualTo(new Document(0));

    reader.client().getZookeeperClient().getZooKeeper().getTestable().injectSessionExpiration();
    writer.write(znode.path(), new Document(1));
    assertThat(await().ignoreExceptions().until(() -> latest(watched), any -> true))
        .isEqualTo(new Document(1));

    writer.write(znode.path(), new Document(2));
    assertThat(latest(watched)).isEqualTo(new Document(2));
  }

  private static <T> T latest(Watched<T> watched) throws IOException {
    reader.catchUp();
    return watched.get();
  }
}
