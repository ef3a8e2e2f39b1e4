package io.logloom.fileinput.importing;

import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.FileNames;
import io.logloom.fileinput.registry.FileStamp;
import io.logloom.publish.SourceDetector;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A file to import.
 *
 * @param label what to call it in messages
 * @param path the absolute path, which names its events
 * @param machine the host that it lies on, or empty
 * @param uri where Hadoop's readers can find it, unless it is a pipe
 * @param directory where it lies, unless it is a pipe
 * @param key its device and inode, if it has any
 * @param writer its owner in HDFS, unless that is the importing user, who may have copied it there
 */
public record ImportInput(
    String label,
    String path,
    String machine,
    long size,
    Instant modified,
    @Nullable URI uri,
    @Nullable InputDirectory directory,
    String key,
    @Nullable String writer,
    IOSupplier<InputStream> opener) {

  /** Whether the input can be read only once. Such an input always gets a new source. */
  boolean isPipe() {
    return directory == null;
  }

  FileStamp stamp() {
    return directory == null
        ? FileStamp.NONE
        : FileStamp.of(directory.name(), FileNames.nameIn(path), key, size, modified);
  }

  public static ImportInput standard(IOSupplier<InputStream> opener) {
    String machine = SourceDetector.localHost();
    return new ImportInput(
        "standard input", "/stdin", machine, 0, Instant.now(), null, null, "", null, opener);
  }

  /** An input that fails when it is opened, so that the other inputs are still imported. */
  static ImportInput failing(String label, IOException failure) {
    IOSupplier<InputStream> opener =
        () -> {
          throw failure;
        };
    return new ImportInput(label, "", "", 0, Instant.EPOCH, null, null, "", null, opener);
  }

  /** In a directory, hidden files are left out: they are checksums and editors' leftovers. */
  public static List<ImportInput> localFilesAt(Path root) throws IOException {
    String machine = SourceDetector.localHost();
    BasicFileAttributes ofRoot = Files.readAttributes(root, BasicFileAttributes.class);
    if (!ofRoot.isDirectory()) {
      return List.of(local(root, ofRoot, machine, directoryOf(root, ofRoot, machine)));
    }
    Map<Path, InputDirectory> directories = new HashMap<>();
    List<ImportInput> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        Set.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return directory.equals(root) || admits(directory)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && admits(file)) {
              InputDirectory directory =
                  directories.computeIfAbsent(
                      file.getParent(), parent -> localDirectory(parent, machine));
              files.add(local(file, attributes, machine, directory));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure) {
            files.add(failing(file.toString(), failure));
            return FileVisitResult.CONTINUE;
          }

          private boolean admits(Path path) {
            if (FileIo.isHidden(path)) {
              return false;
            }
            try {
              refuseLinkToOtherUsersFile(path);
              return true;
            } catch (IOException e) {
              visitFileFailed(path, e);
              return false;
            }
          }
        });
    files.sort(Comparator.comparing(ImportInput::label));
    return files;
  }

  /** Otherwise a job could put a link in its log directory, and have an admin import any file. */
  private static void refuseLinkToOtherUsersFile(Path path) throws IOException {
    if (Files.isSymbolicLink(path)
        && !Files.getOwner(path, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(path))) {
      throw new IOException("it is a link to another user's file; name it, if it is to be read");
    }
  }

  /** Null for a pipe, and for a path like /dev/stdin, which hides the file behind it. */
  private static @Nullable InputDirectory directoryOf(
      Path file, BasicFileAttributes attributes, String machine) {
    Path absolute = file.toAbsolutePath().normalize();
    return attributes.isRegularFile() && !absolute.toString().matches("/dev/stdin|/.*/fd/\\d+")
        ? localDirectory(absolute.resolveSibling("."), machine)
        : null;
  }

  private static InputDirectory localDirectory(Path path, String machine) {
    return new InputDirectory(
        FileStamp.localDirectory(machine, path),
        self -> {
          List<ImportInput> files = new ArrayList<>();
          try (DirectoryStream<Path> names = Files.newDirectoryStream(path)) {
            for (Path file : names) {
              if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                BasicFileAttributes attributes =
                    Files.readAttributes(file, BasicFileAttributes.class);
                files.add(local(file, attributes, machine, self));
              }
            }
          }
          return files;
        });
  }

  private static ImportInput local(
      Path file,
      BasicFileAttributes attributes,
      String machine,
      @Nullable InputDirectory directory) {
    Path absolute = file.toAbsolutePath().normalize();
    return new ImportInput(
        file.toString(),
        absolute.toString(),
        machine,
        attributes.size(),
        attributes.lastModifiedTime().toInstant(),
        attributes.isRegularFile() ? absolute.toUri() : null,
        directory,
        String.valueOf(attributes.fileKey()),
        null,
        // A named pipe's channel cannot say how much is available.
        () ->
            attributes.isRegularFile()
                ? Files.newInputStream(file)
                : new FileInputStream(file.toFile()));
  }
}
