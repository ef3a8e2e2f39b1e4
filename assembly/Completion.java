import io.logloom.cli.Logloom;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the shell completion of all commands, with those that {@code bin/logloom} handles. */
final class Completion {
  private Completion() {}

  public static void main(String[] args) throws Exception {
    CommandLine master = daemon();
    for (String action : List.of("stop", "restart")) {
      CommandSpec stopping = master.getSubcommands().get(action).getCommandSpec();
      stopping.addOption(OptionSpec.builder("--all").build());
    }
    CommandLine sandbox = new CommandLine(Class.forName("io.logloom.sandbox.SandboxOptions"));
    // It inherits that option again below.
    sandbox.getCommandSpec().remove(sandbox.getCommandSpec().findOption("--help"));
    CommandLine logloom =
        new CommandLine(Logloom.class)
            .addSubcommand("master", master)
            .addSubcommand("collector", daemon())
            .addSubcommand("sandbox", sandbox);
    Logloom.COMMANDS.forEach(logloom::addSubcommand);
    Path script = Path.of(args[0]);
    Files.createDirectories(script.getParent());
    Files.writeString(script, AutoComplete.bash("logloom", logloom));
  }

  private static CommandLine daemon() {
    CommandLine daemon = new CommandLine(CommandSpec.create());
    for (String action : List.of("start", "stop", "restart", "status", "run")) {
      daemon.addSubcommand(action, CommandSpec.create());
    }
    return daemon;
  }
}
