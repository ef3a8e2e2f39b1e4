package io.logloom.cli.sending;

import static io.logloom.client.LogloomException.badInput;
import static io.logloom.client.LogloomException.failed;

import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.MasterOptions;
import io.logloom.fileinput.FileIo;
import io.logloom.fileinput.follow.Agent;
import io.logloom.fileinput.follow.LogFollower;
import io.logloom.fileinput.follow.MasterPoller;
import io.logloom.fileinput.follow.OpenFileBudget;
import io.logloom.fileinput.follow.PositionStore;
import io.logloom.fileinput.follow.WatchedPath;
import io.logloom.publish.SourceDetector;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code logloom agent}, which runs in the foreground until it is killed. */
@Command(
    name = "agent",
    description = "Follows log files on this host: those given, and those on the master's list.",
    subcommands = {
      AgentPathCommands.Add.class,
      AgentPathCommands.Remove.class,
      AgentPathCommands.Show.class
    })
public final class AgentCommand extends MasterCommand implements Callable<Integer> {
  private static final Path USUAL_LOGS = Path.of("/var/log");

  @Mixin FileOptions options = new FileOptions();

  @Parameters(
      paramLabel = "PATH",
      description = "Files, directories of logs, and quoted wildcard patterns.")
  List<String> paths = new ArrayList<>();

  @Option(names = "--host", paramLabel = "HOST", description = "The default is this machine.")
  String host = "";

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where positions are saved. The default is ~/.local/state/logloom/agent.")
  @Nullable Path state;

  @Option(
      names = "--allow",
      paramLabel = "DIR",
      description = "Lets the master's list name files in DIR, besides /var/log and each PATH.")
  List<Path> allowed = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    AgentLog log = new AgentLog();
    List<Path> everywhere = List.of(Path.of("/"));
    List<WatchedPath> watches =
        paths.stream()
            .map(path -> new WatchedPath(path, options.given(), everywhere, log::warn))
            .toList();
    if (paths.isEmpty() && !options.given().isEmpty()) {
      throw badInput(
          "These options apply to a PATH; for the master's list, give them to 'logloom agent add'");
    }
    List<Path> readable = new ArrayList<>(List.of(USUAL_LOGS));
    allowed.forEach(directory -> readable.add(directory.toAbsolutePath().normalize()));
    watches.forEach(watch -> readable.add(watch.path()));
    String name = host.isEmpty() ? SourceDetector.localHost() : host;
    Path directory = state != null ? state : usualState();

    try (PositionStore positions = PositionStore.open(directory);
        MasterPoller poller = new MasterPoller(master.client(), positions, name);
        LogFollower follower =
            new LogFollower(positions, poller, poller, name, OpenFileBudget.ofThisProcess())) {
      poller.start();
      log.info("Started on " + name + ", with its positions in " + directory);
      new Agent(follower, poller, watches, readable, Clock.systemUTC(), log).run();
      return ExitCode.OK;
    } catch (IOException e) {
      throw failed(
          "Cannot keep positions in %s: %s; give another --state"
              .formatted(directory, FileIo.reason(e)),
          e);
    }
  }

  private static Path usualState() {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    Path home = state.isEmpty() ? MasterOptions.home().resolve(".local/state") : Path.of(state);
    return home.resolve("logloom/agent");
  }
}
