package io.logloom.fileinput.job;

import io.logloom.fileinput.FileIo;
import io.logloom.publish.SourceDetector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One container's files, as an import or the harvester finds them.
 *
 * @param files with the side files, and {@linkplain ContainerFile#decompressed decompressed}
 * @param upload null unless they are what YARN has uploaded in one turn of a rolling aggregation
 */
public record ContainerLogs(
    String container,
    String host,
    List<ContainerFile> files,
    SideFiles side,
    @Nullable Upload upload) {

  /** After so many, the fault is more likely the file system's, and each try may take long. */
  public static final int MAX_FAILURES = 10;

  /** A NodeManager is called localhost only on a cluster of one machine, whose JVMs name that. */
  public ContainerLogs {
    host = host.equals("localhost") ? SourceDetector.localHost() : host;
  }

  /**
   * One of a node's uploads for a job. YARN deletes what it has uploaded, so a later file may have
   * the same name.
   *
   * @param id different for each of the node's uploads
   * @param mayHaveHad whether an earlier upload may have had a log of this unrotated name
   */
  public record Upload(String id, IOPredicate<String> mayHaveHad) {}

  /** The path from which a file's names are taken, if it has none of its own. */
  public String pathOf(ContainerFile file) {
    return "/" + container + "/" + file.name();
  }

  /** Passes on each log that is not empty, also after one has failed. Throws the first failure. */
  public void forEachLog(IOConsumer<ContainerFile> action) throws IOException {
    List<IOException> failures = new ArrayList<>();
    for (ContainerFile log : files) {
      try {
        if (log.size() > 0 && SideFiles.isLog(log.name()) && failures.size() < MAX_FAILURES) {
          action.accept(log);
        }
      } catch (IOException e) {
        failures.add(new IOException(container + "/" + log.name() + ": " + FileIo.reason(e), e));
      }
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }
}
