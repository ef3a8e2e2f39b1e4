package io.logloom.master.cluster.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.twill.filesystem.FileContextLocationFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class LibraryCacheTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000);

  @TempDir Path staging;
  @TempDir Path installation;

  @Test
  void aVersionIsUploadedOnce() throws IOException {
    Path archive = Files.setLastModifiedTime(upload("first"), LONG_AGO);

    assertThat(upload("first")).isEqualTo(archive);
    assertThat(Files.getLastModifiedTime(archive)).isEqualTo(LONG_AGO);
    assertThat(upload("second")).isNotEqualTo(archive);
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      assertThat(zip.getInputStream(zip.getEntry("lib/core.jar"))).hasContent("first");
    }
  }

  @Test
  void aVersionStaysWhileAnApplicationOrALaunchMayNeedIt() throws IOException {
    Path unused = age(upload("unused"));
    Path running = age(upload("running"));
    Path current = age(upload("current"));
    age(upload("being launched"));
    Path beingLaunched = upload("being launched");
    Path run = Files.createDirectories(staging.resolve("savers/run"));
    Files.writeString(run.resolve("localizeFiles.1.json"), "[{\"uri\":\"" + running + "\"}]");

    cacheOf("current").removeUnused(Duration.ofHours(1));

    assertThat(unused.getParent()).doesNotExist();
    assertThat(new Path[] {running, current, beingLaunched}).allMatch(Files::exists);
  }

  private static Path age(Path archive) throws IOException {
    Files.setLastModifiedTime(archive.getParent(), LONG_AGO);
    return archive;
  }

  private Path upload(String version) throws IOException {
    return Path.of(cacheOf(version).get("twill.jar", null).toURI());
  }

  private LibraryCache cacheOf(String version) throws IOException {
    Path jar = Files.writeString(installation.resolve("core.jar"), version);
    return new LibraryCache(
        new FileContextLocationFactory(new Configuration(), staging.toString()),
        new TreeMap<>(Map.of("lib/core.jar", jar)),
        InstantSource.system());
  }
}
