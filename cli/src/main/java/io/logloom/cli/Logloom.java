package io.logloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.cli.access.LoginCommand;
import io.logloom.cli.access.LogoutCommand;
import io.logloom.cli.access.NamespaceCommand;
import io.logloom.cli.access.RoleCommand;
import io.logloom.cli.access.TokenCommand;
import io.logloom.cli.access.WhoamiCommand;
import io.logloom.cli.alerts.AlertCommand;
import io.logloom.cli.cluster.AcknowledgeCommand;
import io.logloom.cli.cluster.DoctorCommand;
import io.logloom.cli.cluster.RestartCommand;
import io.logloom.cli.cluster.ScaleCommand;
import io.logloom.cli.cluster.StatusCommand;
import io.logloom.cli.cluster.TopicCommand;
import io.logloom.cli.common.Notices;
import io.logloom.cli.common.StandardOutput;
import io.logloom.cli.jobs.JobsCommand;
import io.logloom.cli.monitoring.CheckCommand;
import io.logloom.cli.pipelines.PipelineCommand;
import io.logloom.cli.programs.LevelCommand;
import io.logloom.cli.programs.PreferencesCommand;
import io.logloom.cli.programs.ProgramsCommand;
import io.logloom.cli.programs.RunCommand;
import io.logloom.cli.reading.ExportCommand;
import io.logloom.cli.reading.LeaksCommand;
import io.logloom.cli.reading.LogsCommand;
import io.logloom.cli.reading.SearchCommand;
import io.logloom.cli.reading.VaultCommand;
import io.logloom.cli.sending.AgentCommand;
import io.logloom.cli.sending.BackfillCommand;
import io.logloom.cli.sending.ImportCommand;
import io.logloom.cli.sending.JobTokenCommand;
import io.logloom.cli.sending.JvmOptionsCommand;
import io.logloom.cli.store.DecoratorsCommand;
import io.logloom.cli.store.DeleteCommand;
import io.logloom.cli.store.FlushCommand;
import io.logloom.cli.store.QuotaCommand;
import io.logloom.cli.store.RetentionCommand;
import io.logloom.cli.store.SchemaCommand;
import io.logloom.cli.store.UsageCommand;
import io.logloom.cli.store.VerifyCommand;
import io.logloom.cli.why.DiffCommand;
import io.logloom.cli.why.WhyCommand;
import io.logloom.client.LogloomException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point, and the one place where a failure becomes a line and an exit status. */
@Command(
    name = "logloom",
    description = "Collects the logs of a Hadoop cluster, keeps them in HDFS and reads them back.",
    footerHeading = "Servers:%n",
    footer = {
      "  master     Starts or stops the master: start|stop|restart|status.",
      "  collector  The same for a collector of HTTP and syslog on this host.",
      "  sandbox    Runs all of Logloom on this machine."
    })
public final class Logloom {
  /** In the order of the help. The shell completion is made from these too. */
  public static final List<Class<?>> COMMANDS =
      List.of(
          JobsCommand.class,
          LogsCommand.class,
          SearchCommand.class,
          WhyCommand.class,
          DiffCommand.class,
          ExportCommand.class,
          AlertCommand.class,
          RunCommand.class,
          ProgramsCommand.class,
          LevelCommand.class,
          PreferencesCommand.class,
          ImportCommand.class,
          BackfillCommand.class,
          AgentCommand.class,
          JvmOptionsCommand.class,
          JobTokenCommand.class,
          StatusCommand.class,
          AcknowledgeCommand.class,
          ScaleCommand.class,
          RestartCommand.class,
          PipelineCommand.class,
          DoctorCommand.class,
          CheckCommand.class,
          FlushCommand.class,
          UsageCommand.class,
          SchemaCommand.class,
          QuotaCommand.class,
          RetentionCommand.class,
          DeleteCommand.class,
          TopicCommand.class,
          LoginCommand.class,
          LogoutCommand.class,
          WhoamiCommand.class,
          TokenCommand.class,
          RoleCommand.class,
          NamespaceCommand.class,
          DecoratorsCommand.class,
          LeaksCommand.class,
          VaultCommand.class,
          VerifyCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Logloom() {}

  public static void main(String[] args) {
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    // Picocli would load java.sql and java.time, for types that no option has.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    int status =
        commandLineFor(args.length == 0 ? "" : args[0])
            .setCaseInsensitiveEnumValuesAllowed(true)
            // An argument that starts with @ is somebody's text, not the name of a file.
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(Logloom::refuse)
            .setExecutionExceptionHandler(Logloom::report)
            .execute(args.length == 0 ? new String[] {"--help"} : args);
    System.exit(Notices.exitStatus(status));
  }

  /** Reading all commands' options takes longer than running most, so only the named one's are. */
  private static CommandLine commandLineFor(String name) {
    CommandLine logloom = new CommandLine(new Logloom());
    for (Class<?> command : COMMANDS) {
      if (command.getAnnotation(Command.class).name().equals(name)) {
        return logloom.addSubcommand(command);
      }
    }
    for (Class<?> command : COMMANDS) {
      Command about = command.getAnnotation(Command.class);
      CommandSpec listed = CommandSpec.create().name(about.name());
      listed.usageMessage().description(about.description());
      logloom.addSubcommand(listed);
    }
    return logloom;
  }

  private static int refuse(ParameterException mistake, String[] args) {
    String command = mistake.getCommandLine().getCommandSpec().qualifiedName();
    Notices.note(mistake.getMessage() + "; see '" + command + " --help'");
    return ExitCode.USAGE;
  }

  private static int report(Exception failure, CommandLine command, ParseResult parsed) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StandardOutput.ClosedPipe) {
        return ExitCode.OK;
      }
      if (cause instanceof LogloomException known) {
        Notices.note(String.valueOf(known.getMessage()));
        return known.exitStatus();
      }
    }
    Notices.note(failure.toString());
    return LogloomException.FAILED;
  }
}
