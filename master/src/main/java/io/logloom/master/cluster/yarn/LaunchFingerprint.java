package io.logloom.master.cluster.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** A digest of what a service is launched with, by which a master detects an outdated service. */
final class LaunchFingerprint {
  private LaunchFingerprint() {}

  /** Files count by their names here and their content, so edge nodes with one release agree. */
  static String of(SortedMap<String, Path> files) throws IOException {
    Hasher hasher = Hashing.sha256().newHasher();
    for (Map.Entry<String, Path> file : files.entrySet()) {
      hasher.putString(file.getKey(), UTF_8);
      hasher.putBytes(
          MoreFiles.asByteSource(file.getValue()).hash(Hashing.murmur3_128()).asBytes());
    }
    return hasher.hash().toString();
  }

  static String of(
      SortedMap<String, String> settings, Configuration hadoop, SortedMap<String, Path> files)
      throws IOException {
    String all = settings.toString() + siteProperties(hadoop) + of(files);
    return Hashing.sha256().hashString(all, UTF_8).toString();
  }

  /** Which of Hadoop's defaults are there depends on the classes that have been loaded so far. */
  private static SortedMap<String, String> siteProperties(Configuration hadoop) {
    SortedMap<String, String> properties = new TreeMap<>();
    for (Map.Entry<String, String> property : hadoop) {
      String[] sources = hadoop.getPropertySources(property.getKey());
      if (sources != null && sources[sources.length - 1].endsWith("-site.xml")) {
        properties.put(property.getKey(), property.getValue());
      }
    }
    return properties;
  }
}
