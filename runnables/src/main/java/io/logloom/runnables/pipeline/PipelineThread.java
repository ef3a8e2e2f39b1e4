package io.logloom.runnables.pipeline;

import static java.util.stream.Collectors.joining;

import ch.qos.logback.classic.LoggerContext;
import io.logloom.coordination.Checkpoints;
import io.logloom.coordination.pipelines.PipelineCheckpoints;
import io.logloom.coordination.pipelines.PipelineDeployment;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.ingest.TopicCursor;
import io.logloom.core.kafka.KafkaTopicReader;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.pipeline.config.Configurator;
import io.logloom.runnables.pipeline.config.Diagnostic;
import io.logloom.runnables.pipeline.config.PipelineDefinition;
import io.logloom.runnables.pipeline.config.PipelineLibraries;
import io.logloom.runnables.pipeline.config.PipelineRepository;
import io.logloom.runnables.pipeline.rolling.ClusterFiles;
import io.logloom.store.LatestSources;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs one version of one pipeline until it is stopped, and starts it anew after any failure. */
final class PipelineThread extends Thread {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineThread.class);
  private static final Duration BROKER_WAIT = Duration.ofMillis(500);

  final PipelineDeployment.Entry entry;
  final PipelineState state;
  private final PipelineHost host;
  private final Supplier<ClusterSnapshot> cluster;

  PipelineThread(
      PipelineDeployment.Entry entry, PipelineHost host, Supplier<ClusterSnapshot> cluster) {
    super("pipeline-" + entry.name());
    this.entry = entry;
    this.state = new PipelineState(entry, host.ticker());
    this.host = host;
    this.cluster = cluster;
    setDaemon(true);
  }

  @Override
  public void run() {
    untilStopped("Fetching its files", this::fetchAndRun);
  }

  private void untilStopped(String work, PipelineState.Task task) {
    while (!state.isStopping()) {
      try {
        task.run();
      } catch (Throwable e) {
        // Also an Error: an appender that lacks a class must not end the thread in silence.
        state.failed(work, e);
      }
    }
  }

  private void fetchAndRun() throws IOException {
    PipelineRepository repository = new PipelineRepository(host.store().storage());
    PipelineDefinition definition = repository.definition(entry.definition());
    try (ScratchDirectory scratch = ScratchDirectory.create("pipeline")) {
      List<Path> jars = new ArrayList<>();
      for (PipelineDeployment.Blob jar : entry.jars()) {
        Path copy = scratch.path().resolve(jar.name());
        repository.copy(jar, copy);
        jars.add(copy);
      }
      try (PipelineLibraries libraries = new PipelineLibraries(jars)) {
        setContextClassLoader(libraries);
        untilStopped("Running", () -> startAppendersAndRun(definition, libraries));
      }
    }
  }

  private void startAppendersAndRun(PipelineDefinition definition, PipelineLibraries libraries)
      throws IOException {
    try (ClusterFiles files = ClusterFiles.open(host.settings(), host.hadoop())) {
      LoggerContext context =
          libraries.newRunningContext(
              new PipelineLibraries.Saver(
                  host.member().instance(),
                  () -> cluster.get().savers().size(),
                  files.locations(host.hadoop()),
                  state));
      context.putObject(ClusterFiles.KEY, files);
      try (Closeable appenders = context::stop) {
        List<Diagnostic> mistakes = Configurator.start(definition, context);
        if (!mistakes.isEmpty()) {
          throw new IOException(mistakes.stream().map(Diagnostic::toString).collect(joining("; ")));
        }
        Map<String, String> values = host.settings().toMap();
        values.putAll(definition.settings());
        runPipeline(Settings.of(values), context);
      }
    }
  }

  private void runPipeline(Settings settings, LoggerContext context) throws IOException {
    try (TopicCursor cursor =
        new TopicCursor(new KafkaTopicReader(settings, host.topic(), BROKER_WAIT))) {
      PipelineCheckpoints checkpoints = new PipelineCheckpoints(host.coordination(), entry.name());
      LatestSources sources =
          new LatestSources(
              host.store(),
              new Checkpoints(host.coordination())::all,
              host.ticker(),
              text -> LOG.warn("Pipeline {}: {}", entry.name(), text));
      Pipeline pipeline =
          new Pipeline(
              settings,
              cursor,
              new PartitionFeeds(host.member(), checkpoints, cursor, sources, host.ticker()),
              new Appenders(context, settings),
              state,
              cluster.get(),
              host.ticker());
      state.started();
      while (!state.isStopping()) {
        pipeline.step(cluster.get());
      }
      pipeline.finish();
    }
  }
}
