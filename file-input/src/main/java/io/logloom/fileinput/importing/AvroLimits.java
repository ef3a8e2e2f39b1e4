package io.logloom.fileinput.importing;

/** Avro allocates whatever a damaged length asks for, unless it is given limits before it loads. */
final class AvroLimits {
  private AvroLimits() {}

  static void set() {
    System.setProperty("org.apache.avro.limits.string.maxLength", Integer.toString(16 << 20));
    System.setProperty("org.apache.avro.limits.bytes.maxLength", Integer.toString(16 << 20));
    System.setProperty("org.apache.avro.limits.collectionItems.maxLength", "100000");
  }
}
