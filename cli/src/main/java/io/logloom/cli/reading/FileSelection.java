package io.logloom.cli.reading;

import io.logloom.client.ReadRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose among a job's containers and files; mix them into a command. */
final class FileSelection {
  @Option(
      names = "--container",
      paramLabel = "ID",
      description = "Only this container of the job: its id, or the number at the id's end.")
  @Nullable String container;

  @Option(names = "--am", description = "Only the containers of the job's application master.")
  boolean master;

  @Option(
      names = "--file",
      paramLabel = "NAME",
      description = "Only the files of this name, such as stderr.")
  @Nullable String file;

  boolean isEmpty() {
    return container == null && file == null && !master;
  }

  ReadRequest applyTo(ReadRequest request) {
    return request.container(container).onlyMaster(master).file(file);
  }
}
