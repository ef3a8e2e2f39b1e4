package io.logloom.master.cluster.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.logloom.core.settings.Settings;
import io.logloom.runnables.twill.ShippedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class JavaRuntimeTest {
  @TempDir Path container;
  @TempDir Path nodeJava;
  private String toolOptions = "";

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_412", "9", "11.0.23", "16"})
  void aNodeWithAnOldJavaSaysWhatToSet(String version) throws IOException {
    assertThat(startOnNodeWith(version)).contains("not Java 17", "container.java.home");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17", "17.0.11", "25.0.1"})
  void aNodeWithACurrentJavaRunsIt(String version) throws IOException {
    assertThat(startOnNodeWith(version)).isEqualTo("started Main\n");
  }

  @Test
  void logloomsAgentAndItsSettingsAreLeftOutAndOtherOptionsStay() throws IOException {
    String ours = "-javaagent:" + jarOf("io/logloom/agent/JavaAgent.class");
    String other = "-javaagent:" + jarOf("com/example/Profiler.class");

    toolOptions = String.join(" ", "-Da=*", ours, "-Dlogloom.transport=collector", other);
    assertThat(startOnNodeWith("17")).isEqualTo("started Main -Da=* " + other + "\n");
    toolOptions = ours;
    assertThat(startOnNodeWith("17")).isEqualTo("started Main\n");
  }

  private Path jarOf(String entry) throws IOException {
    Path jar = Files.createTempFile(container, "agent", ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(entry));
    }
    return jar;
  }

  @Test
  void aDirectoryWithoutJavaIsRefused() {
    Settings settings = Settings.of(Map.of("container.java.home", nodeJava.toString()));

    assertThatThrownBy(() -> new JavaRuntime(settings))
        .hasMessageContainingAll("container.java.home", nodeJava.toString());
  }

  private String startOnNodeWith(String version) throws IOException {
    Path java = Files.createDirectories(nodeJava.resolve("bin")).resolve("java");
    assertThat(
            Files.writeString(
                    java,
                    "#!/bin/sh\necho started \"$@\" ${JAVA_TOOL_OPTIONS:+\"$JAVA_TOOL_OPTIONS\"}\n")
                .toFile()
                .setExecutable(true))
        .isTrue();
    Files.writeString(nodeJava.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    JavaRuntime.addScriptTo(Files.createDirectories(container.resolve(ShippedFiles.DIRECTORY)));

    ProcessBuilder script =
        new ProcessBuilder("sh", ShippedFiles.DIRECTORY + "/java.sh", "Main")
            .directory(container.toFile())
            .redirectErrorStream(true);
    script.environment().put("JAVA_HOME", nodeJava.toString());
    script.environment().put("JAVA_TOOL_OPTIONS", toolOptions);
    return new String(script.start().getInputStream().readAllBytes(), UTF_8);
  }
}
