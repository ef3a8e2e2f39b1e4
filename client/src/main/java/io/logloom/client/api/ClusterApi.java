package io.logloom.client.api;

import java.util.List;

/** The answers about the doctor's checks, the topic and Logloom's own services. */
public final class ClusterApi {
  private ClusterApi() {}

  /** The checks, in the order in which they ran. */
  public record DoctorReport(List<Finding> findings) {}

  /** {@code remedy} is null where nothing could be better. */
  public record Finding(String check, boolean ok, String detail, @Nullable String remedy) {}

  /** Whether the topic is this installation's, and how many records it holds. */
  public record TopicAdoption(String topic, boolean ours, long records) {}

  /** A service as CDAP lists it. {@code logs} says whether its logs can be read. */
  public record Service(
      String name,
      String description,
      Status.Health status,
      Status.Health logs,
      int min,
      int max,
      int requested,
      int provisioned) {}

  /** Asks for this many instances of a service. */
  public record Scale(long instances) {}

  /** CDAP's word for the health of a service, or for the state of a program. */
  public record StatusWord(String status) {}

  /** The running instances of a service. */
  public record LiveInfo(List<Container> containers) {}

  /** A running instance of a service. Outside YARN it has no container, memory or cores. */
  public record Container(
      String type,
      String name,
      int instance,
      @Nullable String container,
      String host,
      @Nullable Integer memory,
      @Nullable Integer virtualCores) {}
}
