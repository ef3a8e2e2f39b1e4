package io.logloom.it.programs;

import java.util.List;
import java.util.Map;
import org.apache.twill.api.AbstractTwillRunnable;
import org.apache.twill.api.TwillContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Twill runnable that logs what its context tells it. */
public final class Worker extends AbstractTwillRunnable {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

  public Worker() {
    super(Map.of("colour", "green"));
  }

  @Override
  public void run() {
    TwillContext context = getContext();
    LOG.info(
        "{} of {} with {} in {}",
        context.getInstanceId(),
        context.getInstanceCount(),
        List.of(context.getArguments()),
        getArgument("colour"));
  }

  @Override
  public void destroy() {
    LOG.info("{} destroyed", getContext().getInstanceId());
  }
}
