package io.logloom.master;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.logloom.http.ApiException;
import io.logloom.http.LocalClient;
import io.logloom.http.Response;
import io.logloom.http.Router;
import io.logloom.master.api.Rights;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final List<String> ROUTES =
      List.of("", "/count", "/histogram", "/top", "/patterns");

  private final List<String> asked = new CopyOnWriteArrayList<>();

  @Test
  void triesEveryKindOfSearchWithATimeLimitAlthoughEachFails() throws InterruptedException {
    WarmUp warmUp =
        start(
            out -> {
              throw new IOException("HDFS is down");
            });

    assertThat(warmUp.await(PATIENCE)).isTrue();
    assertThat(asked).hasSameElementsAs(Lists.transform(ROUTES, route -> route + " in 1 s"));
  }

  @Test
  void searchesThatHangHoldUpNeitherTheStartNorTheEnd() throws InterruptedException {
    CountDownLatch answering = new CountDownLatch(1);
    WarmUp warmUp =
        start(
            out -> {
              answering.countDown();
              new CountDownLatch(1).await();
            });
    answering.await();
    assertThat(warmUp.await(Duration.ofMillis(1))).isFalse();

    warmUp.close();
    assertThat(warmUp.await(PATIENCE)).isTrue();
  }

  /** On a master that lets nobody in. */
  private WarmUp start(Response.Body answer) {
    Router router =
        new Router(
            (route, request) -> {
              throw ApiException.forbidden("Nobody may");
            });
    for (String route : ROUTES) {
      router.get(
          "/v3/search" + route,
          Rights.READER,
          request -> {
            asked.add(route + " in " + request.required("timeout") + " s");
            return Response.stream(Response.TEXT, answer).withHeader("Logloom-Hint", "A hint");
          });
    }
    return new WarmUp(new LocalClient(router));
  }
}
