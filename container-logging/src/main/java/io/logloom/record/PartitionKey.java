package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Which streams share a Kafka key, and so their sealed files, and where a source is sent. */
public enum PartitionKey {
  PROGRAM,
  APPLICATION;

  /** The stream's Kafka key. Each system service always has its own. */
  public String of(StreamId stream) {
    String application = stream.namespace() + ":" + stream.application();
    boolean shared = this == APPLICATION && !stream.namespace().equals("system");
    return shared ? application : application + ":" + stream.program();
  }

  /**
   * The partition of a source in a YARN container, or the stream's own if {@code container} is no
   * container's id. A job's containers count on from the stream's partition, so a small job touches
   * few partitions, each of which costs a sealed file, and a large job touches all.
   */
  public int partition(StreamId stream, String container, int partitions) {
    long distance = YarnId.parse(container).map(YarnId::containerNumber).orElse(1L) - 1;
    return (int) Math.floorMod(partition(stream, partitions) + distance, (long) partitions);
  }

  /** The partition that CDAP's appender would choose, so that both can share a topic. */
  public int partition(StreamId stream, int partitions) {
    try {
      byte[] digest = MessageDigest.getInstance("MD5").digest(of(stream).getBytes(UTF_16LE));
      return Math.abs(ByteBuffer.wrap(digest).order(ByteOrder.LITTLE_ENDIAN).getInt() % partitions);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has MD5", e);
    }
  }
}
