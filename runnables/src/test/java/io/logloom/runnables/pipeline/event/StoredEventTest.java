package io.logloom.runnables.pipeline.event;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import com.google.common.base.Throwables;
import io.logloom.record.Attributes;
import io.logloom.record.Source;
import io.logloom.record.StreamId;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredEventTest {
  private static final Source SOURCE =
      new Source(1, StreamId.parse("shop/Cart/Billing")).with(Attributes.RUN, "r1");

  @Test
  void layoutsFindEveryPart() {
    StoredEvent event =
        Events.of(
            SOURCE,
            1_500,
            encoder ->
                encoder
                    .message("größe {}")
                    .thread("main")
                    .field("user", "ann")
                    .field(".namespaceId", "forged")
                    .field("logback.birth", "1000")
                    .field(Attributes.CALLER_CLASS, "a.Caller")
                    .field(Attributes.CALLER_METHOD, "pay")
                    .field(Attributes.CALLER_LINE, "42")
                    .field("code.stacktrace", "java.base/a.Main.run(Main.java:7)"));

    assertThat(layOut("%d{ss.SSS,UTC} %r %p [%t] %c %C.%M:%L %m {%X}", event))
        .isEqualTo(
            "01.500 500 ERROR [main] a.Logger a.Caller.pay:42 größe {} {user=ann,"
                + " .namespaceId=shop, .applicationId=Cart, .programId=Billing, .runId=r1}");
    assertThat(event.getCallerData()[1])
        .isEqualTo(new StackTraceElement("a.Main", "run", "Main.java", 7));
  }

  @Test
  void anEventWithoutACallerSaysSo() {
    StoredEvent event = Events.of(SOURCE, 1, encoder -> encoder.message("m"));

    assertThat(layOut("%C{1}@%L %m%kvp%marker%xEx", event)).isEqualTo("?@? m");
  }

  @Test
  void aThrowableLooksAsIfItHadBeenLoggedHere() {
    Throwable middle = new IllegalStateException("two\nlines", new IOException("disk: full"));
    middle.addSuppressed(new Error("closing", new Error("deeper")));
    Throwable top = new RuntimeException("top", middle);

    IThrowableProxy proxy =
        thrown(Throwables.getStackTraceAsString(top).strip()).getThrowableProxy();

    assertThat(ThrowableProxyUtil.asString(proxy))
        .isEqualTo(ThrowableProxyUtil.asString(new ThrowableProxy(top)));
    assertThat(proxy.getCause().getCause().getClassName()).isEqualTo("java.io.IOException");
    assertThat(proxy.getCause().getCause().getMessage()).isEqualTo("disk: full");
    assertThat(proxy.getStackTraceElementProxyArray()[0].getStackTraceElement().getLineNumber())
        .isEqualTo(top.getStackTrace()[0].getLineNumber());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Traceback (most recent call last):\n  File \"a.py\", line 1\nValueError: no",
        "java.lang.Error\n\tat a.B.c(B.java:1) ~[a.jar:1]\n\tat odd",
        "java.lang.Error\n\tat a.B.c(B.java:1)\n [...] \n\tat a.B.d(B.java:2)",
        "java.lang.Error\n\t... 9 more"
      })
  void anyOtherTracePrintsAsItCame(String trace) {
    assertThat(layOut("%ex", thrown(trace))).isEqualTo(trace + "\n");
  }

  @Test
  void endlessCausesOverflowNoStack() {
    String trace = "a.E" + "\nCaused by: a.E".repeat(15_000);

    assertThat(layOut("%ex", thrown(trace))).isEqualTo(trace + "\n");
  }

  private static StoredEvent thrown(String trace) {
    return Events.of(SOURCE, 1, encoder -> encoder.throwable(trace));
  }

  private static String layOut(String pattern, StoredEvent event) {
    PatternLayout layout = new PatternLayout();
    layout.setContext(new LoggerContext());
    layout.setPattern(pattern);
    layout.start();
    return layout.doLayout(event);
  }
}
