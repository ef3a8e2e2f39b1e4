package io.logloom.fileinput.importing;

/** Limits Avro's allocations, which a damaged length could make huge. Set before Avro loads. */
final class AvroLimits {
  private AvroLimits() {}

  static void set() {
    System.setProperty("org.apache.avro.limits.string.maxLength", Integer.toString(16 << 20));
    System.setProperty("org.apache.avro.limits.bytes.maxLength", Integer.toString(16 << 20));
    System.setProperty("org.apache.avro.limits.collectionItems.maxLength", "100000");
  }
}
