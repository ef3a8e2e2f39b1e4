package io.logloom.client;

import static io.logloom.client.LogloomException.BAD_INPUT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.logloom.client.api.ReadParameter;
import io.logloom.client.api.SearchApi.Position;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A follower's JSON lines, which go on through a restart of the master. It passes on whole lines
 * only, and asks again with the last position and the last event that it has passed on.
 */
final class ResumingAnswer extends InputStream {
  private static final Duration PAUSE = Duration.ofSeconds(1);
  private static final long MAX_FAILURES = Duration.ofMinutes(15).dividedBy(PAUSE);

  /** A master sends a line every second, so after this long its host is taken to be gone. */
  private static final Duration SILENCE = Duration.ofMinutes(1);

  private static final int BUFFER_CHARS = 64 << 10;
  private static final String EVENT = "{\"id\":\"";
  private static final String POSITION = "{\"position\":";

  private final MasterClient master;
  private final ReadRequest request;
  private final Consumer<String> outages;
  private final Set<String> remarks = new HashSet<>();
  private BufferedReader answer;
  private byte[] line = new byte[0];
  private int passed;
  private @Nullable Position position;
  private @Nullable String lastEvent;
  private long events;
  private volatile boolean isClosed;

  /** Since the last event or position. */
  private int failures;

  /** The first request is not repeated, so that a wrong address is reported at once. */
  ResumingAnswer(MasterClient master, ReadRequest request, Consumer<String> outages) {
    this.master = master;
    this.request = request.follow(true).with(ReadParameter.TO_END, true);
    this.outages = outages;
    this.answer = ask();
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? line[passed++] & 0xff : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, line.length - passed);
    System.arraycopy(line, passed, buffer, offset, count);
    passed += count;
    return count;
  }

  @Override
  public int available() throws IOException {
    return passed < line.length ? line.length - passed : answer.ready() ? 1 : 0;
  }

  @Override
  public void close() throws IOException {
    isClosed = true;
    answer.close();
  }

  private boolean hasMore() throws IOException {
    if (passed == line.length) {
      String next = nextLine();
      if (next == null) {
        return false;
      }
      // An empty line in place of its own, so that its reader gets to flush.
      line = ((isForReader(next) ? next : "") + "\n").getBytes(UTF_8);
      passed = 0;
    }
    return true;
  }

  private boolean isForReader(String next) throws IOException {
    if (next.startsWith(EVENT)) {
      lastEvent = next.substring(EVENT.length(), next.indexOf('"', EVENT.length()));
      events++;
      failures = 0;
      return true;
    } else if (next.startsWith(POSITION)) {
      position = JsonObject.parse(next).as(Position.class);
      lastEvent = null;
      failures = 0;
      return false;
    }
    return remarks.add(next);
  }

  private @Nullable String nextLine() throws IOException {
    for (boolean isBroken = false; ; isBroken = true) {
      try {
        if (isBroken) {
          Thread.sleep(PAUSE.toMillis());
          answer = ask();
        }
        return request.isFullAt(events) ? null : answer.readLine();
      } catch (LogloomException e) {
        waitOrThrow(e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Following was interrupted");
      }
    }
  }

  private void waitOrThrow(LogloomException failure) throws IOException {
    answer.close();
    // Version 0.1.0 sends no positions.
    if (isClosed || failure.exitStatus() == BAD_INPUT || (position == null && events > 0)) {
      throw failure;
    } else if (++failures == 1) {
      outages.accept("the master has stopped answering; following goes on when it is back");
    } else if (failures > MAX_FAILURES) {
      throw failure;
    }
  }

  private BufferedReader ask() {
    ReadRequest rest =
        position == null
            ? request.with(ReadParameter.POSITION, "start")
            : request
                .with(ReadParameter.POSITION, position.position())
                .in(position.target())
                .after(lastEvent);
    InputStream lines = master.stream("/v3/logs", rest.toQuery(), SILENCE);
    return new BufferedReader(new InputStreamReader(lines, UTF_8), BUFFER_CHARS);
  }
}
