package io.logloom.core.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class BytesTest {
  @Test
  void onlyTheBytesOfASliceCountWhereverItLies() {
    byte[] plain = new byte[20];
    Arrays.fill(plain, (byte) 'a');
    for (int odd = 0; odd < plain.length; odd++) {
      byte[] bytes = plain.clone();
      bytes[odd] = (byte) 0xE9;
      for (int from = 0; from <= bytes.length; from++) {
        for (int to = from; to <= bytes.length; to++) {
          boolean outside = odd < from || odd >= to;
          assertThat(Bytes.isAscii(bytes, from, to - from)).isEqualTo(outside);
          assertThat(Bytes.equal(bytes, from, plain, 0, to - from)).isEqualTo(outside);
        }
      }
    }
  }
}
