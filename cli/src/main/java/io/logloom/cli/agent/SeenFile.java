package io.logloom.cli.agent;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * A file as a directory listing showed it.
 *
 * @param key its device and inode, which a rename keeps and a later file may get again
 */
record SeenFile(Path path, String key, long size, Instant modified) {
  static SeenFile of(Path path, BasicFileAttributes attributes) {
    return new SeenFile(
        path,
        String.valueOf(attributes.fileKey()),
        attributes.size(),
        attributes.lastModifiedTime().toInstant());
  }
}
