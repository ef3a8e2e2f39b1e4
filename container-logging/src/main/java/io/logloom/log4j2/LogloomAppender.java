package io.logloom.log4j2;

import io.logloom.input.Shipper;
import io.logloom.marker.Framework;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Core;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.config.plugins.Plugin;
import org.apache.logging.log4j.core.config.plugins.PluginAttribute;
import org.apache.logging.log4j.core.config.plugins.PluginConfiguration;
import org.apache.logging.log4j.core.config.plugins.PluginElement;
import org.apache.logging.log4j.core.config.plugins.PluginFactory;
import org.jspecify.annotations.Nullable;

/** Ships Log4j 2's events to Logloom. It does no IO on the logging thread. */
@Plugin(name = "Logloom", category = Core.CATEGORY_NAME, elementType = Appender.ELEMENT_TYPE)
public final class LogloomAppender extends AbstractAppender {
  static final AtomicInteger RUNNING = new AtomicInteger();

  private final Shipper<LogEvent> shipper =
      new Shipper<>(Framework.LOG4J_2, Log4j2Adapter::convert, RUNNING, this::error);
  private final Configuration configuration;

  private LogloomAppender(String name, @Nullable Filter filter, Configuration configuration) {
    super(name, filter, null, true, new Property[0]);
    this.configuration = configuration;
  }

  /** The properties are the {@link Shipper#OPTIONS}. */
  @PluginFactory
  public static LogloomAppender create(
      @PluginAttribute(value = "name", defaultString = "Logloom") String name,
      @PluginElement("Filter") @Nullable Filter filter,
      @PluginElement("Properties") Property[] options,
      @PluginConfiguration Configuration configuration) {
    LogloomAppender appender = new LogloomAppender(name, filter, configuration);
    for (Property option : options) {
      String value = configuration.getStrSubstitutor().replace(option.getValue());
      appender.shipper.set(option.getName(), value);
    }
    return appender;
  }

  @Override
  public void start() {
    shipper.start(
        new Log4j2Adapter(configuration.getRootLogger()),
        () ->
            seesAll()
                ? new Log4j2Appenders(configuration).outputs(false)
                : Collections.emptyList());
    new Log4j2Appenders(configuration).tapConsoles();
    super.start();
  }

  @Override
  public void append(LogEvent event) {
    shipper.ship(event);
  }

  @Override
  public boolean stop(long timeout, TimeUnit unit) {
    boolean stopped = super.stop(timeout, unit);
    shipper.stop();
    return stopped;
  }

  private boolean seesAll() {
    return !hasFilter()
        && configuration.getRootLogger().getAppenderRefs().stream()
            .filter(reference -> reference.getRef().equals(getName()))
            .anyMatch(reference -> reference.getLevel() == null && reference.getFilter() == null);
  }
}
