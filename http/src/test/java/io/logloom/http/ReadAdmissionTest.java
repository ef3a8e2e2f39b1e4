package io.logloom.http;

import static io.logloom.http.AccessRule.PUBLIC;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Ticker;
import com.google.common.io.Closer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Clients that hold their connections, against a real server. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class ReadAdmissionTest {
  private static final Duration LONG = Duration.ofMinutes(10);
  private static final String OK = "HTTP/1.1 200";

  private final Closer open = Closer.create();
  private final List<String> begun = new CopyOnWriteArrayList<>();
  private final Semaphore ends = new Semaphore(0);
  private int port;

  @AfterEach
  void stop() throws IOException {
    open.close();
  }

  @Test
  void oneUsersFollowersLeaveRoomForTheirSearchesAndForOthersFollowers() throws IOException {
    start(new ReadAdmission(1L << 30));

    for (int i = 0; i < 96; i++) {
      send("/hold?follow=true", "Logloom-User: ada");
    }
    await().until(() -> begun.size() >= 26);

    assertThat(answer("/search", "Logloom-User: ada")).startsWith(OK);
    assertThat(status(send("/hold?follow=true", "Logloom-User: bob"))).isEqualTo(OK);
    assertThat(status(send("/hold?follow=true", "Accept: */*"))).isEqualTo(OK);
    assertThat(answer("/hold?follow=true", "Logloom-User: ada"))
        .contains(
            " 429",
            "Retry-After",
            "The user ada at 127.0.0.1 has 26 of the master's 128 followers",
            "End one");
  }

  @Test
  void thirtyUsersSearchAtOnceAndStatusIsAnsweredWhileTheyWait() throws IOException {
    start(new ReadAdmission(1L << 30));
    List<Socket> searches = new ArrayList<>();
    for (int i = 0; i < 30 * 6; i++) {
      searches.add(send("/hold", "Logloom-User: user" + i % 30));
    }
    await().until(() -> Set.copyOf(begun).size() == 30);

    assertThat(answer("/status", "Logloom-User: user0")).startsWith(OK);
    assertThat(begun).hasSizeLessThanOrEqualTo(64);
    ends.release(searches.size());
    for (Socket search : searches) {
      assertThat(status(search)).isEqualTo(OK);
    }
  }

  @Test
  void aSignedInUserCannotPassForAnother() throws IOException {
    start(limited(Duration.ZERO, LONG));
    assertThat(status(send("/hold", "Authorization: Bearer ada"))).isEqualTo(OK);

    assertThat(answer("/search", "Authorization: Bearer ada\r\nLogloom-User: bob"))
        .contains(" 429", "The user ada has 1 of the master's 2 reads");
    assertThat(status(send("/hold", "Authorization: Bearer bob"))).isEqualTo(OK);
    assertThat(answer("/search", "Authorization: Bearer eve"))
        .contains(" 429", "2 reads of 2 other users", "more heap");
    assertThat(answer("/status", "Authorization: Bearer eve")).startsWith(OK);
  }

  @Test
  void aStalledExportGivesWayToAUserWhoHasNothing() throws IOException {
    start(limited(LONG, Duration.ZERO));
    Socket export = send("/export", "Logloom-User: ada");
    assertThat(status(export)).isEqualTo(OK);
    assertThat(status(send("/hold", "Logloom-User: bob"))).isEqualTo(OK);

    assertThat(answer("/search", "Logloom-User: eve")).startsWith(OK);
    assertThat(rest(export)).doesNotEndWith("\r\n0\r\n\r\n");
  }

  private static ReadAdmission limited(Duration patience, Duration stall) {
    FairShare.Limits limits = new FairShare.Limits("reads", 2, 2, patience, stall);
    return new ReadAdmission(limits, limits, Ticker.systemTicker());
  }

  private void start(ReadAdmission admission) throws IOException {
    Router router =
        new Router(
            (route, request) ->
                request
                    .credential("Bearer")
                    .map(name -> new Caller(name, Caller.Kind.PERSON, List.of()))
                    .orElse(Caller.UNCHECKED));
    router.get("/status", PUBLIC, request -> Response.text("fine"));
    router
        .get("/search", PUBLIC, request -> Response.stream(Response.TEXT, out -> out.write('x')))
        .takesSlot();
    router
        .get(
            "/hold",
            PUBLIC,
            request ->
                Response.stream(
                    Response.TEXT,
                    out -> {
                      out.flush();
                      begun.add(request.header("Logloom-User").orElse(""));
                      ends.acquire();
                    }))
        .takesSlot();
    router
        .get(
            "/export",
            PUBLIC,
            request ->
                Response.stream(
                    Response.TEXT,
                    out -> {
                      while (true) {
                        out.write(new byte[1 << 16]);
                      }
                    }))
        .takesSlot();
    InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    port =
        open.register(ApiServer.start(Endpoint.plain(address), router, admission)).url().getPort();
  }

  private Socket send(String path, String header) throws IOException {
    Socket socket = open.register(new Socket(InetAddress.getLoopbackAddress(), port));
    String request = "GET %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n%s\r\n\r\n";
    socket.getOutputStream().write(request.formatted(path, header).getBytes(UTF_8));
    return socket;
  }

  private String answer(String path, String header) throws IOException {
    return rest(send(path, header));
  }

  private static String status(Socket socket) throws IOException {
    return new String(socket.getInputStream().readNBytes(OK.length()), UTF_8);
  }

  private static String rest(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), UTF_8);
  }
}
