package io.logloom.master.jobs;

import io.logloom.store.layout.Layout;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** The catalog's directory in the store. Its files never change, and appear whole. */
public final class CatalogFiles {
  private static final String DIRECTORY = Layout.PRIVATE + "/jobs";
  private static final String STAGED = ".staged";
  private static final int SEQUENCE_DIGITS = 12;
  private static final Pattern NAME = Pattern.compile("\\d{12}-[0-9a-f]{8}\\.jobs");

  private record Document(List<StoredJob> jobs) {}

  private final Storage storage;

  public CatalogFiles(Storage storage) {
    this.storage = storage;
  }

  /** Writes a file whose name sorts after those of lower sequences, and returns that name. */
  public String write(long sequence, List<StoredJob> jobs) throws IOException {
    String name =
        String.format(
            Locale.ROOT, "%012d-%08x.jobs", sequence, ThreadLocalRandom.current().nextInt());
    try (OutputStream out = storage.create(path(name + STAGED))) {
      out.write(Documents.encode(new Document(jobs)));
    }
    storage.move(path(name + STAGED), path(name));
    return name;
  }

  static long sequenceOf(String name) {
    return Long.parseLong(name.substring(0, SEQUENCE_DIGITS));
  }

  /** Oldest first. */
  List<String> names() throws IOException {
    return storage.list(DIRECTORY).stream()
        .map(Storage.Entry::name)
        .filter(NAME.asMatchPredicate())
        .sorted()
        .toList();
  }

  List<StoredJob> read(String name) throws IOException {
    return Documents.decode(path(name), storage.readAll(path(name)), Document.class).jobs();
  }

  void delete(String name) throws IOException {
    storage.delete(path(name));
  }

  /** Deletes what a master was writing when it died, before this time. */
  void deleteStaged(long before) throws IOException {
    for (Storage.Entry file : storage.list(DIRECTORY)) {
      if (file.name().endsWith(".jobs" + STAGED) && file.modified() < before) {
        delete(file.name());
      }
    }
  }

  static String path(String name) {
    return DIRECTORY + "/" + name;
  }
}
