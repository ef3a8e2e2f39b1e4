package io.logloom.master.api.cluster;

import static io.logloom.http.Parameter.flag;

import io.logloom.coordination.Coordination;
import io.logloom.core.kafka.Topic;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Settings;
import io.logloom.http.ApiException;
import io.logloom.http.ErrorCode;
import io.logloom.http.Payload;
import io.logloom.http.Request;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.ApiTags;
import io.logloom.master.api.Rights;
import io.logloom.master.cluster.pipelines.PipelineDeployer;
import io.logloom.master.cluster.pipelines.PipelineMonitor;
import io.logloom.master.cluster.pipelines.PipelineMonitor.Overview;
import io.logloom.master.cluster.pipelines.PipelineMonitor.State;
import io.logloom.runnables.pipeline.config.Diagnostic;
import io.logloom.runnables.pipeline.config.PipelineDefinition;
import io.logloom.runnables.pipeline.config.PipelineRepository;
import io.logloom.runnables.pipeline.config.PipelineValidator;
import io.logloom.runnables.pipeline.config.PipelineValidator.Verdict;
import io.logloom.store.storage.Storage;
import io.logloom.time.Deadline;
import io.logloom.time.RetryPolicy;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves the pipelines' routes, and loads their files once this master leads. */
public final class PipelineRoutes implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineRoutes.class);
  private static final RetryPolicy POLL = RetryPolicy.fixed(Duration.ofMillis(200));
  private static final RetryPolicy RETRY = RetryPolicy.fixed(Duration.ofSeconds(10));
  private static final Duration START_LIMIT = Duration.ofSeconds(45);
  private static final int MAX_UPLOADED_FILES = 50;

  /** {@code pipeline} is the name, of a file without mistakes. */
  record CheckedFile(String file, @Nullable String pipeline, List<Diagnostic> findings) {
    static CheckedFile of(Verdict verdict) {
      PipelineDefinition definition = verdict.definition();
      return new CheckedFile(
          verdict.file(), definition == null ? null : definition.name(), verdict.findings());
    }
  }

  record Checked(
      @Nullable String directory,
      List<CheckedFile> files,
      @Nullable List<PipelineMonitor> pipelines) {}

  private final Coordination coordination;
  private final Topic topic;
  private final PipelineDeployer deployer;
  private @Nullable Thread loader;

  public PipelineRoutes(
      Settings settings, Coordination coordination, Topic topic, Storage storage) {
    this.coordination = coordination;
    this.topic = topic;
    this.deployer = new PipelineDeployer(settings, coordination, new PipelineRepository(storage));
  }

  public void addRoutes(Router router) {
    Router api = router.tagged(ApiTags.PIPELINES);
    api.get("/v3/pipelines", Rights.OBSERVER, request -> Response.json(overview()))
        .about("listPipelines", "The pipelines and their states");
    // For admins only, since pipelines are code that sees every event.
    api.post("/v3/pipelines/check", Rights.ADMIN, this::check)
        .about("checkPipelines", "Checks the master's pipeline files, or a zip of others")
        .with(flag("upload").about("Checks the files of the body."))
        .accepts(Payload.ZIP);
    api.post("/v3/pipelines/reload", Rights.ADMIN, request -> reload())
        .about("reloadPipelines", "Puts the master's pipeline files into effect");
  }

  public void start(BooleanSupplier leading) {
    loader = new Thread(() -> loadWhen(leading), "pipeline-loader");
    loader.setDaemon(true);
    loader.start();
  }

  private void loadWhen(BooleanSupplier leading) {
    try {
      POLL.retry(leading::getAsBoolean);
      // A standby master that was never given the files must not stop the pipelines.
      RETRY.retry(() -> !Files.exists(deployer.directory()) || tryToLoad());
    } catch (InterruptedException e) {
      LOG.debug("The master stopped before it had loaded the pipelines");
    }
  }

  private boolean tryToLoad() throws InterruptedException {
    try {
      for (Verdict verdict : deployer.deploy()) {
        verdict.findings().forEach(finding -> LOG.warn("Pipeline file {}", finding));
      }
      return true;
    } catch (IOException e) {
      LOG.warn("Cannot load the pipelines, and will try again: {}", e.getMessage());
      return false;
    }
  }

  private Overview overview() throws IOException {
    return PipelineMonitor.read(coordination, topic.state());
  }

  private Response check(Request request) throws IOException, InterruptedException {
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
      throw new ApiException(ErrorCode.BAD_REQUEST, mistake);
    }
    return files;
  }

  /** Returns once every saver runs the pipelines or has failed to, or after a while. */
  private Response reload() throws IOException, InterruptedException {
    String directory = existingDirectory();
    List<Verdict> verdicts = deployer.deploy();
    List<PipelineMonitor> pipelines = new ArrayList<>();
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
      throw new ApiException(
          ErrorCode.NOT_FOUND,
          "The master has no directory %s; create it, or change %s"
              .formatted(deployer.directory(), PipelineSettings.CONFIG_DIR.key()));
    }
    return deployer.directory().toString();
  }

  private static Response answer(
      @Nullable String directory, List<Verdict> verdicts, @Nullable List<PipelineMonitor> pipelines)
      throws IOException {
    return Response.json(
        new Checked(directory, verdicts.stream().map(CheckedFile::of).toList(), pipelines));
  }

  @Override
  public void close() {
    if (loader != null) {
      loader.interrupt();
    }
  }
}
