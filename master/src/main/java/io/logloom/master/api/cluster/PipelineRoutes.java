package io.logloom.master.api.cluster;

import static io.logloom.http.Parameter.flag;

import io.logloom.client.api.PipelineCheck;
import io.logloom.client.api.PipelineCheck.CheckedFile;
import io.logloom.client.api.PipelineCheck.Finding;
import io.logloom.client.api.PipelineStatus;
import io.logloom.client.api.PipelineStatus.Overview;
import io.logloom.client.api.PipelineStatus.State;
import io.logloom.coordination.Coordination;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.pipelines.PipelineDeployer;
import io.logloom.master.cluster.pipelines.PipelineMonitor;
import io.logloom.runnables.pipeline.config.PipelineDefinition;
import io.logloom.runnables.pipeline.config.PipelineValidator;
import io.logloom.runnables.pipeline.config.PipelineValidator.Verdict;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** {@code /v3/pipelines}: lists custom pipelines, checks their files, and reloads them. */
public final class PipelineRoutes {
  private static final RetryPolicy POLL = RetryPolicy.fixed(Duration.ofMillis(200));
  private static final Duration START_LIMIT = Duration.ofSeconds(45);
  private static final int MAX_UPLOADED_FILES = 50;

  private final Coordination coordination;
  private final Topic topic;
  private final PipelineDeployer deployer;

  public PipelineRoutes(Coordination coordination, Topic topic, PipelineDeployer deployer) {
    this.coordination = coordination;
    this.topic = topic;
    this.deployer = deployer;
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.PIPELINES);
    api.get("/v3/pipelines", Rights.OBSERVER, Overview.class, request -> overview())
        .about("listPipelines", "The pipelines and their states");
    // For admins only, since pipelines are code that sees every event.
    api.post("/v3/pipelines/check", Rights.ADMIN, PipelineCheck.class, this::check)
        .about("checkPipelines", "Checks the master's pipeline files, or a zip of others")
        .with(flag("upload").about("Checks the files of the body."))
        .accepts(Payload.ZIP);
    api.post("/v3/pipelines/reload", Rights.ADMIN, PipelineCheck.class, request -> reload())
        .about("reloadPipelines", "Puts the master's pipeline files into effect");
  }

  private Overview overview() throws IOException {
    return PipelineMonitor.read(coordination, topic.state());
  }

  private PipelineCheck check(Request request) throws IOException, InterruptedException {
    if (request.flag("upload")) {
      return answer(null, deployer.check(uploaded(request)), null);
    }
    return answer(existingDirectory(), deployer.checkDirectory(), null);
  }

  private static Map<String, byte[]> uploaded(Request request) throws IOException {
    String mistake = "The body must be a zip of 1 to " + MAX_UPLOADED_FILES + " files";
    Map<String, byte[]> files = new LinkedHashMap<>();
    try (ZipInputStream zip =
        new ZipInputStream(request.body(4L * PipelineValidator.MAX_FILE_BYTES))) {
      for (ZipEntry entry;
          files.size() <= MAX_UPLOADED_FILES && (entry = zip.getNextEntry()) != null; ) {
        files.put(entry.getName(), zip.readNBytes(PipelineValidator.MAX_FILE_BYTES + 1));
      }
    } catch (ZipException | IllegalArgumentException e) {
      throw new ApiException(ErrorCode.BAD_REQUEST, mistake, e);
    }
    if (files.isEmpty() || files.size() > MAX_UPLOADED_FILES) {
      throw ApiException.badRequest(mistake);
    }
    return files;
  }

  /** Returns once every saver runs the pipelines or has failed to, or after a while. */
  private PipelineCheck reload() throws IOException, InterruptedException {
    String directory = existingDirectory();
    List<Verdict> verdicts = deployer.deploy();
    List<PipelineStatus> pipelines = new ArrayList<>();
    POLL.retryUntil(
        Deadline.after(START_LIMIT),
        () -> {
          pipelines.clear();
          pipelines.addAll(overview().pipelines());
          return pipelines.stream().noneMatch(pipeline -> pipeline.state() == State.STARTING);
        });
    return answer(directory, verdicts, pipelines);
  }

  private String existingDirectory() {
    if (!Files.isDirectory(deployer.directory())) {
      throw ApiException.notFound(
          "The master has no directory %s; create it, or change %s"
              .formatted(deployer.directory(), PipelineSettings.CONFIG_DIR.key()));
    }
    return deployer.directory().toString();
  }

  private static PipelineCheck answer(
      @Nullable String directory,
      List<Verdict> verdicts,
      @Nullable List<PipelineStatus> pipelines) {
    return new PipelineCheck(
        directory, verdicts.stream().map(PipelineRoutes::describe).toList(), pipelines);
  }

  private static CheckedFile describe(Verdict verdict) {
    PipelineDefinition definition = verdict.definition();
    return new CheckedFile(
        verdict.file(),
        definition == null ? null : definition.name(),
        verdict.findings().stream()
            .map(each -> new Finding(each.file(), each.line(), each.mistake(), each.message()))
            .toList());
  }
}
