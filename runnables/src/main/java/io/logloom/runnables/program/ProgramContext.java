package io.logloom.runnables.program;

import com.google.common.reflect.AbstractInvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import org.apache.twill.api.TwillContext;
import org.apache.twill.api.TwillRunnableSpecification;
import org.jspecify.annotations.Nullable;

/**
 * The context of a user's Twill runnable. It describes the program, where the container's own
 * context would describe the runnable that hosts it, and leaves the rest to that context.
 */
final class ProgramContext extends AbstractInvocationHandler {
  private final ProgramSpec spec;
  private final int instance;
  private final TwillRunnableSpecification runnable;
  private final @Nullable TwillContext container;

  ProgramContext(
      ProgramSpec spec,
      int instance,
      TwillRunnableSpecification runnable,
      @Nullable TwillContext container) {
    this.spec = spec;
    this.instance = instance;
    this.runnable = runnable;
    this.container = container;
  }

  @Override
  protected @Nullable Object handleInvocation(
      Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
    return switch (method.getName()) {
      case "getInstanceId" -> instance;
      case "getInstanceCount" -> spec.instances();
      case "getArguments", "getApplicationArguments" -> spec.arguments().toArray(String[]::new);
      case "getSpecification" -> runnable;
      case "getHost" -> container == null ? InetAddress.getLoopbackAddress() : container.getHost();
      default -> askContainer(method, arguments);
    };
  }

  private @Nullable Object askContainer(Method method, @Nullable Object[] arguments)
      throws Throwable {
    if (container == null) {
      throw new UnsupportedOperationException(
          "TwillContext." + method.getName() + " needs YARN; try 'logloom sandbox --yarn'");
    }
    try {
      return method.invoke(container, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
