package io.logloom.cli.alerts;

import static io.logloom.client.LogloomException.badInput;

import io.logloom.cli.common.FormatOption;
import io.logloom.cli.common.MasterCommand;
import io.logloom.cli.common.Notices;
import io.logloom.client.JsonObject;
import io.logloom.client.MasterClient.Upload;
import io.logloom.client.Query;
import io.logloom.client.api.AlertsApi;
import io.logloom.client.api.AlertsApi.Checked;
import io.logloom.client.api.AlertsApi.NewSilence;
import io.logloom.client.api.AlertsApi.NotificationList;
import io.logloom.client.api.AlertsApi.Overview;
import io.logloom.client.api.AlertsApi.RuleError;
import io.logloom.client.api.AlertsApi.Tested;
import io.logloom.client.api.ReadParameter;
import io.logloom.client.print.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "alert",
    description = "Shows, checks, tries out and silences alert rules.",
    subcommands = {
      AlertCommand.ListRules.class,
      AlertCommand.History.class,
      AlertCommand.Check.class,
      AlertCommand.Test.class,
      AlertCommand.Silence.class,
      AlertCommand.Unsilence.class
    })
public final class AlertCommand {
  private static final String ALERTS = "/v3/alerts";
  private static final int MAX_FILE_BYTES = 1 << 20;

  abstract static class Subcommand extends MasterCommand implements Runnable {
    @Mixin final FormatOption format = new FormatOption();

    static Query withHints() {
      return new Query().add(ReadParameter.HINTS, true);
    }

    /** As compilers do, so that an editor can jump to the line. */
    static void printErrors(List<RuleError> errors, String file) {
      for (RuleError error : errors) {
        String line = error.line() == 0 ? "" : ":" + error.line();
        System.err.println(Terminal.printable(file + line + ": " + error.message()));
      }
    }

    static Upload contentOf(Path file) {
      try (InputStream in = Files.newInputStream(file)) {
        byte[] content = in.readNBytes(MAX_FILE_BYTES + 1);
        return out -> out.write(content);
      } catch (IOException e) {
        String why = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
        throw badInput("Cannot read " + file + ": " + why, e);
      }
    }
  }

  @Command(name = "list", description = "Shows the rules, which of them fire, and the silences.")
  static final class ListRules extends Subcommand {
    @Override
    public void run() {
      JsonObject answer = master.client().get(ALERTS, withHints());
      format.print(answer, Overview.class, AlertText::overview);
      Overview overview = answer.as(Overview.class);
      printErrors(overview.errors(), overview.file());
      overview.problems().forEach(Notices::note);
      Notices.print(answer);
    }
  }

  @Command(name = "history", description = "Shows the latest notifications, and whom they reached.")
  static final class History extends Subcommand {
    @Option(names = "--limit", paramLabel = "N", description = "How many; 0 is all that are kept.")
    int limit = 20;

    @Override
    public void run() {
      Query query = new Query().add(ReadParameter.LIMIT, limit);
      JsonObject answer = master.client().get(ALERTS + "/notifications", query);
      format.print(answer, NotificationList.class, AlertText::history);
    }
  }

  @Command(
      name = "check",
      description = "Finds the mistakes in a file of rules, and shows how each is read.")
  static final class Check extends Subcommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "FILE",
        description = "The default is the installed one.")
    @Nullable Path file;

    @Override
    public void run() {
      JsonObject answer =
          file == null
              ? master.client().get(ALERTS, withHints())
              : master.client().post(ALERTS + "/check", withHints(), contentOf(file));
      String name = file == null ? answer.as(Overview.class).file() : file.toString();
      format.print(answer, Checked.class, AlertText::readings);
      List<RuleError> errors = answer.as(Checked.class).errors();
      printErrors(errors, name);
      Notices.print(answer);
      if (!errors.isEmpty()) {
        throw badInput(name + " has " + AlertText.count(errors.size(), "mistake"));
      }
    }
  }

  @Command(name = "test", description = "Shows when rules would have fired. Nothing is sent.")
  static final class Test extends Subcommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "RULE",
        description = "A rule's id or an application's name. The default is all.")
    @Nullable String rule;

    @Option(
        names = "--file",
        paramLabel = "FILE",
        description = "Rules to try in place of the installed ones.")
    @Nullable Path file;

    @Option(
        names = "--since",
        paramLabel = "TIME",
        description =
            "An age such as 7d, an ISO time, or all. The default is a day before --until.")
    @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = "The default is now.")
    @Nullable String until;

    @Override
    public void run() {
      Query query =
          new Query()
              .add("rule", rule)
              .add(ReadParameter.SINCE, since)
              .add(ReadParameter.UNTIL, until);
      JsonObject answer =
          file == null
              ? master.client().get(ALERTS + "/test", query)
              : master.client().post(ALERTS + "/test", query, contentOf(file));
      Tested tested = answer.as(Tested.class);
      printErrors(tested.errors(), file == null ? "alerts.yml" : file.toString());
      if (tested.rules().isEmpty()) {
        throw badInput("There is no usable rule to test");
      }
      format.print(answer, Tested.class, AlertText::tested);
      if (rule == null && !tested.errors().isEmpty()) {
        Notices.missing("The rules with mistakes were not tested");
      }
      Notices.print(answer);
    }
  }

  @Command(name = "silence", description = "Holds back notifications for a while.")
  static final class Silence extends Subcommand {
    @Parameters(paramLabel = "RULE", description = "A rule's id, an application's name, or '*'.")
    String target = "";

    @Option(
        names = "--for",
        paramLabel = "TIME",
        description = "Such as 30m or 2d. The default is 1h.")
    String duration = "1h";

    @Option(
        names = "--group",
        paramLabel = "VALUE",
        description = "Only this value of the rule's groupBy.")
    @Nullable String group;

    @Option(names = "--comment", paramLabel = "TEXT", description = "Why, for whoever finds it.")
    @Nullable String comment;

    @Override
    public void run() {
      Upload body = Upload.json(new NewSilence(target, duration, group, comment));
      format.print(
          master.client().post(ALERTS + "/silences", new Query(), body),
          AlertsApi.Silence.class,
          silence ->
              "%s is silenced until %s; to end that: logloom alert unsilence %s"
                  .formatted(target, silence.until(), silence.id()));
    }
  }

  @Command(name = "unsilence", description = "Ends a silence early.")
  static final class Unsilence extends Subcommand {
    @Parameters(paramLabel = "ID", description = "As 'logloom alert list' shows it.")
    String id = "";

    @Override
    public void run() {
      format.print(
          master.client().post(ALERTS + "/silences/" + Query.segment(id) + "/end", new Query()),
          AlertsApi.Silence.class,
          silence -> "The silence of " + silence.target() + " has ended.");
    }
  }
}
