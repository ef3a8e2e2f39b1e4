package io.logloom.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.logloom.client.api.SearchApi.Leak;
import io.logloom.core.decorate.Decorator;
import io.logloom.core.decorate.DraftEvent;
import io.logloom.core.decorate.Step;
import io.logloom.core.event.EventId;
import io.logloom.core.event.Retention;
import io.logloom.core.event.Scope;
import io.logloom.core.redact.Digests;
import io.logloom.record.Level;
import io.logloom.record.RecordEncoder;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import io.logloom.search.aggregate.Leaks;
import io.logloom.search.output.JsonLines;
import io.logloom.search.plan.Order;
import io.logloom.search.scan.ReadMemory;
import io.logloom.store.testing.MemoryCluster;
import io.logloom.store.testing.TestPartition;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Chains of decorators, as savers, readers and the vault see them. */
class DecoratingTest {
  private final SearchablePartition rig = new SearchablePartition();
  private long sent;

  /** Shouts, or fails. */
  public static final class Shouter implements Decorator {
    private final String ending;

    public Shouter(Map<String, String> settings) {
      ending = settings.get("ending");
    }

    @Override
    public boolean decorate(DraftEvent event) {
      event.setMessage(event.message().substring(4).toUpperCase(Locale.ROOT) + ending);
      return true;
    }
  }

  @Test
  void aSecretIsGoneFromEveryPartBeforeAndAfterItIsSaved() throws IOException {
    RecordEncoder encoder = encoder("n/a/p");
    encoder.begin(0, 1_000_000, Level.INFO, "l").message("before").end();
    encoder.begin(1, 2_000_000, Level.INFO, "l").message("password=hunter2").end();
    encoder
        .begin(2, 3_000_000, Level.INFO, "l")
        .message("m")
        .throwable("E: https://a:hunter2@h")
        .end();
    encoder.begin(3, 4_000_000, Level.INFO, "l").message("m").field("dbPassword", "hunter2").end();
    encoder.begin(4, 5_000_000, Level.INFO, "l").message("m").field("url", "x?pwd=hunter2").end();
    encoder.begin(5, 6_000_000, Level.INFO, "l").message("m").thread("job secret=hunter2").end();
    encoder.begin(6, 7_000_000, Level.INFO, "l").message("after").field("password", "null").end();
    rig.cluster.append(encoder.finish());
    String digest = MemoryCluster.KEYS.digests("first").of("n", "hunter2");

    String unsaved = json("*");
    rig.new Saver().catchUp(List.of(rig.cluster.topic()));

    assertThat(json("*"))
        .isEqualTo(unsaved)
        .doesNotContain("hunter2")
        .contains("password=[redacted:password:" + digest + "]")
        .hasLineCount(7);
    assertThat(json(digest)).hasLineCount(5);
    assertThat(json("hunter2")).isEmpty();
    assertThat(originals("hunter2").ids())
        .extracting(EventId::number)
        .containsExactly(5L, 4L, 3L, 2L, 1L);
    Leaks leaks = new Leaks();
    reader().scan(RandomLog.selecting(Leaks.QUERY), leaks, new SearchablePartition.Answer());
    assertThat(leaks.result().leaks())
        .singleElement()
        .returns(5L, Leak::events)
        .returns("password", Leak::kind);
  }

  @Test
  void aGuessInOneNamespaceSaysNothingAboutAnother() throws IOException {
    rig.cluster.decorate(
        "first",
        step(Step.Action.REDACT, "card", "ada", Map.of()),
        step(Step.Action.REDACT, "card", "eve", Map.of()));
    for (String stream : List.of("ada/a/p", "ada/b/p", "eve/a/p")) {
      send(stream, "password=hunter2", "4111111111111111");
    }

    List<String> messages = rig.readAll().messages();
    assertThat(messages.subList(2, 4)).isEqualTo(messages.subList(0, 2));
    assertThat(messages.subList(2, 6)).doesNotHaveDuplicates();
  }

  @Test
  void redactingAddressesDoesNotDisguiseThePasswordInAUrl() throws IOException {
    rig.cluster.decorate("first", step(Step.Action.REDACT, "email", "shop", Map.of()));
    send("shop/a/p", "postgres://app:Winter!9@db.example.com/shop");

    assertThat(json("*")).doesNotContain("Winter").contains("]@db.example.com/shop");
  }

  @Test
  void theChainAndKeyAreThoseOfAnEventsReceiptHoweverLateItIsSaved() throws IOException {
    send("clinic/a/p", "old 4111111111111111 pwd=x");
    rig.cluster.decorate("second", step(Step.Action.REDACT, "card", "clinic", Map.of()));
    send("clinic/a/p", "new 4111-1111-1111-1111 pwd=x");
    send("shop/a/p", "elsewhere 4111111111111111");
    rig.new Saver().catchUp(List.of());

    Digests second = MemoryCluster.KEYS.digests("second");
    assertThat(rig.readAll().messages())
        .containsExactly(
            "old 4111111111111111 pwd=[redacted:password:"
                + MemoryCluster.KEYS.digests("first").of("clinic", "x")
                + "]",
            "new [redacted:card:"
                + second.of("clinic", "4111111111111111")
                + "] pwd=[redacted:password:"
                + second.of("clinic", "x")
                + "]",
            "elsewhere 4111111111111111");
  }

