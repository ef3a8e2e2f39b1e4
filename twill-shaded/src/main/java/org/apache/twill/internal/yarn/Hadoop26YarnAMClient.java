package org.apache.twill.internal.yarn;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/**
 * An application master's line to the ResourceManager. Twill's class of this name always reports
 * success, and keeps from event handlers what YARN says of a container that has ended.
 */
public final class Hadoop26YarnAMClient extends Hadoop22YarnAMClient {
  private static final Map<String, String> JUST_ENDED = new ConcurrentHashMap<>();
  private static volatile Ending ending = new Ending(FinalApplicationStatus.SUCCEEDED, "");

  private record Ending(FinalApplicationStatus status, String diagnostics) {}

  public Hadoop26YarnAMClient(Configuration configuration) {
    super(configuration);
  }

  /** What YARN will be told when this application master ends. The last call counts. */
  public static void finishAs(FinalApplicationStatus status, String diagnostics) {
    ending = new Ending(status, diagnostics);
  }

  /** YARN's words on a container, while an event handler is being told of its end. */
  public static String diagnosticsOf(String container) {
    return JUST_ENDED.getOrDefault(container, "");
  }

  @Override
  protected ContainerId containerIdLookup(String id) {
    return ContainerId.fromString(id);
  }

  @Override
  protected AllocateResult doAllocate(float progress) throws Exception {
    AllocateResult result = super.doAllocate(progress);
    JUST_ENDED.clear();
    for (YarnContainerStatus container : result.getCompletedStatus()) {
      JUST_ENDED.put(container.getContainerId(), String.valueOf(container.getDiagnostics()));
    }
    return result;
  }

  @Override
  protected void shutDown() throws Exception {
    nmClient.stopAndWait();
    Ending last = ending;
    amrmClient.unregisterApplicationMaster(
        last.status(), last.diagnostics(), trackerUrl.toString());
    amrmClient.stop();
  }
}
