package io.logloom.runnables.program;

import io.logloom.coordination.Coordination;
import io.logloom.coordination.Znode;
import io.logloom.coordination.levels.DesiredLevels;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * The runs, in {@code /runs/RUN}, and how their instances ended, in {@code /runs/RUN/INSTANCE}.
 * YARN keeps nothing of a container that has ended.
 */
public final class Runs {
  private static final String PATH = "/runs";

  private final Coordination coordination;

  /**
   * How an instance ended.
   *
   * @param status if negative, YARN's, for a container that it lost or killed
   * @param at epoch milliseconds, if it ran in YARN
   * @param reason what YARN or the JVM said as they ended it
   */
  public record Exit(
      int instance,
      @Nullable String container,
      int status,
      @Nullable Long at,
      @Nullable String reason) {
    public Exit(int instance, @Nullable String container, int status) {
      this(instance, container, status, null, null);
    }
  }

  public Runs(Coordination coordination) {
    this.coordination = coordination;
  }

  public void add(Run run) throws IOException {
    coordination.write(path(run.id()), run);
  }

  public void update(Run run, UnaryOperator<Run> change) throws IOException {
    new Znode<>(coordination, path(run.id()), run).update(change);
  }

  /** The first outcome stands. */
  public void recordOutcome(Run run, Run.Outcome outcome) throws IOException {
    DesiredLevels.ofRun(run.id()).forget(coordination);
    update(run, stored -> stored.outcome() == null ? stored.with(outcome) : stored);
  }

  public void recordExit(String run, Exit exit) throws IOException {
    String path = exitPath(run, exit.instance());
    // On a Kerberos cluster the znode is made beforehand, since a run may create none.
    if (coordination.call(zk -> zk.checkExists().forPath(path) != null)) {
      coordination.call(zk -> zk.setData().forPath(path, Coordination.encode(exit)));
    } else {
      coordination.write(path, exit);
    }
  }

  public static String exitPath(String run, int instance) {
    return path(run) + "/" + instance;
  }

  public Optional<Run> find(String run) throws IOException {
    return coordination.read(path(run), Run.class);
  }

  /** In the order of instances, with every write that has finished. */
  public List<Exit> exits(String run) throws IOException {
    coordination.catchUp();
    List<Exit> exits = new ArrayList<>();
    for (String instance : coordination.children(path(run))) {
      try {
        coordination.read(path(run) + "/" + instance, Exit.class).ifPresent(exits::add);
      } catch (IOException e) {
        // The run writes these itself, so an unreadable one must not break the list of runs.
        if (e instanceof InterruptedIOException || e.getCause() instanceof KeeperException) {
          throw e;
        }
      }
    }
    exits.sort(Comparator.comparingInt(Exit::instance));
    return exits;
  }

  public int count() throws IOException {
    return coordination.call(
        zk ->
            Optional.ofNullable(zk.checkExists().forPath(PATH))
                .map(Stat::getNumChildren)
                .orElse(0));
  }

  public List<Run> oldestFirst() throws IOException {
    return coordination.readChildren(PATH, Run.class).values().stream()
        .sorted(Comparator.comparingLong(Run::startedAt))
        .toList();
  }

  public void forget(String run) throws IOException {
    DesiredLevels.ofRun(run).forget(coordination);
    coordination.delete(path(run));
  }

  private static String path(String run) {
    return PATH + "/" + run;
  }
}
