package io.logloom.cli.importing;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Files in HDFS, or in any other file system of Hadoop's. */
final class HadoopFiles {
  private HadoopFiles() {}

  /** The files at or below a URI, which may have wildcards. Hidden ones are left out. */
  static List<Input> at(String uri) throws IOException {
    try {
      Path pattern = new Path(uri);
      FileSystem fileSystem = pattern.getFileSystem(new Configuration());
      FileStatus[] matches = fileSystem.globStatus(pattern);
      if (matches == null) {
        throw new FileNotFoundException("there is no such file");
      }
      List<Input> files = new ArrayList<>();
      for (FileStatus match : matches) {
        collect(fileSystem, match, files);
      }
      return files;
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static void collect(FileSystem fileSystem, FileStatus file, List<Input> files) {
    Path path = file.getPath();
    if (file.isDirectory()) {
      FileStatus[] children;
      try {
        children = fileSystem.listStatus(path, child -> !child.getName().startsWith("."));
      } catch (IOException e) {
        files.add(Input.failing(path.toString(), e));
        return;
      }
      Arrays.sort(children);
      for (FileStatus child : children) {
        collect(fileSystem, child, files);
      }
      return;
    }
    files.add(
        new Input(
            path.toString(),
            path.toUri().getPath(),
            "",
            file.getLen(),
            Instant.ofEpochMilli(file.getModificationTime()),
            path.toUri(),
            () -> fileSystem.open(path)));
  }
}
