package io.logloom.store.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.permission.FsPermission;

/** Storage in a directory of this machine. */
public final class LocalStorage implements Storage {
  private final Path root;
  private final Set<PosixFilePermission> directoryPermissions;
  private final Set<PosixFilePermission> filePermissions;

  public LocalStorage(Path root, FsPermission directories, FsPermission files) {
    this.root = root.toAbsolutePath();
    this.directoryPermissions = PosixFilePermissions.fromString(directories.toString());
    this.filePermissions = PosixFilePermissions.fromString(files.toString());
  }

  /** For files that only this user may read. */
  public static LocalStorage ownerOnly(Path root) {
    return new LocalStorage(root, new FsPermission("700"), new FsPermission("600"));
  }

  @Override
  public OutputStream create(String path) throws IOException {
    Path file = root.resolve(path);
    Path directory = createParentOf(file);
    FileChannel channel =
        FileChannel.open(
            file, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(filePermissions));
    return new BufferedOutputStream(Channels.newOutputStream(channel)) {
      @Override
      public void close() throws IOException {
        try (channel) {
          flush();
          // The umask may have narrowed them at creation.
          Files.setPosixFilePermissions(file, filePermissions);
          channel.force(true);
        }
        sync(directory);
      }
    };
  }

  @Override
  public byte[] read(String path, long offset, int length) throws IOException {
    try (FileChannel channel = open(path)) {
      ByteBuffer buffer = ByteBuffer.allocate(length);
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, offset + buffer.position()) < 0) {
          throw new EOFException("It ends before byte " + (offset + length));
        }
      }
      return buffer.array();
    }
  }

  @Override
  public byte[] readAll(String path) throws IOException {
    try (InputStream in = Channels.newInputStream(open(path))) {
      return in.readAllBytes();
    }
  }

  @Override
  public void move(String from, String to) throws IOException {
    Path source = root.resolve(from);
    if (!Files.notExists(source)) {
      Path directory = createParentOf(root.resolve(to));
      Files.move(source, root.resolve(to), StandardCopyOption.ATOMIC_MOVE);
      sync(directory);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    try {
      Files.deleteIfExists(root.resolve(path));
    } catch (DirectoryNotEmptyException e) {
      // It is still in use.
    }
  }

  @Override
  public List<Entry> list(String directory) throws IOException {
    List<Entry> entries = new ArrayList<>();
    if (Files.notExists(root.resolve(directory))) {
      return entries;
    }
    try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(directory))) {
      for (Path child : children) {
        try {
          BasicFileAttributes file = Files.readAttributes(child, BasicFileAttributes.class);
          entries.add(
              new Entry(
                  child.getFileName().toString(),
                  file.isDirectory(),
                  file.size(),
                  file.lastModifiedTime().toMillis()));
        } catch (NoSuchFileException e) {
          // It went while the directory was being listed.
        }
      }
    }
    return entries;
  }

  @Override
  public void createDirectory(String path) throws IOException {
    createParentOf(root.resolve(path).resolve("child"));
  }

  @Override
  public URI uriOf(String path) {
    return root.resolve(path).toUri();
  }

  @Override
  public void close() {}

  private FileChannel open(String path) throws IOException {
    try {
      return FileChannel.open(root.resolve(path));
    } catch (NoSuchFileException e) {
      throw new FileNotFoundException(e.getMessage());
    } catch (AccessDeniedException e) {
      throw new UnreadableFileException(path + " may not be read", e);
    }
  }

  private Path createParentOf(Path child) throws IOException {
    Path directory = requireNonNull(child.getParent());
    if (!Files.isDirectory(directory)) {
      Path parent = createParentOf(directory);
      Files.createDirectories(directory);
      if (directory.startsWith(root)) {
        Files.setPosixFilePermissions(directory, directoryPermissions);
      }
      sync(parent);
    }
    return directory;
  }

  /** A new name survives a power cut only once its directory is synced. */
  private static void sync(Path directory) throws IOException {
    // Only a real disk lets a directory be opened.
    if (directory.getFileSystem().equals(FileSystems.getDefault())) {
      try (FileChannel channel = FileChannel.open(directory)) {
        channel.force(true);
      }
    }
  }
}
