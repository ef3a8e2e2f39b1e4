package io.logloom.log4j1;

import io.logloom.input.AppenderOptions;
import java.beans.BeanInfo;
import java.beans.IntrospectionException;
import java.beans.Introspector;
import java.beans.SimpleBeanInfo;

/** Shows Log4j the appender's options: before Java 21, bean properties omit default methods. */
public final class LogloomAppenderBeanInfo extends SimpleBeanInfo {
  @Override
  public BeanInfo[] getAdditionalBeanInfo() {
    try {
      return new BeanInfo[] {Introspector.getBeanInfo(AppenderOptions.class)};
    } catch (IntrospectionException e) {
      throw new IllegalStateException("The options are plain setters", e);
    }
  }
}
