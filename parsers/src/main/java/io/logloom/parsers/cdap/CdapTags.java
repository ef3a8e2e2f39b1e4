package io.logloom.parsers.cdap;

import java.util.List;

/** The MDC entries by which CDAP says where an event comes from. */
public final class CdapTags {
  // These have columns of their own.
  public static final String NAMESPACE = ".namespaceId";
  public static final String APPLICATION = ".applicationId";
  public static final String COMPONENT = ".componentId";
  public static final String SYSTEM_SERVICE = ".serviceId";
  public static final String RUN = ".runId";
  public static final String INSTANCE = ".instanceId";
  public static final String YARN_APPLICATION = ".yarnAppId";
  public static final String CONTAINER = ".yarnContainerId";

  /**
   * The tags that name a program, one for each type. An event's first one counts. They also remain
   * fields, because no column holds the type.
   */
  public static final List<String> PROGRAMS =
      List.of(".workflowId", ".mapReduceId", ".sparkId", ".userserviceid", ".workerid");

  private CdapTags() {}
}
