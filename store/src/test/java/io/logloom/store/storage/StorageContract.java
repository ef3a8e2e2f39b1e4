package io.logloom.store.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.settings.Settings;
import io.logloom.core.settings.StoreSettings;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What HDFS and the local disk must both do. */
abstract class StorageContract {
  /** The URI of a directory that no other test uses. */
  abstract String rootOf(String name);

  @Test
  void filesAreWrittenOnceAndMovedAndDeletedRepeatably() throws IOException {
    try (Storage storage = open(rootOf("contract"), Map.of())) {
      write(storage, "a/one");
      assertThatThrownBy(() -> write(storage, "a/one")).isInstanceOf(IOException.class);
      assertThat(storage.read("a/one", 2, 3)).asString().isEqualTo("one");
      assertThatThrownBy(() -> storage.read("a/one", 2, 4)).isInstanceOf(EOFException.class);

      for (int attempt = 0; attempt < 2; attempt++) {
        storage.move("a/one", "day=1/namespace=a%3Ab/two");
        storage.delete("a");
        storage.delete("day=1");
      }

      assertThat(storage.readAll("day=1/namespace=a%3Ab/two")).asString().isEqualTo("a/one");
      assertThatThrownBy(() -> storage.readAll("a/one")).isInstanceOf(FileNotFoundException.class);
      assertThatThrownBy(() -> storage.read("a/one", 2, 3))
          .isInstanceOf(FileNotFoundException.class);
      assertThat(storage.list("")).extracting(Storage.Entry::name).containsExactly("day=1");
      assertThat(storage.list("a")).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({",,rwx------,rw-------", "770,660,rwxrwx---,rw-rw----"})
  void everyLevelHasThePermissionsWhateverTheUmask(
      String directories, String files, String directoryMode, String fileMode) throws IOException {
    String root = rootOf("modes" + directories + "/logs");
    Map<String, String> given =
        directories == null
            ? Map.of()
            : Map.of(
                StoreSettings.DIRECTORY_PERMISSIONS.key(),
                directories,
                StoreSettings.FILE_PERMISSIONS.key(),
                files);
    try (Storage storage = open(root, given)) {
      write(storage, "a/b/file");
      storage.move("a/b/file", "c/d/file");
    }

    FileSystem fileSystem = FileSystem.get(URI.create(root), new Configuration());
    for (String path : List.of("", "/a", "/a/b", "/c", "/c/d", "/c/d/file")) {
      assertThat(
              fileSystem.getFileStatus(new org.apache.hadoop.fs.Path(root + path)).getPermission())
          .as(path)
          .hasToString(path.endsWith("file") ? fileMode : directoryMode);
    }
  }

  static Storage open(String root, Map<String, String> more) throws IOException {
    Map<String, String> given = new HashMap<>(more);
    given.put(StoreSettings.ROOT.key(), root);
    return Storage.open(Settings.of(given), new Configuration());
  }

  static void write(Storage storage, String path) throws IOException {
    try (OutputStream out = storage.create(path)) {
      out.write(path.getBytes(UTF_8));
    }
  }
}
