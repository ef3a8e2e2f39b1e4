package io.logloom.it.jobs;

import static io.logloom.it.harness.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.logloom.it.harness.Outcome;
import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** Programs in the sandbox without YARN. */
@Tag("slow")
final class LocalRunIT extends RunContract {
  @Override
  RunningSandbox startSandbox() {
    return RunningSandbox.start(Product.newDirectory("local sandbox "));
  }

  @Override
  void awaitNothingLeftOf(Outcome run) {
    eventually().untilAsserted(() -> assertThat(sandbox.processes()).hasSize(1));
  }

  @Override
  Path logDirectory() {
    return sandbox.directory().resolve("runs");
  }
}
