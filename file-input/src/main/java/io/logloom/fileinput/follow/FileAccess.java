package io.logloom.fileinput.follow;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import io.logloom.record.YarnId;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;

/**
 * Opens the files that the agent may read. Under systemd the agent has the capability to read any
 * file. It must use that only for containers' logs, and a job must not gain it through a link.
 */
final class FileAccess {
  private static final boolean LINUX = System.getProperty("os.name").equals("Linux");

  private FileAccess() {}

  /** Throws {@link NoSuchFileException} if another file has replaced the listed one. */
  static FileChannel open(ListedFile file) throws IOException {
    return LINUX ? openBelowRoot(file) : openByPath(file);
  }

  /** Other systems have no capabilities, and Java cannot open relative to a directory there. */
  private static FileChannel openByPath(ListedFile file) throws IOException {
    return checked(
        FileChannel.open(file.path(), READ, NOFOLLOW_LINKS),
        () ->
            checkIdentity(
                file,
                Files.readAttributes(file.path(), BasicFileAttributes.class, NOFOLLOW_LINKS)));
  }

  private static FileChannel openBelowRoot(ListedFile file) throws IOException {
    Path path = file.path();
    boolean inContainer = !YarnId.containerIn(String.valueOf(path.getParent())).isEmpty();
    if (!inContainer) {
      // This checks the rights of the user and its groups, ignoring capabilities.
      path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
    }
    try (SecureDirectoryStream<Path> directory = directoryOf(file)) {
      // Check before opening, since a named pipe would block, and after, in case of a swap.
      check(directory, file, inContainer);
      return checked(
          (FileChannel) directory.newByteChannel(path.getFileName(), Set.of(READ, NOFOLLOW_LINKS)),
          () -> check(directory, file, inContainer));
    }
  }

  private static FileChannel checked(FileChannel channel, IORunnable check) throws IOException {
    try {
      check.run();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** Opens each directory from its parent, since any may have been replaced by a link. */
  @SuppressWarnings(
      "StreamResourceLeak") // Each is closed once the next is open; the caller closes the last.
  private static SecureDirectoryStream<Path> directoryOf(ListedFile file) throws IOException {
    DirectoryStream<Path> root = Files.newDirectoryStream(file.root());
    if (!(root instanceof SecureDirectoryStream<Path> secure)) {
      root.close();
      throw new IOException("Java cannot keep from following links on this file system");
    }
    SecureDirectoryStream<Path> directory = secure;
    Path below = file.root().relativize(file.path());
    for (int depth = 0; depth < below.getNameCount() - 1; depth++) {
      try (SecureDirectoryStream<Path> parent = directory) {
        Path name = below.getName(depth);
        if (!attributesOf(parent, name).isDirectory()) {
          throw new NoSuchFileException(file.path().toString());
        }
        directory = parent.newDirectoryStream(name, NOFOLLOW_LINKS);
      }
    }
    return directory;
  }

  private static void check(
      SecureDirectoryStream<Path> directory, ListedFile file, boolean inContainer)
      throws IOException {
    PosixFileAttributes now = attributesOf(directory, file.path().getFileName());
    checkIdentity(file, now);
    // A hard link to another user's file can be recognised only by its owner.
    if (inContainer
        && !now.permissions().contains(PosixFilePermission.OTHERS_READ)
        && !now.owner()
            .equals(directory.getFileAttributeView(PosixFileAttributeView.class).getOwner())) {
      throw new IOException(
          "it belongs to %s, who does not own the container's directory".formatted(now.owner()));
    }
  }

  private static void checkIdentity(ListedFile file, BasicFileAttributes now) throws IOException {
    if (!now.isRegularFile() || !ListedFile.keyOf(now).equals(file.key())) {
      throw new NoSuchFileException(file.path().toString());
    }
  }

  private static PosixFileAttributes attributesOf(SecureDirectoryStream<Path> directory, Path name)
      throws IOException {
    return directory
        .getFileAttributeView(name, PosixFileAttributeView.class, NOFOLLOW_LINKS)
        .readAttributes();
  }
}
