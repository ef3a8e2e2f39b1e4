package io.logloom.fileinput.follow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.logloom.fileinput.registry.FileStamp;
import io.logloom.publish.SourceDetector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * A file as a directory listing showed it.
 *
 * @param root the directory that was searched, below which no link is followed
 * @param key device and inode; a rename keeps them, and a later file may reuse them
 */
record ListedFile(Path root, Path path, String key, long size, Instant modified) {
  static ListedFile of(Path root, Path path, BasicFileAttributes attributes) {
    return new ListedFile(
        root,
        path,
        keyOf(attributes),
        attributes.size(),
        attributes.lastModifiedTime().toInstant());
  }

  static ListedFile at(Path root, Path path) throws IOException {
    return of(root, path, Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
  }

  FileStamp.Stage stage() {
    return FileStamp.Stage.of(path.getFileName().toString());
  }

  FileStamp stamp() {
    String directory =
        FileStamp.localDirectory(SourceDetector.localHost(), path.resolveSibling("."));
    return FileStamp.of(directory, path.getFileName().toString(), key, size, modified);
  }

  static String keyOf(BasicFileAttributes attributes) {
    return String.valueOf(attributes.fileKey());
  }
}
