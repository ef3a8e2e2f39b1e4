package io.logloom.it.harness;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;

/** A site file, written anew at each change. */
public final class Site {
  private final Path file;
  private final Configuration properties = new Configuration(false);

  public Site(Path file) {
    this.file = file;
  }

  /** Takes over the settings of another site file. */
  public Site copy(Path other) throws IOException {
    properties.addResource(other.toUri().toURL());
    return this;
  }

  public String get(String key) {
    return properties.get(key);
  }

  public Site set(String key, Object value) throws IOException {
    properties.set(key, value.toString());
    Files.createDirectories(file.getParent());
    try (OutputStream out = Files.newOutputStream(file)) {
      properties.writeXml(out);
    }
    return this;
  }
}
