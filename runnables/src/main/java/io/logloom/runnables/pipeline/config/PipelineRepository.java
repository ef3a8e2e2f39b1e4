package io.logloom.runnables.pipeline.config;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.coordination.pipelines.PipelineDeployment.Blob;
import io.logloom.store.layout.Layout;
import io.logloom.store.storage.Documents;
import io.logloom.store.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** The directory of the store in which masters leave definitions and jars for the savers. */
public final class PipelineRepository {
  private static final String DIRECTORY = Layout.PRIVATE + "/pipelines";
  private static final int CHUNK_BYTES = 4 << 20;

  /** A younger file may belong to a deployment that another master is about to publish. */
  private static final Duration UNUSED_FOR = Duration.ofHours(1);

  private final Storage storage;

  public PipelineRepository(Storage storage) {
    this.storage = storage;
  }

  public Blob put(PipelineDefinition definition) throws IOException {
    return put(ByteSource.wrap(Documents.encode(definition)), ".pipeline");
  }

  public Blob putJar(Path jar) throws IOException {
    return put(MoreFiles.asByteSource(jar), ".jar");
  }

  private Blob put(ByteSource content, String extension) throws IOException {
    Blob blob = new Blob(content.hash(Hashing.sha256()) + extension, content.size());
    if (storage.list(DIRECTORY).stream().noneMatch(entry -> entry.name().equals(blob.name()))) {
      String staged = pathOf(UUID.randomUUID() + ".staged");
      try (OutputStream out = storage.create(staged)) {
        content.copyTo(out);
      }
      storage.move(staged, pathOf(blob.name()));
    }
    return blob;
  }

  public PipelineDefinition definition(Blob blob) throws IOException {
    String path = pathOf(blob.name());
    return Documents.decode(path, storage.readAll(path), PipelineDefinition.class);
  }

  public void copy(Blob blob, Path target) throws IOException {
    try (OutputStream out = Files.newOutputStream(target)) {
      for (long at = 0; at < blob.size(); at += CHUNK_BYTES) {
        int length = (int) Math.min(CHUNK_BYTES, blob.size() - at);
        out.write(storage.read(pathOf(blob.name()), at, length));
      }
    }
  }

  /** Deletes old files that the deployment does not need. */
  public void deleteUnused(PipelineDeployment deployment, Instant now) throws IOException {
    Set<String> needed = new HashSet<>();
    for (PipelineDeployment.Entry pipeline : deployment.pipelines()) {
      needed.add(pipeline.definition().name());
      pipeline.jars().forEach(jar -> needed.add(jar.name()));
    }
    long before = now.minus(UNUSED_FOR).toEpochMilli();
    for (Storage.Entry entry : storage.list(DIRECTORY)) {
      if (!needed.contains(entry.name())
          && entry.modified() < before
          && entry.name().matches("[0-9a-f-]{36,64}\\.(pipeline|jar|staged)")) {
        storage.delete(pathOf(entry.name()));
      }
    }
  }

  private static String pathOf(String name) {
    return DIRECTORY + "/" + name;
  }
}
