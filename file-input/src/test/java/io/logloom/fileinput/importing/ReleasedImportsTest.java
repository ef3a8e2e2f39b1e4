package io.logloom.fileinput.importing;

import static io.logloom.fileinput.importing.Parsed.HEADER;
import static io.logloom.fileinput.importing.Parsed.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.MemoryCluster;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Begins with the records and registry entries of 0.1.0's import of the files in {@code /a}. */
class ReleasedImportsTest {
  private static final String CONTAINER = "container_17_0004_01_000002/syslog";

  private final MemoryCluster cluster = new MemoryCluster();

  @BeforeEach
  void load() throws IOException {
    cluster.loadReleased("import");
  }

  @ParameterizedTest
  @ValueSource(strings = {"timed.log", "plain.log", CONTAINER})
  void sameFileAddsOnlyWhatIsNewAndIsSearchedForOnce(String name) throws IOException {
    assertThat(send("/a/" + name, original(name) + lines(headerOf(name), 740, 750))).isEqualTo(10);
    assertThat(send("/a/" + name, original(name) + lines(headerOf(name), 740, 755))).isEqualTo(5);
    assertThat(cluster.comparisons).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"timed.log", "plain.log", CONTAINER})
  void fileThatDiffersAnywhereIsStoredWhole(String name) throws IOException {
    String text = original(name);
    assertThat(send("/a/" + name, text.replace("an", "bn"))).isEqualTo(740);
    assertThat(send("/a/" + name, text.replace("n300\n", "x300\n"))).isEqualTo(740);
    assertThat(send("/a/" + name, text.replace("n739\n", "x739\n"))).isEqualTo(740);
    assertThat(send("/a/" + name, text.replace("n739\n", "n739 and more\n"))).isEqualTo(740);
    assertThat(send("/a/" + name, text)).isZero();
  }

  @Test
  void onlyOneOfTwoEqualFilesIsTheOneThatWasSent() throws IOException {
    assertThat(send("/a/timed.log", original("timed.log"))).isZero();
    assertThat(send("/b/timed.log", original("timed.log"))).isEqualTo(740);
  }

  @Test
  void filesThatSharedASourceAreBothRecognisedAndAThirdIsNot() throws IOException {
    assertThat(send("/a/shared.out", lines("", 0, 17) + lines("b", 17, 45))).isEqualTo(5);
    assertThat(send("/a/shared.out.1", lines("", 0, 17) + lines("a", 17, 30))).isZero();
    assertThat(send("/a/shared.out", lines("", 0, 17) + lines("c", 17, 20))).isEqualTo(20);
  }

  @Test
  void deletedFileIsAllNew() throws IOException {
    cluster.deleteEvents();
    assertThat(send("/a/timed.log", original("timed.log"))).isEqualTo(740);
  }

  private static String headerOf(String name) {
    return name.equals("plain.log") ? "" : HEADER;
  }

  private static String original(String name) {
    return lines(headerOf(name), 0, 700) + lines(headerOf(name) + "a", 700, 740);
  }

  /** How many events it added, which is also what it must say. */
  private long send(String path, String text) throws IOException {
    long before = cluster.events().size();
    ImportResult outcome = Parsed.send(cluster, Parsed.inputOf(path, text.getBytes(UTF_8)));
    long added = cluster.events().size() - before;
    assertThat(outcome.newEvents()).hasValue(added);
    return added;
  }
}
