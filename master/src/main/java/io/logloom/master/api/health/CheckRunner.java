package io.logloom.master.api.health;

import io.logloom.client.api.ClusterApi.Finding;
import io.logloom.runnables.kerberos.KerberosAdvice;
import io.logloom.time.BackgroundCall;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Runs the doctor's checks, each with a time limit, and keeps their findings in order. */
final class CheckRunner {
  /** HDFS's client would go on trying for minutes. */
  static final Duration TIMEOUT = Duration.ofSeconds(20);

  /** What a check has found, with advice where something could be better. */
  record CheckResult(boolean ok, String detail, @Nullable String advice) {
    CheckResult(String detail, @Nullable String advice) {
      this(true, detail, advice);
    }

    CheckResult(String detail) {
      this(detail, null);
    }
  }

  private final List<Finding> findings = new ArrayList<>();

  List<Finding> findings() {
    return findings;
  }

  /** Returns whether the check passed. A check fails by throwing. */
  boolean check(String name, Callable<String> check, String remedy) throws InterruptedException {
    return check(name, TIMEOUT, check, remedy);
  }

  boolean check(String name, Duration timeout, Callable<String> check, String remedy)
      throws InterruptedException {
    Finding finding = run(name, timeout, () -> new CheckResult(check.call()), remedy);
    findings.add(finding);
    return finding.ok();
  }

  /** For a check that gives its own advice. */
  void assess(String name, Callable<CheckResult> check, String remedy) throws InterruptedException {
    findings.add(run(name, TIMEOUT, check, remedy));
  }

  /** A check that is interrupted may say how far it got. */
  private static Finding run(
      String name, Duration timeout, Callable<CheckResult> check, String remedy)
      throws InterruptedException {
    BackgroundCall<CheckResult> call = BackgroundCall.start("doctor", check);
    String late = call.endsWithin(timeout) ? "" : "after " + timeout.toSeconds() + " s, ";
    call.interrupt();
    try {
      CheckResult result = call.get(Duration.ofSeconds(1));
      return new Finding(name, result.ok(), result.detail(), result.advice());
    } catch (ExecutionException e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      String detail = late + cause.lines().findFirst().orElse("");
      // A failure that was explained where it happened has the advice already.
      String advice = KerberosAdvice.on(e).orElse(remedy);
      return new Finding(name, false, detail.replace(". " + advice, ""), advice);
    } catch (TimeoutException e) {
      return new Finding(name, false, late + "there is no answer", remedy);
    }
  }
}
