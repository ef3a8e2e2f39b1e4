package io.logloom.cli.sending;

import static io.logloom.client.LogloomException.FAILED;
import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.Quantities;
import io.logloom.client.MasterClient;
import io.logloom.client.Query;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.FileSettings;
import io.logloom.fileinput.importing.HadoopFiles;
import io.logloom.fileinput.importing.ImportInput;
import io.logloom.fileinput.importing.Importer;
import io.logloom.fileinput.job.RemotePlacer;
import io.logloom.fileinput.registry.RemoteFileRegistry;
import io.logloom.fileinput.send.RecordSender;
import io.logloom.fileinput.send.RemoteQuotas;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * {@code logloom import}. A file that cannot be read fails the command, but not the other files.
 */
@Command(
    name = "import",
    description = "Sends log files to Logloom. Importing a file again adds only what is new.")
public final class ImportCommand extends MasterCommand implements Callable<Integer> {
  private static final String STANDARD_INPUT = "-";

  @Mixin FileOptions options = new FileOptions();

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description =
          "Files, plain or compressed, and directories; local or hdfs://. - is standard input.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--host",
      paramLabel = "HOST",
      description = "Where the logs were written. The default is in the name, or this machine.")
  @Nullable String host;

  @Option(
      names = "--follow",
      description = "Sends standard input as it arrives, without waiting to see if it trickles.")
  boolean follow;

  @Override
  public Integer call() {
    FileSettings settings = FileSettings.parse(options.given(), host);
    if (follow && !(paths.equals(List.of(STANDARD_INPUT)) && settings.keepsAscii())) {
      throw badInput(
          "--follow reads only standard input, and not UTF-16; 'logloom agent' follows files");
    }
    ImportInput standard = ImportInput.standard(() -> System.in);
    List<ImportInput> inputs = new ArrayList<>();
    for (String path : paths) {
      inputs.addAll(path.equals(STANDARD_INPUT) ? List.of(standard) : filesAt(path));
    }
    ImportReporter reporter =
        new ImportReporter(
            System.err,
            Boolean.getBoolean("logloom.terminal"),
            inputs.stream().mapToLong(ImportInput::size).sum());
    settings.zone().onGuess(reporter::warn);
    MasterClient client = master.client();
    RemoteFileRegistry registry = new RemoteFileRegistry(client);
    RemoteQuotas quotas = new RemoteQuotas(client);
    try (RecordSender sender = RecordSender.connect(client.get("/v3/publisher", new Query()))) {
      quotas.follow();
      sender.under(quotas.filter());
      Importer importer = new Importer(settings, sender, registry, new RemotePlacer(client));
      new ImportRun(importer, sender, reporter, follow)
          .send(inputs, settings.keepsAscii() ? standard : null);
    } finally {
      registry.flush();
    }
    boolean hasReadAll = reporter.finish();
    long dropped = quotas.filter().dropped();
    if (dropped > 0) {
      Notices.missing(
          "Dropped for a namespace's daily quota: %s of these events. Importing them into the same stream again adds nothing; see 'logloom quota'"
              .formatted(Quantities.count(dropped)));
    }
    return hasReadAll ? ExitCode.OK : FAILED;
  }

  private static List<ImportInput> filesAt(String path) {
    try {
      List<ImportInput> files =
          path.matches("[a-z][a-z0-9]*:/.*")
              ? HadoopFiles.at(path)
              : ImportInput.localFilesAt(Path.of(path));
      if (files.isEmpty()) {
        throw badInput("There are no files in " + path);
      }
      return files;
    } catch (IOException e) {
      throw badInput("Cannot import " + path + ": " + FileIo.reason(e), e);
    }
  }
}
