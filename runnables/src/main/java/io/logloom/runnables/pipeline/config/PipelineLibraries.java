package io.logloom.runnables.pipeline.config;

import static java.util.Objects.requireNonNull;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import io.logloom.pipeline.AppenderContext;
import io.logloom.pipeline.MetricsContext;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import org.apache.twill.filesystem.LocationFactory;

/**
 * The jars of the lib directories, behind Logloom's own. Logback looks for classes with the loader
 * of its context's class, so this loader defines the classes of the contexts itself.
 */
public final class PipelineLibraries extends URLClassLoader {
  /** What a saver offers to its appenders. */
  public record Saver(
      int instance, IntSupplier count, LocationFactory locations, MetricsContext metrics) {}

  /** The context of a check. */
  public static final class Checking extends LoggerContext {}

  /** The context of a running pipeline. */
  public static final class Running extends AppenderContext {
    private final Saver saver;

    public Running(Saver saver) {
      this.saver = saver;
    }

    @Override
    public int getInstanceId() {
      return saver.instance();
    }

    @Override
    public int getInstanceCount() {
      return saver.count().getAsInt();
    }

    @Override
    public LocationFactory getLocationFactory() {
      return saver.locations();
    }

    @Override
    public MetricsContext getMetricsContext() {
      return saver.metrics();
    }
  }

  private final Class<?> checking;
  private final Class<?> running;

  public PipelineLibraries(List<Path> jars) throws IOException {
    super(new URL[0], PipelineLibraries.class.getClassLoader());
    for (Path jar : jars) {
      addURL(jar.toUri().toURL());
    }
    checking = redefine(Checking.class);
    running = redefine(Running.class);
  }

  private Class<?> redefine(Class<?> type) throws IOException {
    String resource = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = requireNonNull(type.getResourceAsStream(resource))) {
      byte[] bytes = in.readAllBytes();
      return defineClass(type.getName(), bytes, 0, bytes.length);
    }
  }

  LoggerContext newCheckingContext() {
    LoggerContext context = create(checking);
    context.putObject(AppenderContext.VALIDATION, true);
    return context;
  }

  public LoggerContext newRunningContext(Saver saver) {
    return create(running, saver);
  }

  private static LoggerContext create(Class<?> type, Object... arguments) {
    try {
      LoggerContext context = (LoggerContext) type.getConstructors()[0].newInstance(arguments);
      context.setMDCAdapter(new LogbackMDCAdapter());
      return context;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has a public constructor", e);
    }
  }
}
