package io.logloom.runnables.pipeline.config;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.model.LoggerModel;
import ch.qos.logback.classic.model.RootLoggerModel;
import ch.qos.logback.core.model.AppenderModel;
import ch.qos.logback.core.model.ComponentModel;
import ch.qos.logback.core.model.ImplicitModel;
import ch.qos.logback.core.model.Model;
import ch.qos.logback.core.model.PropertyModel;
import io.logloom.core.settings.PipelineSettings;
import io.logloom.core.settings.Setting;
import io.logloom.core.settings.Settings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Loads a file in order to check it, and looks for the mistakes that Logback lets pass. */
final class DryRun extends Configurator {
  private static final String SETTING_PREFIX = "log.process.pipeline.";
  private static final String LEVELS = "(?i)ALL|TRACE|DEBUG|INFO|WARN|ERROR|OFF|INHERITED|NULL";

  private final Settings settings;
  private final Path scratch;
  private final Map<String, Integer> settingLines = new HashMap<>();

  /** Logback's file appenders write below {@code scratch}, in place of where they are told to. */
  DryRun(LoggerContext context, String file, Settings settings, Path scratch) {
    super(context, file, name -> variables(settings, name));
    this.settings = settings;
    this.scratch = scratch;
  }

  static SortedMap<String, String> variables(Settings settings, String pipeline) {
    return new TreeMap<>(settings.withPrefix(PipelineSettings.propertyPrefix(pipeline)));
  }

  @Override
  void prepare(Model element) {
    super.prepare(element);
    if (element instanceof ComponentModel component) {
      String type = Objects.toString(component.getClassName(), "");
      if (component instanceof AppenderModel) {
        divert(component, "file");
      } else if (modelInterpretationContext.getImport(type).startsWith("ch.qos.logback.")) {
        divert(component, "fileNamePattern");
      }
      if (type.endsWith("AsyncAppender")) {
        add(element.getLineNumber(), false, "An AsyncAppender can lose events, and is not needed");
      }
    } else if (element instanceof PropertyModel property && property.getName() != null) {
      noteSetting(property);
    } else if (element instanceof LoggerModel logger) {
      checkLevel(element, logger.getLevel());
    } else if (element instanceof RootLoggerModel root) {
      checkLevel(element, root.getLevel());
    }
  }

  /** Starting a file appender creates, empties or deletes files, which a check must not. */
  private void divert(Model component, String tag) {
    component
        .getSubModels()
        .replaceAll(
            setting -> {
              if (!tag.equalsIgnoreCase(setting.getTag()) || setting.getBodyText() == null) {
                return setting;
              }
              ImplicitModel diverted = new ImplicitModel();
              diverted.setTag(setting.getTag());
              diverted.setLineNumber(setting.getLineNumber());
              String path = modelInterpretationContext.subst(setting.getBodyText());
              diverted.addText(scratch + "/" + path.replace("..", "_"));
              return diverted;
            });
  }

  private void noteSetting(PropertyModel property) {
    String key = property.getName();
    settingLines.put(key, property.getLineNumber());
    if (key.startsWith(SETTING_PREFIX)
        && PipelineSettings.OVERRIDABLE.stream().noneMatch(known -> known.key().equals(key))) {
      add(property.getLineNumber(), false, key + " is not a setting of a single pipeline");
    }
  }

  private void checkLevel(Model logger, @Nullable String level) {
    // Logback would take any other word for DEBUG.
    if (level != null && !level.contains("${") && !level.strip().matches(LEVELS)) {
      add(logger.getLineNumber(), true, "'" + level + "' is not a level");
    }
  }

  /** The site's settings, under those of the loaded file. */
  SortedMap<String, String> effectiveSettings() {
    Map<String, String> site = settings.toMap();
    SortedMap<String, String> values = new TreeMap<>();
    for (Setting<?> setting : PipelineSettings.OVERRIDABLE) {
      String key = setting.key();
      String own =
          modelInterpretationContext == null ? null : modelInterpretationContext.getProperty(key);
      String value = own == null ? Objects.requireNonNull(site.get(key)) : own.strip();
      try {
        Objects.requireNonNull(setting.type().parser().apply(value));
        values.put(key, value);
      } catch (IllegalArgumentException e) {
        add(
            settingLines.getOrDefault(key, 1),
            true,
            "%s is '%s'; it must be %s".formatted(key, value, setting.type().allowed()));
      }
    }
    return values;
  }
}
