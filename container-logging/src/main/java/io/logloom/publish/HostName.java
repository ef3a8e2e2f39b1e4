package io.logloom.publish;

import io.logloom.time.BackgroundCall;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/**
 * This machine's name in events. It is YARN's name for the node, even outside a container, so that
 * a node's jobs, daemons and files all have the same host.
 */
public final class HostName {
  /** Logging must not wait for a name server that is down. */
  private static final Duration LOOKUP_LIMIT = Duration.ofSeconds(1);

  /** Lookup results that mean that the machine has no real name. */
  private static final Pattern NO_NAME = Pattern.compile("localhost.*|[\\d.]*|.*:.*");

  private HostName() {}

  /** Maps this machine's own host name to its name in events. Other names stay. */
  public static String inEvents(String host) {
    return host.equals(ThisProcess.KERNEL) ? ThisProcess.NAME : host;
  }

  static String of(Map<String, String> environment) {
    // The same lookup as a NodeManager's.
    return of(environment, () -> InetAddress.getLocalHost().getCanonicalHostName());
  }

  static String of(Map<String, String> environment, Callable<String> lookup) {
    String name = environment.containsKey("NM_HOST") ? environment.get("NM_HOST") : await(lookup);
    return NO_NAME.matcher(name).matches() ? SourceDetector.localHost() : name;
  }

  private static String await(Callable<String> lookup) {
    try {
      return BackgroundCall.start("logloom-host-name", lookup).get(LOOKUP_LIMIT);
    } catch (ExecutionException | TimeoutException e) {
      return "";
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return "";
    }
  }

  /** Looked up once, when it is first needed. */
  private static final class ThisProcess {
    static final String KERNEL = SourceDetector.localHost();
    static final String NAME = of(System.getenv());
  }
}
