package io.logloom.runnables.twill;

import com.google.common.collect.Maps;
import io.logloom.coordination.Coordination;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.program.Runs;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.twill.api.EventHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs in a program's application master, the one place that learns how each container ended, and
 * records that in {@link Runs}.
 */
public final class ExitRecorder extends EventHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ExitRecorder.class);
  private static final String RUN = "run";
  private static final int ATTEMPTS = 4;

  private final Map<String, String> configs = new HashMap<>();

  /** For Twill, which hands the configuration over through the context. */
  public ExitRecorder() {}

  public ExitRecorder(Settings settings, String run) {
    configs.putAll(Maps.filterKeys(settings.toMap(), Coordination.ADDRESS_SETTINGS::contains));
    configs.put(RUN, run);
  }

  @Override
  protected Map<String, String> getConfigs() {
    return configs;
  }

  @Override
  public void containerStopped(String runnable, int ignored, String container, int exitStatus) {
    Map<String, String> given = context.getSpecification().getConfigs();
    Settings settings =
        Settings.of(Maps.filterKeys(given, Coordination.ADDRESS_SETTINGS::contains));
    Runs.Exit exit = new Runs.Exit(ProgramRunnable.instanceOf(runnable), container, exitStatus);
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      try (Coordination coordination = Coordination.connect(settings)) {
        new Runs(coordination).recordExit(Objects.requireNonNull(given.get(RUN)), exit);
        return;
      } catch (IOException e) {
        LOG.warn("Cannot record {}, in attempt {} of {}", exit, attempt, ATTEMPTS, e);
      }
    }
  }
}
