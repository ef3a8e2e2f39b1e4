package io.logloom.publish;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class HostNameTest {
  private static final Map<String, String> OUTSIDE = Collections.emptyMap();

  @Test
  void aDaemonHasTheNameThatYarnGivesItsNode() {
    assertThat(HostName.of(OUTSIDE, () -> "node7.example.com")).isEqualTo("node7.example.com");
    assertThat(HostName.of(in("node7.example.com"), () -> "docker")).isEqualTo("node7.example.com");
  }

  @ParameterizedTest
  @ValueSource(strings = {"localhost", "localhost.localdomain", "127.0.0.1", "fd00::7", ""})
  void whatNamesNoMachineGivesWayToTheKernelsName(String name) {
    assertThat(HostName.of(OUTSIDE, () -> name)).isEqualTo(SourceDetector.localHost());
    assertThat(HostName.of(in(name), () -> name)).isEqualTo(SourceDetector.localHost());
  }

  @Test
  void aNameServerThatFailsOrIsSilentStopsNothing() {
    CountDownLatch answer = new CountDownLatch(1);
    assertThat(
            HostName.of(
                OUTSIDE,
                () -> {
                  throw new UnknownHostException();
                }))
        .isEqualTo(SourceDetector.localHost());
    assertThat(
            HostName.of(
                OUTSIDE,
                () -> {
                  answer.await();
                  return "late.example.com";
                }))
        .isEqualTo(SourceDetector.localHost());
    answer.countDown();
  }

  private static Map<String, String> in(String node) {
    return Collections.singletonMap("NM_HOST", node);
  }
}
