package io.logloom.fileinput.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.MemoryCluster;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.publish.QuotaFilter;
import io.logloom.record.Attributes;
import io.logloom.record.DecodedEvent;
import io.logloom.record.QuotaLevel;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class ImportOverQuotaTest {
  private static final String PATH = "/application_17_0004/container_17_0004_01_000002/syslog";
  private static final String INFO = "2024-02-29 13:04:05,678 INFO a.B: chatter\nand more\n";
  private static final String ERROR = "2024-02-29 13:04:05,678 ERROR a.C: failed\n";

  private final MemoryCluster cluster = new MemoryCluster();

  @Test
  void lowLevelsAreLeftOutAndReportedInTheirFileWithAllTheirLinesNumbers() throws IOException {
    send(INFO + INFO + ERROR + INFO, QuotaLevel.WARN);

    assertThat(cluster.described(Attributes.FILE))
        .containsExactly(
            "ann/yarn/syslog syslog failed",
            "ann/yarn/syslog syslog Logloom dropped 3 events: 3 INFO over the daily quota");
    long first = cluster.events().get(0).number() - 4;
    assertThat(cluster.events().get(1).resource())
        .containsEntry(Attributes.DROPPED_NUMBERS, first + " 4 1 2");
  }

  @Test
  void aFileWithManyGapsIsReportedAsItGoes() throws IOException {
    send((INFO + ERROR).repeat(1000), QuotaLevel.WARN);

    assertThat(cluster.messages()).filteredOn("failed"::equals).hasSize(1000);
    assertThat(cluster.events())
        .map(DecodedEvent::attributes)
        .filteredOn(fields -> fields.containsKey(Attributes.QUOTA_DROPPED))
        .map(fields -> fields.get(Attributes.QUOTA_DROPPED))
        .containsExactly(400L, 400L, 200L);
  }

  private void send(String text, QuotaLevel level) throws IOException {
    cluster.placer.owners.put("application_17_0004", "ann");
    QuotaFilter quota =
        new QuotaFilter(namespace -> namespace.equals("ann") ? level : QuotaLevel.ALL, () -> 0);
    RecordSender sender = cluster.sender().under(quota);
    new Importer(FileSettings.parse(Map.of(), null), sender, cluster, cluster.placer)
        .send(Parsed.inputOf(PATH, text.getBytes(UTF_8)), bytes -> {});
    sender.finish();
  }
}
