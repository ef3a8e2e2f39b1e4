package org.apache.twill.internal.yarn;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;

/**
 * An application master's client for the ResourceManager. Twill's class of this name always reports
 * success and no progress, and does not pass containers' exit statuses to event handlers.
 */
public final class Hadoop26YarnAMClient extends Hadoop22YarnAMClient {
  /** The application's progress while the scheduler has requests that it has not granted. */
  public static final float WAITING = 0.5f;

  private static final Map<String, String> JUST_ENDED = new ConcurrentHashMap<>();
  private int openRequests;

  public Hadoop26YarnAMClient(Configuration configuration) {
    super(configuration);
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
  protected void addContainerRequest(ContainerRequest request) {
    openRequests++;
    super.addContainerRequest(request);
  }

  @Override
  protected void removeContainerRequest(ContainerRequest request) {
    openRequests--;
    super.removeContainerRequest(request);
  }

  @Override
  protected AllocateResult doAllocate(float ignored) throws Exception {
    AllocateResult result = super.doAllocate(openRequests > 0 ? WAITING : 1);
    JUST_ENDED.clear();
    for (YarnContainerStatus container : result.getCompletedStatus()) {
      JUST_ENDED.put(container.getContainerId(), String.valueOf(container.getDiagnostics()));
    }
    return result;
  }

  @Override
  protected void shutDown() throws Exception {
    nmClient.stopAndWait();
    FinalStatus last = FinalStatus.get();
    amrmClient.unregisterApplicationMaster(
        last.status(), last.diagnostics(), trackerUrl.toString());
    amrmClient.stop();
  }
}
