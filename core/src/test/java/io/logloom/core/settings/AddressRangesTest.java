package io.logloom.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class AddressRangesTest {
  @ParameterizedTest
  @CsvSource({
    "10.1.255.255, true",
    "10.2.0.0, false",
    "192.0.2.7, true",
    "192.0.2.6, false",
    "fdff::1, true",
    "fe00::1, false",
    "::a01:1, false"
  })
  void anAddressIsAllowedIfARangeOfItsFamilyHasIt(String address, boolean allowed) {
    AddressRanges ranges = AddressRanges.parse("10.1.2.3/16, 192.0.2.7,fd00::/8");
    assertThat(ranges.allow(InetAddresses.forString(address))).isEqualTo(allowed);
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "host", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/"})
  void aMistakeIsRefusedRatherThanTakenForAll(String text) {
    assertThatThrownBy(() -> AddressRanges.parse(text))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
