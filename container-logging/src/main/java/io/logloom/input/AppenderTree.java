package io.logloom.input;

import io.logloom.marker.Framework;
import io.logloom.publish.ShippedOutput;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out from a framework's configuration where it writes only events that are shipped.
 *
 * @param <L> a logger
 * @param <A> an appender
 */
public abstract class AppenderTree<L, A> {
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
    for (L logger : loggers) {
      if (!isAdditive(logger) && !logger.equals(root)) {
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
    return Collections.singletonList(new ShippedOutput(framework, files, onlyFiles, !byAgent));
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
