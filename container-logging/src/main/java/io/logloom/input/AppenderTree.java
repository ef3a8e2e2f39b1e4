package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.marker.ShippedOutput;
import io.logloom.publish.SharedPublisher;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from a framework's configuration where it writes only events that are shipped.
 *
 * @param <L> a logger
 * @param <A> an appender
 */
public abstract class AppenderTree<L, A> {
  /** For a configuration that may write an event to one file several times. */
  private static final long ANY_LINES = 1L << 50;

  private final Framework framework;
  private final L root;
  private final Collection<L> loggers;

  protected AppenderTree(Framework framework, L root, Collection<L> loggers) {
    this.framework = framework;
    this.root = root;
    this.loggers = loggers;
  }

  protected abstract String nameOf(L logger);

  protected abstract boolean isAdditive(L logger);

  protected abstract Collection<A> appendersOf(L logger);

  /** The appenders to which this one passes its events on, as an asynchronous appender does. */
  protected abstract Collection<A> nestedIn(A appender);

  protected abstract @Nullable String fileOf(A appender);

  protected abstract boolean isLoglooms(A appender);

  /** {@code System.out} or {@code System.err} in any spelling, or null if it is no console. */
  protected abstract @Nullable Object targetOf(A appender);

  /** Gives a console appender a {@link ConsoleTap}, unless it has one. */
  protected abstract void tap(A console, Path file) throws ReflectiveOperationException;

  /** Lets the markers cover what the root logger writes to a container's standard streams. */
  public final void tapConsoles() {
    tapConsoles(appendersOf(root));
  }

  private void tapConsoles(Collection<A> appenders) {
    for (A appender : appenders) {
      try {
        tapConsoles(nestedIn(appender));
        Object target = targetOf(appender);
        boolean isError = String.valueOf(target).matches("(?i).*err");
        Path file = target == null ? null : ConsoleTap.fileOf(isError).orElse(null);
        if (file != null) {
          SharedPublisher.markers().addPrinted(file);
          tap(appender, file);
        }
      } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
        SharedPublisher.report("the console's lines may be stored twice: " + e);
      }
    }
  }

  /**
   * The root logger's output, without what a logger that is not shipped also writes to.
   *
   * @param byAgent whether the Java agent ships the events, and not an appender of the root logger
   */
  public final List<ShippedOutput> outputs(boolean byAgent) {
    Collection<A> ofRoot = appendersOf(root);
    Set<Path> files = new HashSet<>();
    addFiles(ofRoot, files);
    List<A> unshipped = new ArrayList<>();
    List<A> additional = new ArrayList<>();
    for (L logger : loggers) {
      if (isAdditive(logger) && !logger.equals(root)) {
        additional.addAll(appendersOf(logger));
      } else if (!logger.equals(root)) {
        Collection<A> own = appendersOf(logger);
        if (byAgent
            ? Collections.disjoint(own, ofRoot)
            : own.stream().noneMatch(this::isLoglooms)) {
          loggers.stream()
              .filter(other -> nameOf(other).startsWith(nameOf(logger)) && isBelow(other, logger))
              .forEach(other -> unshipped.addAll(appendersOf(other)));
        }
      }
    }
    Set<Path> mixed = new HashSet<>();
    boolean onlyFiles = addFiles(unshipped, mixed);
    files.removeAll(mixed);
    Set<Path> again = new HashSet<>();
    boolean writesTwice = !addFiles(additional, again) || !Collections.disjoint(again, files);
    LongSupplier lines = writesTwice ? () -> ANY_LINES : framework.published;
    return Collections.singletonList(
        new ShippedOutput(files, onlyFiles ? framework : null, !byAgent, lines));
  }

  private boolean isBelow(L logger, L ancestor) {
    String rest = nameOf(logger).substring(nameOf(ancestor).length());
    return rest.isEmpty() || rest.charAt(0) == '.' || rest.charAt(0) == '$';
  }

  /** Returns false if one of the appenders may write to the console. */
  private boolean addFiles(Collection<A> appenders, Set<Path> files) {
    boolean onlyFiles = true;
    for (A appender : appenders) {
      String file = fileOf(appender);
      Collection<A> nested = nestedIn(appender);
      if (file != null) {
        files.add(Paths.get(file).toAbsolutePath().normalize());
      } else if (!nested.isEmpty()) {
        onlyFiles &= addFiles(nested, files);
      } else {
        onlyFiles &= appender.getClass().getSimpleName().matches("(Null|NOP|Logloom)Appender");
      }
    }
    return onlyFiles;
  }
}
