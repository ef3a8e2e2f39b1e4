package io.logloom.alerts;

import io.logloom.alerts.notify.Notification;
import io.logloom.alerts.rules.RuleFile;
import io.logloom.coordination.Coordination;
import io.logloom.core.FormatVersion;
import io.logloom.search.tail.EventFeed;
import io.logloom.store.storage.Documents;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Stores all state of the alerts in one znode, so that each commit is atomic. */
final class AlertStateStore {
  /** Below ZooKeeper's limit on a request. */
  static final int MAX_BYTES = 900_000;

  private static final String PATH = "/alerts/state";

  /**
   * The znode's content.
   *
   * @param position null while there are no rules
   * @param checkedAt every event that was received before this time has been counted
   * @param rules by rule id
   */
  @FormatVersion(2)
  record State(
      EventFeed.@Nullable Position position,
      @Nullable Long checkedAt,
      List<String> problems,
      Map<String, RuleEvaluator.Saved> rules,
      List<Notification> notifications) {
    static final State EMPTY = new State(null, null, List.of(), Map.of(), List.of());

    /** Whether another master has stored rules, and this master has no rule file for them. */
    boolean lacksRuleFile(RuleFile file) {
      return !file.wasFound() && !rules.isEmpty();
    }
  }

  private final Coordination coordination;
  private int version = -1;

  AlertStateStore(Coordination coordination) {
    this.coordination = coordination;
  }

  State read() throws IOException {
    return decode(bytes(new Stat()));
  }

  /** Reads the state and fences the previous owner, whose next commit will fail. */
  State claim() throws IOException {
    coordination.call(
        zk ->
            zk.checkExists().forPath(PATH) == null
                ? zk.create().creatingParentsIfNeeded().forPath(PATH)
                : PATH);
    Stat stat = new Stat();
    byte[] bytes = bytes(stat);
    State state = decode(bytes);
    version = stat.getVersion();
    commit(bytes);
    return state;
  }

  /** After a failure the write may or may not have happened, so the state must be claimed again. */
  void commit(byte[] encoded) throws IOException {
    if (encoded.length > MAX_BYTES) {
      throw new IOException(
          "The alerts' state is too large for ZooKeeper; use fewer grouped rules");
    }
    version =
        coordination
            .call(zk -> zk.setData().withVersion(version).forPath(PATH, encoded))
            .getVersion();
  }

  private byte[] bytes(Stat stat) throws IOException {
    return coordination
        .ifPresent(zk -> zk.getData().storingStatIn(stat).forPath(PATH))
        .orElse(new byte[0]);
  }

  private static State decode(byte[] bytes) throws IOException {
    return bytes.length == 0
        ? State.EMPTY
        : Documents.decode("The znode " + PATH, bytes, State.class);
  }
}
