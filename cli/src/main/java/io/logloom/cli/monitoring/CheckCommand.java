package io.logloom.cli.monitoring;

import static io.logloom.cli.common.StandardOutput.println;
import static io.logloom.client.LogloomException.badInput;
import static java.util.Objects.requireNonNullElse;

import io.logloom.cli.common.MasterOptions;
import io.logloom.client.LogloomClient;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code logloom check}. Its short options, and their variables, are those of CDAP's plugins. */
@Command(
    name = "check",
    description = "Checks services, programs, lag or errors, as a Nagios plugin does.")
public final class CheckCommand implements Callable<Integer> {
  @Option(
      names = {"-u", "--url"},
      paramLabel = "URL",
      defaultValue = "${env:CHECK_CDAP_URI}",
      description = "The master. The default is CHECK_CDAP_URI, or else as for other commands.")
  @Nullable String url;

  @Option(
      names = {"-T", "--token"},
      paramLabel = "TOKEN",
      description = "The default is CHECK_CDAP_TOKEN or LOGLOOM_TOKEN, which 'ps' does not show.")
  @Nullable String token = System.getenv("CHECK_CDAP_TOKEN");

  @Option(
      names = {"-t", "--timeout"},
      paramLabel = "SECONDS",
      defaultValue = "${env:CHECK_CDAP_TIMEOUT:-30}",
      description = "The default is CHECK_CDAP_TIMEOUT, or else 30.")
  int timeout;

  @Option(
      names = {"-k", "--insecure"},
      description = "Does not check the TLS certificate.")
  boolean insecure;

  @Option(
      names = {"-v", "--verbose"},
      description = "Adds a line for each check.")
  boolean verbose;

  @Option(names = "--services", description = "Checks Logloom's services, which is the default.")
  boolean services;

  @Option(
      names = {"-p", "--programs", "-s", "-W", "-w", "-m", "-S", "-f"},
      paramLabel = "APP.PROGRAM",
      split = ",",
      description = "Checks that these programs are running.")
  List<String> programs = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      description = "Of those programs.")
  String namespace = "default";

  @Option(
      names = "--lag",
      paramLabel = "WARN,CRIT",
      converter = Thresholds.Parser.class,
      description = "Checks how many seconds the savers are behind.")
  @Nullable Thresholds lag;

  @Option(
      names = "--errors",
      paramLabel = "WARN,CRIT",
      converter = Thresholds.Parser.class,
      description = "Checks how many ERROR and FATAL events were received lately.")
  @Nullable Thresholds errors;

  @Option(names = "--minutes", paramLabel = "N", description = "How far back to count errors (5).")
  int minutes = 5;

  @Option(
      names = "--in",
      paramLabel = "SCOPE",
      description = "Counts errors only in namespace[/application[/program]].")
  String scope = "";

  @Override
  public Integer call() throws GeneralSecurityException {
    if (timeout < 1 || minutes < 1) {
      throw badInput("--timeout and --minutes are at least 1");
    }
    if (insecure) {
      UncheckedTls.install();
    }
    Checks checks = new Checks(new LogloomClient(MasterOptions.clientOf(url, token)));
    List<CompletableFuture<CheckResult>> started =
        checks(checks).stream().map(this::start).toList();
    List<CheckResult> findings = started.stream().map(CompletableFuture::join).toList();
    CheckResult result = CheckResult.of(findings);
    println(result.line());
    if (verbose) {
      findings.forEach(each -> println(new CheckResult(each.state(), each.text(), "").line()));
    }
    return result.state().exitStatus;
  }

  private List<Supplier<CheckResult>> checks(Checks checks) {
    List<Supplier<CheckResult>> asked = new ArrayList<>();
    if (!programs.isEmpty()) {
      asked.add(() -> checks.programs(namespace, programs));
    }
    Thresholds lagLimits = lag;
    if (lagLimits != null) {
      asked.add(() -> checks.lag(lagLimits));
    }
    Thresholds errorLimits = errors;
    if (errorLimits != null) {
      List<String> names = scope.isEmpty() ? List.of() : List.of(scope.split("/", -1));
      asked.add(() -> checks.errors(errorLimits, names, Duration.ofMinutes(minutes)));
    }
    if (errorLimits == null && !scope.isEmpty()) {
      asked.add(() -> CheckResult.unknown("--in needs --errors"));
    }
    if (services || asked.isEmpty()) {
      asked.add(0, checks::services);
    }
    return asked;
  }

  /** Each on a thread of its own, so that one that hangs does not hide what the others find. */
  private CompletableFuture<CheckResult> start(Supplier<CheckResult> check) {
    return CompletableFuture.supplyAsync(check, work -> new Thread(work, "check").start())
        .exceptionally(
            failure ->
                CheckResult.unknown(
                    String.valueOf(requireNonNullElse(failure.getCause(), failure).getMessage())))
        .completeOnTimeout(
            CheckResult.unknown("No answer within " + timeout + " s"), timeout, TimeUnit.SECONDS);
  }
}
