package io.logloom.publish;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes files that only their owner can read, such as spooled events and tokens. */
public final class PrivateFile {
  private PrivateFile() {}

  /** Creates or replaces the file atomically. Its directory must exist. */
  public static void write(Path file, byte[] content) throws IOException {
    // A temporary file has mode 600 from the moment that it exists.
    Path unfinished = Files.createTempFile(file.toAbsolutePath().getParent(), null, null);
    try {
      // Files.write would make a system call for every 8 KiB.
      try (OutputStream out = new FileOutputStream(unfinished.toFile())) {
        out.write(content);
      }
      Files.move(unfinished, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }
}