  @Test
  void stepsRunInOrderAndDropsAreCountedOnce() throws IOException {
    rig.cluster.decorate(
        "first",
        step(Step.Action.DROP, "GET /health", "n", Map.of()),
        step(Step.Action.ADD, "", "n/a", Map.of("team", "till")),
        step(Step.Action.KEEP, "^till$", "n", Map.of("field", "fields.team")),
        step(Step.Action.REDACT, "mrn", "n", Map.of("pattern", "MRN-(\\d+)")),
        step(Step.Action.ALLOW, "credentials", "dev", Map.of()));
    send("n/a/p", "GET /health", "é MRN-123");
    rig.cluster.append(Iterables.getLast(rig.cluster.records).value().array());
    send("n/other/p", "no team");
    send("dev/a/p", "password=x");
    rig.new Saver().poll();
    rig.new Saver().catchUp(List.of());

    assertThat(rig.readAll().messages())
        .containsExactly(
            "é MRN-[redacted:mrn:" + MemoryCluster.KEYS.digests("first").of("n", "123") + "]",
            "password=x");
    assertThat(json("team:till")).hasLineCount(1);
    assertThat(rig.manifest().losses().filtered())
        .isEqualTo(Map.of("drop GET /health in n", 1L, "keep ^till$ in n", 1L));
  }

  @Test
  void anEventThatAPluginFailsOnIsWithheldAndKeptInTheVault() throws IOException {
    rig.cluster.decorate(
        "first", step(Step.Action.PLUGIN, Shouter.class.getName(), "n", Map.of("ending", "!")));
    send("n/a/p", "say hello", "hi");
    rig.new Saver().catchUp(List.of());

    assertThat(rig.readAll().messages())
        .satisfiesExactly(
            message -> assertThat(message).isEqualTo("HELLO!"),
            message -> assertThat(message).startsWith("[withheld"));
    assertThat(originals("*").messages()).containsExactly("hi");
  }

  @Test
  void withoutItsKeyNothingIsShownOrSaved() throws IOException {
    rig.cluster.decorate("missing");
    send("n/a/p", "password=hunter2");

    assertThatThrownBy(rig::readAll).hasMessageContaining("missing");
    assertThatThrownBy(() -> rig.new Saver().poll()).hasMessageContaining("missing");
  }

  @Test
  void theVaultMergesItsFilesAndHonoursDeletionAndItsOwnRetention() throws IOException {
    TestPartition.Saver saver = rig.new Saver();
    for (int i = 0; i < 40; i++) {
      send(i % 2 == 0 ? "n/a/p" : "n/b/p", "password=secret" + i);
      saver.catchUp(List.of());
    }
    Path file = rig.vaultFiles().get(0);
    Files.copy(file, file.resolveSibling("0-0123456789abcdef.events"));
    assertThat(rig.vaultFiles()).hasSizeLessThan(16);
    assertThat(originals("*").messages()).hasSize(40).doesNotHaveDuplicates();

    rig.cluster.retention =
        rig.cluster.retention.withDeletion(
            new Retention.Deletion(Scope.parse("n/a"), rig.cluster.now));
    assertThat(originals("*").messages()).hasSize(20);
    saver.partition.adapt(rig.cluster.rules());
    saver.catchUp(List.of());
    rig.cluster.retention = Retention.ofDays(2);
    assertThat(originals("*").messages()).as("what the files still hold").hasSize(20);

    rig.cluster.now += Duration.ofDays(rig.vault.days() + 1).toMillis();
    assertThat(originals("*").messages()).isEmpty();
    saver.catchUp(List.of());
    assertThat(rig.vaultFiles()).isEmpty();
  }

  private static Step step(
      Step.Action action, String what, String scope, Map<String, String> settings) {
    return new Step(action, what, List.of(Scope.parse(scope)), settings);
  }

  private void send(String stream, String... messages) {
    RecordEncoder encoder = encoder(stream);
    for (String message : messages) {
      encoder.begin(sent, ++sent * 1_000_000, Level.INFO, "l").message(message).end();
    }
    rig.cluster.append(encoder.finish());
  }

  private static RecordEncoder encoder(String stream) {
    return new RecordEncoder(new Source(stream.hashCode(), StreamId.parse(stream)));
  }

  private LogReader reader() {
    return rig.reader();
  }

  private String json(String query) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    JsonLines lines = new JsonLines(out, 0, null);
    reader().read(RandomLog.selecting(query), Order.OLDEST_FIRST, lines);
    lines.flush();
    return out.toString(UTF_8).strip();
  }

  private SearchablePartition.Answer originals(String query) throws IOException {
    SearchablePartition.Answer answer = new SearchablePartition.Answer();
    new VaultReader(rig.state, rig.vault, ReadMemory.ofHeap())
        .read(RandomLog.selecting(query), answer);
    return answer;
  }
}
