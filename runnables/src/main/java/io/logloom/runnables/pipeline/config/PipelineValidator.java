package io.logloom.runnables.pipeline.config;

import static java.util.Comparator.comparingInt;

import ch.qos.logback.classic.LoggerContext;
import io.logloom.core.ScratchDirectory;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Settings;
import io.logloom.time.BackgroundCall;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Checks the files of one set of pipelines, one after another. */
public final class PipelineValidator {
  public static final int MAX_FILE_BYTES = 1 << 20;

  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  /** {@code definition} is null if there is a mistake among the findings. */
  public record Verdict(
      String file, @Nullable PipelineDefinition definition, List<Diagnostic> findings) {
    public static Verdict refusal(String file, String reason) {
      return new Verdict(file, null, List.of(new Diagnostic(file, 1, true, reason)));
    }
  }

  private final Settings settings;
  private final PipelineLibraries libraries;

  /** Where each name was first given. */
  private final Map<String, String> taken = new HashMap<>();

  public PipelineValidator(Settings settings, PipelineLibraries libraries) {
    this.settings = settings;
    this.libraries = libraries;
  }

  /** Appenders are other people's code, so they are started in a thread that can be left behind. */
  public Verdict check(String file, byte[] xml) throws InterruptedException {
    if (xml.length > MAX_FILE_BYTES) {
      return Verdict.refusal(file, "It is larger than 1 MiB");
    }
    BackgroundCall<Verdict> call = BackgroundCall.start("pipeline-check", () -> load(file, xml));
    try {
      return call.get(TIME_LIMIT);
    } catch (ExecutionException e) {
      return Verdict.refusal(file, String.valueOf(e.getCause()));
    } catch (TimeoutException e) {
      return Verdict.refusal(
          file, "Its appenders did not start and stop in " + TIME_LIMIT.toSeconds() + " s");
    } finally {
      call.interrupt();
    }
  }

  private Verdict load(String file, byte[] xml) throws IOException {
    Thread.currentThread().setContextClassLoader(libraries);
    LoggerContext context = libraries.newCheckingContext();
    try (ScratchDirectory scratch = ScratchDirectory.create("check");
        Closeable appenders = context::stop) {
      DryRun dryRun = new DryRun(context, file, settings, scratch.path());
      dryRun.load(xml);
      String name = dryRun.pipeline();
      PipelineDefinition definition =
          new PipelineDefinition(
              name, file, xml, dryRun.effectiveSettings(), DryRun.variables(settings, name));
      checkName(dryRun, file);
      List<Diagnostic> findings = new ArrayList<>(dryRun.findings());
      findings.sort(comparingInt(Diagnostic::line));
      return new Verdict(
          file, findings.stream().anyMatch(Diagnostic::mistake) ? null : definition, findings);
    }
  }

  private synchronized void checkName(DryRun dryRun, String file) {
    String name = dryRun.pipeline();
    String earlier = taken.putIfAbsent(name, file + ":" + dryRun.nameLine());
    String objection = null;
    if (!name.matches("(?U)\\w[\\w .-]{0,99}")) {
      objection = "must have 1 to 100 letters, digits, spaces, '.', '_' and '-'";
    } else if (name.equals(PipelineSettings.BUILT_IN)) {
      objection = "belongs to the built-in pipeline";
    } else if (earlier != null) {
      objection = "is already taken by " + earlier;
    }
    if (objection != null) {
      dryRun.add(dryRun.nameLine(), true, "The name '%s' %s".formatted(name, objection));
    }
  }
}
