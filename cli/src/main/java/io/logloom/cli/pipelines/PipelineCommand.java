package io.logloom.cli.pipelines;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.JsonObject.required;
import static io.logloom.client.LogloomException.badInput;
import static java.util.Objects.requireNonNull;

import io.logloom.cli.common.Format;
import io.logloom.cli.common.MasterOptions;
import io.logloom.client.JsonObject;
import io.logloom.client.LogloomException;
import io.logloom.client.Query;
import io.logloom.client.api.PipelineCheck;
import io.logloom.client.api.PipelineStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "pipeline", description = "Checks, reloads and lists custom pipelines.")
public final class PipelineCommand {
  /** The master refuses what is longer, so there is no use in sending more. */
  private static final int MAX_SENT_BYTES = (1 << 20) + 1;

  @Command(name = "check", description = "Checks pipeline files, and changes nothing.")
  int check(
      @Mixin MasterOptions master,
      @Parameters(
              paramLabel = "FILE",
              arity = "0..*",
              description = "Files on this machine. The default is the master's directory.")
          @Nullable List<Path> files)
      throws IOException {
    byte[] zip = files == null ? new byte[0] : zip(files);
    Query query = new Query().add("upload", files != null);
    JsonObject answer = master.client().post("/v3/pipelines/check", query, body -> body.write(zip));
    return report(answer.as(PipelineCheck.class));
  }

  @Command(
      name = "reload",
      description = "Makes the savers run what is in the master's directories now.")
  int reload(@Mixin MasterOptions master) {
    PipelineCheck answer =
        master.client().post("/v3/pipelines/reload", new Query(), PipelineCheck.class);
    int status = report(answer);
    List<PipelineStatus> pipelines = requireNonNull(answer.pipelines());
    if (!pipelines.isEmpty()) {
      println("\n" + PipelineTable.of(pipelines));
    }
    for (PipelineStatus pipeline : pipelines) {
      pipeline.problems().forEach(problem -> println(pipeline.name() + ": " + problem));
    }
    if (status != 0) {
      System.err.println("A file with a mistake was left out; what it last defined still runs.");
    }
    boolean running =
        pipelines.stream().allMatch(one -> one.state() == PipelineStatus.State.RUNNING);
    return running ? status : LogloomException.FAILED;
  }

  @Command(name = "list", description = "Shows the pipelines, their lag and their problems.")
  void list(
      @Mixin MasterOptions master,
      @Option(names = "--format", paramLabel = "text|json", defaultValue = "text") Format format) {
    JsonObject answer = master.client().get("/v3/pipelines", new Query());
    if (format == Format.JSON) {
      answer.objects("pipelines").forEach(pipeline -> println(pipeline.toString()));
    } else {
      PipelineStatus.Overview overview = answer.as(PipelineStatus.Overview.class);
      List<PipelineStatus> pipelines = overview.pipelines();
      println(pipelines.isEmpty() ? "No custom pipelines" : PipelineTable.of(pipelines).toString());
      overview.problems().forEach(problem -> println("Problem: " + problem));
    }
  }

  private static byte[] zip(List<Path> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Path file : new LinkedHashSet<>(files)) {
        zip.putNextEntry(new ZipEntry(file.toString()));
        try (InputStream in = Files.newInputStream(file)) {
          zip.write(in.readNBytes(MAX_SENT_BYTES));
        } catch (IOException e) {
          throw badInput("Cannot read %s (%s)".formatted(file, e), e);
        }
      }
    }
    return bytes.toByteArray();
  }

  /** Prints findings as compilers do, and returns the exit status. */
  private static int report(PipelineCheck answer) {
    if (answer.files().isEmpty()) {
      println("There is no .xml file in " + required(answer.directory(), "directory"));
    }
    for (PipelineCheck.CheckedFile file : answer.files()) {
      for (PipelineCheck.Finding finding : file.findings()) {
        String severity = finding.mistake() ? "error" : "warning";
        println(
            "%s:%s: %s: %s".formatted(finding.file(), finding.line(), severity, finding.message()));
      }
      if (file.pipeline() != null) {
        println("%s: ok, pipeline '%s'".formatted(file.file(), file.pipeline()));
      }
    }
    boolean good = answer.files().stream().allMatch(file -> file.pipeline() != null);
    return good ? 0 : LogloomException.FAILED;
  }
}
