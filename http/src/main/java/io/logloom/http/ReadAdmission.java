package io.logloom.http;

import com.google.common.base.Ascii;
import com.google.common.base.Ticker;
import java.time.Duration;
import java.util.Optional;

/**
 * Decides when a request that reads logs may run. Followers and other reads have separate slots,
 * each shared fairly among users, and neither takes the threads that answer all other routes.
 */
public final class ReadAdmission {
  private static final FairShare.Limits NO_SLOTS =
      new FairShare.Limits("reads", 0, 0, Duration.ZERO, Duration.ZERO);

  /** For a server that reads no logs. */
  public static final ReadAdmission NONE =
      new ReadAdmission(NO_SLOTS, NO_SLOTS, Ticker.systemTicker());

  /** Where nobody signs in, a client may say whose it is. That gives it no rights. */
  private static final String USER_HEADER = "Logloom-User";

  private static final int MAX_USER_LENGTH = 64;
  private static final long HEAP_FOR_A_READ = 16 << 20;
  private static final long HEAP_FOR_A_FOLLOWER = 8 << 20;
  private static final Duration READ_PATIENCE = Duration.ofSeconds(30);

  /** Long enough to notice that a follower's client has gone, as when a page is loaded again. */
  private static final Duration FOLLOWER_PATIENCE = Duration.ofSeconds(3);

  private static final Duration STALL = Duration.ofSeconds(10);

  private final FairShare reads;
  private final FairShare followers;

  public ReadAdmission(long heapBytes) {
    this(
        new FairShare.Limits(
            "reads", slots(heapBytes / HEAP_FOR_A_READ, 256), 256, READ_PATIENCE, STALL),
        new FairShare.Limits(
            "followers",
            slots(heapBytes / HEAP_FOR_A_FOLLOWER, 1_024),
            32,
            FOLLOWER_PATIENCE,
            STALL),
        Ticker.systemTicker());
  }

  ReadAdmission(FairShare.Limits reads, FairShare.Limits followers, Ticker ticker) {
    this.reads = new FairShare(reads, ticker);
    this.followers = new FairShare(followers, ticker);
  }

  private static int slots(long fitting, int most) {
    return (int) Math.max(8, Math.min(most, fitting));
  }

  /** The most threads that reads can take, running or waiting. */
  int threads() {
    return reads.threads() + followers.threads();
  }

  /** Waits for a slot, if the route needs one. */
  Optional<FairShare.Slot> admit(Route route, Request request, Endpoint endpoint)
      throws InterruptedException {
    return route.takesSlot
        ? Optional.of(
            (request.flag("follow") ? followers : reads).acquire(userOf(request, endpoint)))
        : Optional.empty();
  }

  /** A person's sessions and tokens are one user. */
  private static String userOf(Request request, Endpoint endpoint) {
    Caller caller = request.caller();
    if (!caller.equals(Caller.UNCHECKED)) {
      return (caller.kind() == Caller.Kind.SERVICE ? "The service " : "The user ") + caller.name();
    }
    String address = request.clientAddress(endpoint);
    return request
        .header(USER_HEADER)
        .map(name -> "The user " + Ascii.truncate(name, MAX_USER_LENGTH, "") + " at " + address)
        .orElse("The address " + address);
  }
}
