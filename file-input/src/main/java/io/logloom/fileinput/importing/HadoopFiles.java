package io.logloom.fileinput.importing;

import io.logloom.record.YarnId;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Files in HDFS, or in any other file system of Hadoop's. */
public final class HadoopFiles {
  private static final Configuration HADOOP = new Configuration();

  private HadoopFiles() {}

  /** The files at or below a URI, which may have wildcards. Hidden ones are left out. */
  public static List<ImportInput> at(String uri) throws IOException {
    try {
      Path pattern = new Path(uri);
      FileSystem fileSystem = pattern.getFileSystem(HADOOP);
      FileStatus[] matches = fileSystem.globStatus(pattern);
      if (matches == null) {
        throw new FileNotFoundException("there is no such file");
      }
      List<ImportInput> files = new ArrayList<>();
      Map<Path, InputDirectory> directories = new HashMap<>();
      for (FileStatus match : matches) {
        collect(fileSystem, match, directories, files);
      }
      return files;
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  static AggregatedLog aggregatedLogAt(ImportInput input) throws IOException {
    if (input.uri() == null) {
      throw new IOException("an aggregated log cannot be read from a pipe; give its path");
    }
    Path path = new Path(input.uri());
    FileStatus file = path.getFileSystem(HADOOP).getFileStatus(path);
    return new AggregatedLog(HADOOP, file, YarnId.applicationIn(input.path()), IORunnable.noop());
  }

  private static void collect(
      FileSystem fileSystem,
      FileStatus file,
      Map<Path, InputDirectory> directories,
      List<ImportInput> files) {
    Path path = file.getPath();
    if (file.isDirectory()) {
      FileStatus[] children;
      try {
        children = fileSystem.listStatus(path, child -> !child.getName().startsWith("."));
      } catch (IOException e) {
        files.add(ImportInput.failing(path.toString(), e));
        return;
      }
      Arrays.sort(children);
      for (FileStatus child : children) {
        collect(fileSystem, child, directories, files);
      }
      return;
    }
    InputDirectory directory =
        directories.computeIfAbsent(path.getParent(), parent -> directoryAt(fileSystem, parent));
    files.add(inputOf(fileSystem, file, directory));
  }

  private static InputDirectory directoryAt(FileSystem fileSystem, Path path) {
    return new InputDirectory(
        path.toString(),
        self ->
            Arrays.stream(fileSystem.listStatus(path))
                .filter(FileStatus::isFile)
                .map(file -> inputOf(fileSystem, file, self))
                .toList());
  }

  private static ImportInput inputOf(
      FileSystem fileSystem, FileStatus file, InputDirectory directory) {
    Path path = file.getPath();
    return new ImportInput(
        path.toString(),
        path.toUri().getPath(),
        "",
        file.getLen(),
        Instant.ofEpochMilli(file.getModificationTime()),
        path.toUri(),
        directory,
        "",
        writerOf(file),
        () -> fileSystem.open(path));
  }

  /** A local file is a copy, and an object store names the importing user as every owner. */
  private static @Nullable String writerOf(FileStatus file) {
    String self = Uncheck.get(UserGroupInformation::getCurrentUser).getShortUserName();
    boolean isLocal = "file".equals(file.getPath().toUri().getScheme());
    return isLocal || List.of("", self).contains(file.getOwner()) ? null : file.getOwner();
  }
}
