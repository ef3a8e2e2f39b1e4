package io.logloom.core.settings;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;

/** The addresses that may use a listener. Without any range, all may. */
public record AddressRanges(List<Range> ranges) {
  static final SettingType<AddressRanges> TYPE =
      new SettingType<>(
          "addresses or ranges such as 10.1.0.0/16, with commas between", AddressRanges::parse);

  /** The addresses of {@code width} bits whose first {@code bits} are those of {@code network}. */
  public record Range(BigInteger network, int width, int bits) {
    boolean contains(InetAddress address) {
      return address.getAddress().length * Byte.SIZE == width
          && InetAddresses.toBigInteger(address).xor(network).bitLength() <= width - bits;
    }
  }

  public boolean allow(InetAddress address) {
    return ranges.isEmpty() || ranges.stream().anyMatch(range -> range.contains(address));
  }

  static AddressRanges parse(String text) {
    return new AddressRanges(
        text.isBlank()
            ? List.of()
            : Splitter.on(',')
                .trimResults()
                .splitToStream(text)
                .map(AddressRanges::range)
                .toList());
  }

  private static Range range(String text) {
    String[] parts = text.split("/", 2);
    InetAddress network = InetAddresses.forString(parts[0]);
    int width = network.getAddress().length * Byte.SIZE;
    int bits = parts.length == 1 ? width : Integer.parseInt(parts[1]);
    if (bits < 0 || bits > width) {
      throw new IllegalArgumentException("A prefix has from 0 to " + width + " bits");
    }
    return new Range(InetAddresses.toBigInteger(network), width, bits);
  }
}
