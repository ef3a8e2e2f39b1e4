package io.logloom.record;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Which streams share a Kafka key, and so a partition and their sealed files. */
public enum PartitionKey {
  PROGRAM,
  APPLICATION;

  /** The stream's Kafka key. Each system service always has its own. */
  public String of(StreamId stream) {
    String application = stream.namespace() + ":" + stream.application();
    boolean shared = this == APPLICATION && !stream.namespace().equals("system");
    return shared ? application : application + ":" + stream.program();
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
