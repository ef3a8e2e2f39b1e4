package io.logloom.fileinput.job;

import io.logloom.fileinput.ContentType;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/**
 * A file of a container's log directory, on a disk, in an aggregated log or in the output of {@code
 * yarn logs}.
 *
 * @param name as it is now, with any suffix from a rotation
 * @param opener gives the file's bytes, any number of times; the caller closes them
 */
public record ContainerFile(
    String name, long size, Instant modified, IOSupplier<InputStream> opener) {
  /** This file with its text, if it is a compressed log. */
  public ContainerFile decompressed() {
    return SideFiles.isLog(name) ? through(ContentType::decompressed) : this;
  }

  /** This file with what a filter makes of its bytes. */
  public ContainerFile through(IOFunction<InputStream, InputStream> filter) {
    return new ContainerFile(
        name,
        size,
        modified,
        () -> {
          InputStream raw = opener.get();
          try {
            return filter.apply(raw);
          } catch (IOException e) {
            raw.close();
            throw e;
          }
        });
  }
}
