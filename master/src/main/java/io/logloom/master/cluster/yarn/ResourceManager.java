package io.logloom.master.cluster.yarn;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import io.logloom.master.cluster.YarnApplications;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.GetApplicationsRequest;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationResourceUsageReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.ContainerState;
import org.apache.hadoop.yarn.api.records.NodeLabel;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.QueueStatistics;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.SignalContainerCommand;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.twill.internal.yarn.Hadoop26YarnAMClient;

/**
 * The questions that the master asks YARN. Its own methods are about its own user's applications.
 */
final class ResourceManager implements YarnApplications, Closeable {
  private static final EnumSet<YarnApplicationState> ENDED =
      EnumSet.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

  private final YarnClient client = YarnClient.createYarnClient();

  ResourceManager(YarnConfiguration configuration) {
    client.init(configuration);
    client.start();
  }

  static boolean hasEnded(ApplicationReport application) {
    return ENDED.contains(application.getYarnApplicationState());
  }

  /** YARN's explanation, on one line. */
  static String diagnostics(ApplicationReport application) {
    return application.getDiagnostics().strip().replaceAll("\\s+", " ");
  }

  @Override
  public Optional<ApplicationReport> find(String id) throws IOException {
    return call(
        () -> {
          try {
            return Optional.of(client.getApplicationReport(ApplicationId.fromString(id)));
          } catch (ApplicationNotFoundException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public List<ApplicationReport> notEnded() throws IOException {
    return call(() -> client.getApplications(EnumSet.complementOf(ENDED)));
  }

  @Override
  public List<ApplicationReport> endedSince(long time) throws IOException {
    GetApplicationsRequest request = GetApplicationsRequest.newInstance();
    request.setFinishRange(time, Long.MAX_VALUE);
    return call(() -> client.getApplications(request));
  }

  @Override
  public List<ApplicationAttemptReport> attempts(ApplicationReport application) throws IOException {
    return call(
        () -> {
          try {
            return client.getApplicationAttempts(application.getApplicationId());
          } catch (YarnException | RuntimeException e) {
            // The job is worth recording without them.
            return List.of();
          }
        });
  }

  /** Nothing for one that has ended. */
  Optional<ApplicationReport> findLive(String id) throws IOException {
    return find(id).filter(report -> !hasEnded(report));
  }

  List<ApplicationReport> live() throws IOException {
    return own(GetApplicationsRequest.newInstance(EnumSet.complementOf(ENDED)));
  }

  /** Those of this name, ended or not. */
  List<ApplicationReport> named(String name) throws IOException {
    GetApplicationsRequest request = GetApplicationsRequest.newInstance();
    request.setName(name);
    // A ResourceManager before Hadoop 3.3 ignores the name.
    return own(request).stream().filter(report -> report.getName().equals(name)).toList();
  }

  private List<ApplicationReport> own(GetApplicationsRequest request) throws IOException {
    request.setUsers(Set.of(UserGroupInformation.getCurrentUser().getShortUserName()));
    return call(() -> client.getApplications(request));
  }

  Resource largestContainer() throws IOException {
    return call(
        () ->
            client.createApplication().getNewApplicationResponse().getMaximumResourceCapability());
  }

  /** The containers that an application has now, without its application master's. */
  Set<String> workers(ApplicationReport application) throws IOException {
    if (application.getYarnApplicationState() != YarnApplicationState.RUNNING) {
      return Set.of();
    }
    var attempt = application.getCurrentApplicationAttemptId();
    ContainerId master = call(() -> client.getApplicationAttemptReport(attempt)).getAMContainerId();
    return call(() -> client.getContainers(attempt)).stream()
        .filter(container -> container.getContainerState() != ContainerState.COMPLETE)
        .map(ContainerReport::getContainerId)
        .filter(id -> !id.equals(master))
        .map(ContainerId::toString)
        .collect(Collectors.toSet());
  }

  /**
   * Whether the application waits for the scheduler. A queue's statistics cannot tell: they count
   * other applications too, and leave out labelled nodes.
   */
  static boolean isQueued(ApplicationReport application) {
    if (application.getYarnApplicationState() == YarnApplicationState.RUNNING) {
      return application.getProgress() == Hadoop26YarnAMClient.WAITING;
    }
    // Hadoop 3.1 tells no launch time.
    ApplicationResourceUsageReport usage = application.getApplicationResourceUsageReport();
    return application.getLaunchTime() == 0 && (usage == null || usage.getNumUsedContainers() <= 0);
  }

  /** What is left on the nodes that the application's queue uses. */
  QueueHeadroom room(ApplicationReport application) throws IOException {
    QueueInfo queue = call(() -> client.getQueueInfo(application.getQueue()));
    String label = labelOf(Strings.nullToEmpty(queue.getDefaultNodeLabelExpression()));
    List<Long> free =
        call(() -> client.getNodeReports(NodeState.RUNNING)).stream()
            .filter(node -> label.equals(Iterables.getFirst(node.getNodeLabels(), "")))
            .map(ResourceManager::freeMb)
            .toList();
    QueueStatistics use = queue.getQueueStatistics();
    // The FIFO scheduler has no limits and keeps no statistics.
    boolean known = use != null && label.isEmpty();
    return new QueueHeadroom(
        application.getQueue(),
        label,
        isQueued(application),
        known ? use.getAllocatedMemoryMB() : 0,
        known ? use.getAvailableMemoryMB() : Long.MAX_VALUE,
        free);
  }

  private static String labelOf(String expression) {
    return expression.equals(NodeLabel.DEFAULT_NODE_LABEL_PARTITION) ? "" : expression.strip();
  }

  private static long freeMb(NodeReport node) {
    Resource used = node.getUsed();
    return node.getCapability().getMemorySize() - (used == null ? 0 : used.getMemorySize());
  }

  void signal(String container, SignalContainerCommand signal) throws IOException {
    call(
        () -> {
          client.signalToContainer(ContainerId.fromString(container), signal);
          return container;
        });
  }

  void kill(ApplicationId id) throws IOException {
    call(
        () -> {
          client.killApplication(id);
          return id;
        });
  }

  private interface Question<T> {
    T ask() throws IOException, YarnException;
  }

  private <T> T call(Question<T> question) throws IOException {
    try {
      return question.ask();
    } catch (IOException | YarnException e) {
      throw new IOException(
          "YARN's ResourceManager at %s: %s"
              .formatted(address(), Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  /** With high availability each has an address under its id, and the plain setting goes unused. */
  private String address() {
    Configuration hadoop = client.getConfig();
    return HAUtil.isHAEnabled(hadoop)
        ? String.join(" or ", HAUtil.getRMHAIds(hadoop))
        : hadoop.get(YarnConfiguration.RM_ADDRESS);
  }

  @Override
  public void close() {
    client.stop();
  }
}
