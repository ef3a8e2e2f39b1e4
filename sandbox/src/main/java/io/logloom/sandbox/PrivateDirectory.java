package io.logloom.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a directory private, which also protects all that the servers write below it. */
final class PrivateDirectory {
  private static final int GROUP_AND_OTHERS = 0b000_111_111;
  private static final int STICKY = 0b1_000_000_000;

  private PrivateDirectory() {}

  /**
   * Refuses a directory that others control, or may need.
   *
   * @param isOwn says which of its subdirectories are the sandbox's
   */
  static void make(Path directory, Predicate<Path> isOwn) throws IOException {
    UserPrincipal self = ownerOfNewFile(directory);
    if (!Files.getOwner(directory).equals(self)) {
      throw refusal(directory, "belongs to " + Files.getOwner(directory));
    }
    if (isPrivate(directory)) {
      return;
    }
    if ((mode(directory) & STICKY) != 0) {
      throw refusal(directory, "is shared between users");
    }
    try (Stream<Path> entries = Files.list(directory)) {
      for (Path entry : entries.toList()) {
        if (!Files.getOwner(entry, LinkOption.NOFOLLOW_LINKS).equals(self)
            || (Files.isDirectory(entry) && !isOwn.test(entry))) {
          throw refusal(directory, "holds " + entry.getFileName() + ", which others may need");
        }
      }
    }
    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
  }

  /** Some file systems take a mode, and keep none. */
  static boolean isPrivate(Path directory) throws IOException {
    return (mode(directory) & GROUP_AND_OTHERS) == 0;
  }

  private static int mode(Path directory) throws IOException {
    return (int) Files.getAttribute(directory, "unix:mode");
  }

  /** This process's user as the file system sees it, which over NFS may be another. */
  private static UserPrincipal ownerOfNewFile(Path directory) throws IOException {
    Path probe = Files.createTempFile(directory, null, null);
    try {
      return Files.getOwner(probe);
    } finally {
      Files.delete(probe);
    }
  }

  private static IOException refusal(Path directory, String reason) {
    return new IOException(
        "A sandbox closes its directory to other users, but %s %s; give --dir a new directory"
            .formatted(directory, reason));
  }
}
