package io.logloom.master.cluster;

import io.logloom.coordination.Member;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A role's members on one platform, each known by its {@link Member#place}. Only the leading master
 * changes them, on one thread. A failure's message is fit for status to show.
 */
public interface ServiceDeployment {
  /**
   * Takes one step toward this many members, with the present jars and settings. It is called again
   * and again, and must be safe to repeat after a failure at any point.
   *
   * @param members all that have announced themselves
   * @return what an admin should know
   */
  List<String> reconcile(int requested, List<Member> members)
      throws IOException, InterruptedException;

  /** The places that have been started and have not ended, whether or not their members work. */
  Set<String> running() throws IOException;

  /** Asks a member to end. Another will take its place. */
  void restart(String place) throws IOException;

  /** Ends a member that does not respond. Another will take its place. */
  void kill(String place) throws IOException, InterruptedException;

  /** The YARN application that the members run in, if they have one. For any master and thread. */
  Optional<String> applicationId() throws IOException;
}
