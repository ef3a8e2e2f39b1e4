package io.logloom.coordination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.testing.FakeTicker;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ZooKeeperCacheTest {
  private static final String PATH = "/document";

  record Document(int number) {}

  private final FakeTicker ticker = new FakeTicker();
  private TestZooKeeper zooKeeper;
  private ZooKeeperCache<Document> cache;

  @BeforeEach
  void readFirstDocument() throws Exception {
    zooKeeper = TestZooKeeper.start();
    cache = new ZooKeeperCache<>(zooKeeper.coordination(), Document.class, ticker);
    zooKeeper.coordination().write(PATH, new Document(1));
    assertThat(read()).isEqualTo(1);
  }

  @AfterEach
  void stop() throws IOException {
    zooKeeper.close();
  }

  @Test
  void aChangeShowsAfterTwoSeconds() throws IOException {
    zooKeeper.coordination().write(PATH, new Document(2));

    ticker.advance(Duration.ofMillis(1_999));
    assertThat(read()).isEqualTo(1);

    ticker.advance(Duration.ofMillis(1));
    assertThat(read()).isEqualTo(2);
  }

  @Test
  void theLastDocumentServesForAnHourWhileReadsFail() throws IOException {
    zooKeeper.coordination().call(zk -> zk.setData().forPath(PATH, new byte[] {'?'}));

    ticker.advance(Duration.ofHours(1));
    assertThat(read()).isEqualTo(1);

    ticker.advance(Duration.ofSeconds(2));
    assertThatIOException().isThrownBy(this::read);
  }

  private int read() throws IOException {
    return cache.read(PATH, Optional.empty()).orElseThrow().number();
  }
}
