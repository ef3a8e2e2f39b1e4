package io.logloom.fileinput.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.fileinput.markers.Coverage;
import io.logloom.fileinput.markers.MarkerRights;
import io.logloom.marker.Marker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** Markers that no JVM would write. */
class SideFilesTest {
  @Test
  void nameThatIsTooLongForAStreamIsNoChoice() throws IOException {
    String lines = "namespace=team\nprogram=" + "x".repeat(100_000) + "\n";
    assertThat(SideFiles.of(markers(1, lines)).choice())
        .isEqualTo(new StreamChoice("team", null, null));
  }

  @Test
  void markersCountByTheirBytesAndNotByTheSizeThatAnIndexGives() throws IOException {
    SideFiles side = SideFiles.of(markers(20, "x".repeat(1_000_000) + "\n"));
    assertThat(side.resolveMarkers(MarkerRights.UNPLACED)).hasSize(5);
  }

  @Test
  void fileWithThousandsOfEntriesIsNotCovered() throws IOException {
    String entries = "logged=syslog\ndecided=9\ncovered=0-9\n".repeat(500);
    assertThat(coverageBy(markers(2, entries)).of(0, 9)).isEqualTo(Coverage.Line.COVERED);
    assertThat(coverageBy(markers(3, entries)).of(0, 9)).isEqualTo(Coverage.Line.UNCOVERED);
  }

  private static Coverage coverageBy(List<ContainerFile> markers) throws IOException {
    List<Coverage.Found> found = SideFiles.of(markers).resolveMarkers(MarkerRights.UNPLACED);
    return Coverage.of(found, "syslog", false, InputStream::nullInputStream);
  }

  private static List<ContainerFile> markers(int count, String lines) {
    String body = "version=2\n" + lines;
    CRC32 crc = new CRC32();
    crc.update(body.getBytes(UTF_8));
    byte[] bytes = (body + "checksum=" + Long.toHexString(crc.getValue()) + "\n").getBytes(UTF_8);
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                new ContainerFile(
                    Marker.PREFIX + n, -1, Instant.EPOCH, () -> new ByteArrayInputStream(bytes)))
        .toList();
  }
}
