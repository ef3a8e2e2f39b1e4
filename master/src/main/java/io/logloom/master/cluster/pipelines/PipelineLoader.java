package io.logloom.master.cluster.pipelines;

import io.logloom.runnables.pipeline.config.PipelineValidator.Verdict;
import io.logloom.time.RetryPolicy;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deploys the pipeline files once, when this master first leads. */
public final class PipelineLoader implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(PipelineLoader.class);
  private static final RetryPolicy POLL = RetryPolicy.fixed(Duration.ofMillis(200));
  private static final RetryPolicy RETRY = RetryPolicy.fixed(Duration.ofSeconds(10));

  private final PipelineDeployer deployer;
  private final Thread loader;

  public PipelineLoader(PipelineDeployer deployer, BooleanSupplier leading) {
    this.deployer = deployer;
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

  @Override
  public void close() {
    loader.interrupt();
  }
}
