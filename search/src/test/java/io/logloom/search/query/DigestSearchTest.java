package io.logloom.search.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import io.logloom.core.redact.Redactor;
import io.logloom.core.redact.ValueKey;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.RandomLog;
import io.logloom.search.SearchablePartition;
import io.logloom.search.plan.Order;
import io.logloom.store.testing.MemoryCluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The query that an auditor gets for a value. */
class DigestSearchTest {
  private static final int NAMESPACES = 300;

  private final SearchablePartition rig = new SearchablePartition();
  private final List<String> keys = new ArrayList<>(List.of("first"));
  private long sent;

  @Test
  void oneQueryFindsAValueInEveryNamespaceUnderEveryKey() throws IOException {
    for (int namespace = 0; namespace < NAMESPACES; namespace++) {
      if (namespace % 30 == 29) {
        keys.add("key" + namespace);
        rig.cluster.decorate(Iterables.getLast(keys));
      }
      send("user" + namespace, "password=hunter2", "password=other");
    }
    send("old", "password=[redacted:password:" + sharedDigestOf("hunter2") + "]");

    List<String> unsaved = find(queryFor("hunter2")).messages();
    rig.new Saver().catchUp(List.of());

    assertThat(unsaved).hasSize(NAMESPACES + 1).doesNotHaveDuplicates();
    assertThat(find(queryFor("hunter2")).messages()).isEqualTo(unsaved);
    assertThat(find(queryFor("other")).messages())
        .hasSize(NAMESPACES)
        .doesNotContainAnyElementsOf(unsaved);
  }

  @Test
  void itLooksInEveryPartOfAnEvent() throws IOException {
    RecordEncoder encoder = new RecordEncoder(new Source(1, StreamId.parse("ada/a/p")));
    encoder.begin(0, 1, Level.INFO, "l").message("m").throwable("E: pwd=hunter2").end();
    encoder.begin(1, 1, Level.INFO, "l").message("m").thread("pwd=hunter2").end();
    encoder.begin(2, 1, Level.INFO, "pwd=hunter2").message("m").end();
    encoder.begin(3, 1, Level.INFO, "l").message("m").field("pwd", "hunter2").end();
    encoder.begin(4, 1, Level.INFO, "l").message("m").field("pwd", "other").end();
    rig.cluster.append(encoder.finish());
    rig.new Saver().catchUp(List.of());

    assertThat(find(queryFor("hunter2")).messages()).hasSize(4);
  }

  @Test
  void aValueThatTheIndexLacksReadsNoRows() throws IOException {
    send("ada", "password=hunter2");
    send("bob", "password=other");
    rig.new Saver().catchUp(List.of());
    rig.damageEveryPage();

    assertThat(find(queryFor("absent")).notices()).isEmpty();
    assertThat(find(queryFor("hunter2")).notices()).hasSize(1);
  }

  @Test
  void aDigestThatAReaderHasSeenTestsNoGuess() throws IOException {
    String seen = sharedDigestOf("hunter2");
    send("eve", "password=hunter2");

    assertThat(find(seen).messages()).isEmpty();
    assertThat(find(ValueKey.FIELD + ":" + seen + "a".repeat(24)).messages()).isEmpty();
    assertThatThrownBy(() -> find(ValueKey.FIELD + ":" + seen))
        .hasMessageContaining("logloom vault digest");
    assertThat(Redactor.maskCredentials("logloom search '" + queryFor("hunter2") + "'"))
        .isEqualTo("logloom search 'logloom.digest:([redacted:token])'");
  }

  /** As version 1 of the format gives it. */
  private static String sharedDigestOf(String value) {
    byte[] hash = Hashing.hmacSha256("first".getBytes(UTF_8)).hashString(value, UTF_8).asBytes();
    return BaseEncoding.base32().lowerCase().encode(hash, 0, 10);
  }

  private String queryFor(String value) throws IOException {
    List<ValueKey> all = new ArrayList<>();
    for (String key : keys) {
      all.addAll(MemoryCluster.KEYS.digests(key).keysOf(value));
    }
    return ValueKey.query(all);
  }

  private SearchablePartition.Answer find(String query) throws IOException {
    return rig.read(RandomLog.selecting(query), Order.OLDEST_FIRST, rig.storage, Long.MAX_VALUE);
  }

  private void send(String namespace, String... messages) {
    RecordEncoder encoder = new RecordEncoder(new Source(sent, StreamId.parse(namespace + "/a/p")));
    for (String message : messages) {
      encoder.begin(sent, ++sent * 1_000_000, Level.INFO, "l").message(message).end();
    }
    rig.cluster.append(encoder.finish());
  }
}
