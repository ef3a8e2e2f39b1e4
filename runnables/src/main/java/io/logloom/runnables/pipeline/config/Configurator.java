package io.logloom.runnables.pipeline.config;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.model.ConfigurationModel;
import ch.qos.logback.classic.model.ContextNameModel;
import ch.qos.logback.core.joran.action.ImplicitModelAction;
import ch.qos.logback.core.joran.event.SaxEvent;
import ch.qos.logback.core.joran.spi.ActionException;
import ch.qos.logback.core.joran.spi.JoranException;
import ch.qos.logback.core.joran.spi.SaxEventInterpretationContext;
import ch.qos.logback.core.joran.spi.SaxEventInterpreter;
import ch.qos.logback.core.model.ComponentModel;
import ch.qos.logback.core.model.Model;
import ch.qos.logback.core.model.processor.DefaultProcessor;
import ch.qos.logback.core.model.processor.ModelFilter;
import ch.qos.logback.core.status.Status;
import ch.qos.logback.core.status.StatusListener;
import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.logloom.runnables.pipeline.rolling.RollingLocationLogAppender;
import java.io.ByteArrayInputStream;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXParseException;

/** Logback's configurator, which also knows CDAP's class names and the line of each complaint. */
public class Configurator extends JoranConfigurator {
  private static final int MAX_MESSAGE = 1_000;
  private static final Pattern CDAP_PLUGINS =
      Pattern.compile(
          "^(io\\.cdap|co\\.cask)\\.cdap\\.logging\\.plugins(?=\\.(RollingLocationLogAppender"
              + "|FixedWindowRollingPolicy|SizeBasedTriggeringPolicy)$)");

  /** Logback only warns of these, and then does something other than what the file says. */
  private static final Pattern SERIOUS_WARNING =
      Pattern.compile(
          "Ignoring unknown property|Failed to set property|No setter for"
              + "|Appender named .* could not be found|The 'condition' attribute");

  /** Advice on what still works, and what merely follows another complaint. */
  private static final Pattern NOISE =
      Pattern.compile(
          "(As of version 1.2.0|Please move|Setting the) \"immediateFlush\"|See also |XML_PARSING");

  private final String file;
  private final Function<String, Map<String, String>> variablesOf;
  private final Set<Diagnostic> findings = new LinkedHashSet<>();
  private final Set<Model> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private @Nullable Model current;
  private String pipeline;
  private int nameLine = 1;

  Configurator(
      LoggerContext context, String file, Function<String, Map<String, String>> variablesOf) {
    this.context = context;
    this.file = file;
    this.variablesOf = variablesOf;
    this.pipeline = file.replaceFirst(".*/", "").replaceFirst("\\.xml$", "");
  }

  /** Starts the pipeline's appenders in the context, and returns what went wrong. */
  public static List<Diagnostic> start(PipelineDefinition definition, LoggerContext context) {
    Configurator configurator =
        new Configurator(context, definition.file(), name -> definition.variables());
    configurator.load(definition.xml());
    return configurator.findings().stream().filter(Diagnostic::mistake).toList();
  }

  final void load(byte[] xml) {
    StatusListener listener = this::note;
    context.getStatusManager().add(listener);
    try {
      doConfigure(new ByteArrayInputStream(xml));
    } catch (JoranException | RuntimeException | LinkageError e) {
      Throwable cause = Throwables.getRootCause(e);
      if (cause instanceof SAXParseException syntax) {
        findings.clear();
        add(Math.max(1, syntax.getLineNumber()), true, String.valueOf(syntax.getMessage()));
      } else {
        add(line(), true, cause.toString());
      }
    } finally {
      context.getStatusManager().remove(listener);
    }
  }

  /** Logback notes the lines of its own elements only, and not those of an appender's settings. */
  @Override
  protected final void setImplicitRuleSupplier(SaxEventInterpreter interpreter) {
    interpreter.setImplicitActionSupplier(
        () ->
            new ImplicitModelAction() {
              @Override
              public void begin(SaxEventInterpretationContext parse, String tag, Attributes given)
                  throws ActionException {
                super.begin(parse, tag, given);
                parse.peekModel().setLineNumber(getLineNumber(parse));
              }
            });
  }

  @Override
  public final Model buildModelFromSaxEventList(List<SaxEvent> events) throws JoranException {
    SaxEvent first = events.get(0);
    if (!first.qName.equalsIgnoreCase("configuration")) {
      throw new JoranException(
          "Not a Logback file",
          new SAXParseException("The outermost element must be <configuration>", first.locator));
    }
    return super.buildModelFromSaxEventList(events);
  }

  @Override
  public final void processModel(Model top) {
    // A saver has the file's content, and no file to watch.
    ((ConfigurationModel) top).setScanStr(null);
    for (Model element : top.getSubModels()) {
      if (element instanceof ContextNameModel) {
        pipeline = Objects.toString(element.getBodyText(), "").strip();
        nameLine = element.getLineNumber();
      }
    }
    context.setName(pipeline);
    variablesOf.apply(pipeline).forEach(context::putProperty);
    buildModelInterpretationContext();
    modelInterpretationContext.setTopModel(top);
    modelInterpretationContext.setConfiguratorHint(this);
    DefaultProcessor processor = new Processor();
    addModelHandlerAssociations(processor);
    processor.process(top);
  }

  /** Runs once for each element, before Logback acts on it. */
  void prepare(Model element) {
    if (element instanceof ComponentModel component && component.getClassName() != null) {
      component.setClassName(
          CDAP_PLUGINS
              .matcher(component.getClassName())
              .replaceFirst(RollingLocationLogAppender.class.getPackageName()));
    }
  }

  final List<Diagnostic> findings() {
    return List.copyOf(findings);
  }

  final String pipeline() {
    return pipeline;
  }

  final int nameLine() {
    return nameLine;
  }

  final void add(int line, boolean mistake, String message) {
    String oneLine = Ascii.truncate(message.replaceAll("\\s+", " "), MAX_MESSAGE, "...");
    findings.add(new Diagnostic(file, line, mistake, oneLine));
  }

  private void note(Status status) {
    String message = String.valueOf(status.getMessage());
    if (status.getLevel() >= Status.WARN && !NOISE.matcher(message).lookingAt()) {
      Throwable thrown = status.getThrowable();
      add(
          line(),
          status.getLevel() == Status.ERROR || SERIOUS_WARNING.matcher(message).lookingAt(),
          thrown == null ? message : message + " (" + Throwables.getRootCause(thrown) + ")");
    }
  }

  private int line() {
    if (current != null) {
      return current.getLineNumber();
    }
    boolean parsing = modelInterpretationContext == null && saxEventInterpreter != null;
    Locator locator = parsing ? saxEventInterpreter.getLocator() : null;
    return locator == null ? 1 : locator.getLineNumber();
  }

  /** Keeps track of the element that Logback is working on. */
  private final class Processor extends DefaultProcessor {
    Processor() {
      super(Configurator.this.context, modelInterpretationContext);
    }

    @Override
    protected int mainTraverse(Model element, ModelFilter filter) {
      return within(element, () -> super.mainTraverse(element, filter));
    }

    @Override
    protected int secondPhaseTraverse(Model element, ModelFilter filter) {
      return within(element, () -> super.secondPhaseTraverse(element, filter));
    }

    private int within(Model element, IntSupplier work) {
      Model outer = current;
      current = element;
      if (visited.add(element)) {
        prepare(element);
      }
      int handled = work.getAsInt();
      // Not after an exception, which belongs to the line where it was thrown.
      current = outer;
      return handled;
    }
  }
}
