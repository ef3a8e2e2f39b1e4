package io.logloom.store.storage;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest extends StorageContract {
  @TempDir Path directory;

  @Override
  String rootOf(String name) {
    return "file:" + directory + "/" + name;
  }
}
