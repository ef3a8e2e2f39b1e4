package io.logloom.coordination;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The savers that are alive, as far as ZooKeeper knows. */
public final class Members {
  static final String PATH = "/savers";

  private final Coordination coordination;

  public Members(Coordination coordination) {
    this.coordination = coordination;
  }

  /** Announces a saver, again after each lost session, until the result is closed. */
  public Closeable join(Member member) throws IOException {
    return coordination.keep(PATH + "/" + member.id(), member);
  }

  /**
   * The latest life of each instance, in the order of instances. A killed saver stays announced
   * until its session ends; its successor does not have to wait for that.
   */
  public List<Member> current() throws IOException {
    SortedMap<Integer, Member> latest = new TreeMap<>();
    for (Member member : coordination.readChildren(PATH, Member.class).values()) {
      latest.merge(member.instance(), member, (a, b) -> a.startedAt() > b.startedAt() ? a : b);
    }
    return List.copyOf(latest.values());
  }
}
