package io.logloom.it.collector;

import io.logloom.it.harness.Product;
import io.logloom.it.harness.RunningSandbox;
import io.logloom.it.harness.Tls;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One sandbox, with syslog over TLS, for all the test classes that ask for it. */
record SharedSandbox(RunningSandbox sandbox, Tls tls, int syslogPort) implements AutoCloseable {
  private static SharedSandbox start() {
    try {
      Tls tls = Tls.create();
      RunningSandbox sandbox =
          RunningSandbox.start(Product.newDirectory("collector-"), tls.sandboxOptions());
      String port =
          sandbox.command().outSoFar().replaceFirst("(?s).*Syslog +127.0.0.1:(\\d+).*", "$1");
      return new SharedSandbox(sandbox, tls, Integer.parseInt(port));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    sandbox.close();
  }

  /** Gives it to a test's constructor. JUnit closes it after the last test. */
  static final class Resolver implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == SharedSandbox.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .computeIfAbsent(SharedSandbox.class, type -> start());
    }
  }
}
