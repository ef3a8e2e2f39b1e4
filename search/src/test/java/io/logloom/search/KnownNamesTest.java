package io.logloom.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.logloom.client.api.Hint;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.record.StreamId;
import io.logloom.search.plan.Selection;
import io.logloom.search.plan.Target;
import io.logloom.search.query.FieldNames;
import io.logloom.search.query.QueryNormalizer;
import io.logloom.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which streams and fields exist, wherever their events are. */
class KnownNamesTest {
  private final RandomLog log = new RandomLog();
  private final SearchablePartition rig = log.rig;

  @Test
  void aStreamIsKnownInKafkaAndAfterItsEventsAreGone() throws IOException {
    log.sendRandomEvents(0);
    rig.new Saver().catchUp(List.of(rig.cluster.topic()));
    rig.cluster.retention =
        rig.cluster.retention.withDeletion(new Retention.Deletion(Scope.parse("n"), 2_000));
    rig.cluster.now += 3_600_000;
    rig.new Saver().catchUp(List.of());
    assertThat(rig.publicMessages()).isEmpty();
    log.sendRandomEvents(1);

    assertThat(known().streams())
        .containsExactlyInAnyOrder(StreamId.parse("n/a/p0"), StreamId.parse("n/a/p1"));
    assertThat(isTypo("n/A")).isTrue();
  }

  @Test
  void nothingIsATypoWhileKafkaCannotBeRead() throws IOException {
    log.sendRandomEvents(0);
    rig.new Saver().catchUp(List.of());
    rig.cluster.leaderless = true;

    assertThat(isTypo("n/A")).isFalse();
  }

  @Test
  void nothingIsATypoWhileAFileCannotBeRead() throws IOException {
    log.sendRandomEvents(0);
    rig.new Saver().catchUp(List.of());
    Files.delete(rig.root.resolve(Iterables.getOnlyElement(rig.files(".recent"))));

    assertThat(isTypo("n/A")).isFalse();
  }

  @Test
  void aMistypedFieldIsMatchedWithTheEventsOwn() throws IOException {
    log.fill();
    FieldNames fields = FieldNames.inDoubt(QueryNormalizer.ofSearch("Lag_i:3 OR lag_i:4"), true);

    assertThat(fields.hints(FieldSample.keys(log.reader(), Selection.of(Target.ALL), fields)))
        .map(Hint::query)
        .containsExactly("lag_i:3 OR lag_i:4");
  }

  private boolean isTypo(String target) {
    return UnknownTarget.among(target, known()).orElseThrow().isTypo();
  }

  private KnownStreams known() {
    KnownStreams known = new KnownStreams(stream -> true);
    known.read(rig.state, new Store(rig.storage), rig.newTail(rig.storage), enough -> false);
    return known;
  }
}
