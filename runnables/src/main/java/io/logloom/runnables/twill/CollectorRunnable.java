package io.logloom.runnables.twill;

import io.logloom.coordination.Member;
import io.logloom.coordination.Role;
import io.logloom.core.settings.Settings;
import io.logloom.runnables.collector.SharingCollector;
import io.logloom.runnables.service.Service;

/** A collector in a container. */
public final class CollectorRunnable extends ServiceRunnable {
  public CollectorRunnable() {
    super(Role.COLLECTOR);
  }

  @Override
  Service create(Settings settings, Member member) {
    return new SharingCollector(settings, member);
  }
}
