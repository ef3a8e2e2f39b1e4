package io.logloom.runnables.collector.http;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class RequestMemoryTest {
  @Test
  void aRequestThatIsRefusedMakesRoomAtOnceAndOnlyOnce() {
    RequestMemory admission = new RequestMemory(100);
    RequestMemory.Reservation first = admission.enter();
    RequestMemory.Reservation second = admission.enter();
    first.growTo(50);
    second.growTo(50);

    assertThatThrownBy(() -> first.growTo(60)).hasMessageContaining("full");
    assertThatCode(() -> second.growTo(100)).doesNotThrowAnyException();
    first.close();
    assertThatThrownBy(() -> admission.enter().growTo(1)).hasMessageContaining("full");
  }
}
