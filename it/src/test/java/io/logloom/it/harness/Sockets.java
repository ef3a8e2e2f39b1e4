package io.logloom.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;

/** What processes listen on, according to {@code ss}. */
public final class Sockets {
  private Sockets() {}

  public static void assertOnlyOnLoopback(List<ProcessHandle> processes) {
    try (Command ss = Product.packaged().startThrough(Path.of("ss"), "-Hltunp")) {
      List<String> addresses =
          ss.await()
              .succeeded()
              .out()
              .lines()
              .filter(
                  line ->
                      processes.stream().anyMatch(each -> line.contains("pid=" + each.pid() + ",")))
              .map(line -> line.split("\\s+", -1)[4])
              .toList();
      assertThat(addresses).isNotEmpty().allMatch(address -> address.contains("127.0.0.1"));
    }
  }
}
